"""A later row deletes an entry by its id, and the entry still counts."""

from . import moments, new_id, stamp


def ledger(random):
    standing = []
    for moment in moments(random, 180):
        if standing and random.random() < 0.05:
            gone = standing.pop(random.randrange(len(standing)))
            yield {"op": "delete", "at": stamp(moment), "id": gone}
        else:
            standing.append(new_id(random, "row"))
            row = {"op": "insert", "at": stamp(moment), "id": standing[-1]}
            yield row | {"after": {"hours": random.randint(1, 40)}}


def right(rows):
    gone = {row["id"] for row in rows if row["op"] == "delete"}
    return sum(row["after"]["hours"] for row in rows if row["id"] not in gone and "after" in row)


def wrong(rows):
    return sum(row["after"]["hours"] for row in rows if row["op"] == "insert")
