"""A row that carries a tool's result is counted as a user's message.

Modelled on https://github.com/shaharia-lab/agento/issues/182
"""

from .ledgers import transcript

ledger = transcript


def right(rows):
    sent = [row["message"]["content"] for row in rows if row["type"] == "user"]
    return sum(all(block["type"] != "tool_result" for block in blocks) for blocks in sent)


def wrong(rows):
    return sum(row["type"] == "user" for row in rows)
