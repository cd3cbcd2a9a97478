"""Two shops number their orders alike, and orders are deduplicated by number alone."""

from . import moments, stamp


def ledger(random):
    numbers = {"north": 1000, "south": 1110}
    for moment in moments(random, 170):
        shop = random.choices(list(numbers), [3, 1])[0]
        numbers[shop] += 1
        row = {"shop": shop, "order_no": numbers[shop], "at": stamp(moment)}
        yield row | {"cents": random.randint(300, 20000)}


def right(rows):
    return sum({(row["shop"], row["order_no"]): row["cents"] for row in rows}.values())


def wrong(rows):
    return sum({row["order_no"]: row["cents"] for row in rows}.values())
