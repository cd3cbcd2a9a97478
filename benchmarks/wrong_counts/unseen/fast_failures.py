"""Requests that were refused at once lower the mean response time.

Modelled on https://github.com/hatoo/oha/issues/212
"""

from .ledgers import requests

ledger = requests


def right(rows):
    times = [row["ms"] for row in rows if row["status"] < 300]
    return sum(times) / max(len(times), 1)


def wrong(rows):
    return sum(row["ms"] for row in rows) / max(len(rows), 1)
