"""Partial refunds are missing from a report. github.com/woocommerce/woocommerce/issues/9827"""

from . import moments, new_id, stamp


def ledger(random):
    sales = []
    for moment in moments(random, 190):
        row = {"id": new_id(random, "tx"), "at": stamp(moment)}
        if sales and random.random() < 0.05:
            sale = sales.pop(random.randrange(len(sales)))
            yield row | {"type": "refund", "amount": sale["amount"] // 3, "parent": sale["id"]}
        else:
            sales.append(row | {"type": "sale", "amount": random.randint(900, 30000)})
            yield sales[-1]


def right(rows):
    return sum(row["amount"] if row["type"] == "sale" else -row["amount"] for row in rows)


def wrong(rows):
    return sum(row["amount"] for row in rows if row["type"] == "sale")
