"""Each range of a file is counted as a download.

Modelled on https://github.com/OpenIPC/website/issues/188
"""

from .ledgers import requests

ledger = requests


def right(rows):
    return sum(row["method"] == "GET" and row["status"] == 200 for row in rows)


def wrong(rows):
    return sum(row["method"] == "GET" and row["status"] < 300 for row in rows)
