"""Each block of a reply carries the whole reply's usage. github.com/ccusage/ccusage/issues/389"""

from . import moments, new_id, stamp


def ledger(random):
    for moment in moments(random, 90, 9):
        yield {"uuid": new_id(random, "u"), "at": stamp(moment), "role": "user"}
        usage = {"input": random.randint(3, 900), "output": random.randint(9, 2500)}
        reply = {"id": new_id(random, "msg"), "usage": usage}
        for block in random.sample(["thinking", "text", "tool_use"], random.choice([1, 1, 2, 3])):
            row = {"uuid": new_id(random, "u"), "at": stamp(moment), "role": "assistant"}
            yield row | {"block": block, "reply": reply}


def right(rows):
    replies = {row["reply"]["id"]: row["reply"] for row in rows if "reply" in row}
    return sum(reply["usage"]["output"] for reply in replies.values())


def wrong(rows):
    return sum(row["reply"]["usage"]["output"] for row in rows if "reply" in row)
