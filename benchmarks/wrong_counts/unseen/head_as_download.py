"""A request for the headers alone is counted as a download.

Modelled on https://github.com/videolabs/mirrorbits/pull/171
"""

from .ledgers import requests

ledger = requests


def right(rows):
    return sum(row["status"] == 200 and row["method"] == "GET" for row in rows)


def wrong(rows):
    return sum(row["status"] == 200 for row in rows)
