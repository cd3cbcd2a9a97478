"""Edits and private messages are counted in a group's statistics.

Modelled on https://github.com/obviyus/SuperSeriousBot/pull/79
"""

from collections import Counter

from .ledgers import chat

ledger = chat


def right(rows):
    sent = [row for row in rows if "edit_date" not in row and row["chat_type"] != "private"]
    return dict(Counter(row["user"] for row in sent))


def wrong(rows):
    return dict(Counter(row["user"] for row in rows))
