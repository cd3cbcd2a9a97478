"""The replies of subagents are billed, but are not counted.

Modelled on https://github.com/majiayu000/ccstats/issues/85
"""

from .ledgers import transcript

ledger = transcript


def right(rows):
    replies = [row["message"] for row in rows if row["type"] == "assistant"]
    return sum({reply["id"]: reply["usage"]["output_tokens"] for reply in replies}.values())


def wrong(rows):
    replies = [r["message"] for r in rows if r["type"] == "assistant" and not r["isSidechain"]]
    return sum({reply["id"]: reply["usage"]["output_tokens"] for reply in replies}.values())
