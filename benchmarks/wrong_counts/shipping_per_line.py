"""An export repeats an order's shipping on each of its lines."""

from . import moments

SUFFIX = ".csv"


def ledger(random):
    for number, moment in enumerate(moments(random, 110), 1001):
        shipping = random.choice(["0.00", "0.00", "4.90", "7.50"])
        for _ in range(random.choice([1, 1, 1, 2, 3])):
            row = {"Order": f"#{number}", "Placed": f"{moment:%Y-%m-%d %H:%M}"}
            yield row | {"Price": f"{random.randint(5, 200)}.00", "Shipping": shipping}


def right(rows):
    return round(sum({row["Order"]: float(row["Shipping"]) for row in rows}.values()), 2)


def wrong(rows):
    return round(sum(float(row["Shipping"]) for row in rows), 2)
