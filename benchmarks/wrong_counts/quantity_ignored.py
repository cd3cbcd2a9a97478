"""Lines are counted where items were meant. github.com/Sylius/Sylius/issues/9862"""

from . import moments, new_id, stamp


def ledger(random):
    for moment in moments(random, 120):
        lines = []
        for _ in range(random.choice([1, 1, 2, 3])):
            quantity = 1 if random.random() < 0.93 else random.randint(2, 12)
            lines.append({"sku": f"A{random.randint(10, 99)}", "quantity": quantity})
        yield {"id": new_id(random, "ord"), "at": stamp(moment), "lines": lines}


def right(rows):
    return sum(line["quantity"] for row in rows for line in row["lines"])


def wrong(rows):
    return sum(len(row["lines"]) for row in rows)
