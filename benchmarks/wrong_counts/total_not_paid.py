"""Revenue reads what was ordered, not what was paid. github.com/craftcms/commerce/issues/2852"""

from . import moments, new_id, stamp


def ledger(random):
    for moment in moments(random, 200):
        total = random.randint(900, 40000)
        paid = total if random.random() < 0.96 else random.randint(100, total - 1)
        row = {"id": new_id(random, "ord"), "at": stamp(moment), "weight": random.randint(1, 900)}
        yield row | {"total": total, "total_paid": paid, "tax": total // 11}


def right(rows):
    return sum(row["total_paid"] for row in rows)


def wrong(rows):
    return sum(row["total"] for row in rows)
