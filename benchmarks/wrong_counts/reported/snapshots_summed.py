"""Each distinct snapshot of a reply's usage is added, not only the last.

Modelled on https://github.com/Piebald-AI/splitrail/issues/220
"""

from .ledgers import transcript

ledger = transcript


def right(rows):
    replies = [row["message"] for row in rows if row["type"] == "assistant"]
    return sum({reply["id"]: reply["usage"]["input_tokens"] for reply in replies}.values())


def wrong(rows):
    seen, total = set(), 0
    for reply in (row["message"] for row in rows if row["type"] == "assistant"):
        usage = reply["usage"]
        fingerprint = reply["id"], usage["input_tokens"], usage["output_tokens"]
        if fingerprint not in seen:
            seen.add(fingerprint)
            total += usage["input_tokens"]
    return total
