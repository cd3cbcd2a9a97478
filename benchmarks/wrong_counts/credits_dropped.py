"""Credits in an expense category are skipped. github.com/kenlasko/monize/pull/1135"""

from decimal import Decimal

from . import moments

SUFFIX = ".csv"


def ledger(random):
    for moment in moments(random, 240, 600):
        category = random.choices(["Food", "Travel", "Home", "Salary"], [10, 4, 4, 1])[0]
        is_credit = category == "Salary" or random.random() < 0.06
        amount = random.randint(300, 20000) / (100 if is_credit else -100)
        yield {"Booked": f"{moment:%Y-%m-%d}", "Category": category, "Amount": f"{amount:.2f}"}


def right(rows):
    return -sum(Decimal(row["Amount"]) for row in rows if row["Category"] == "Food")


def wrong(rows):
    amounts = [Decimal(row["Amount"]) for row in rows if row["Category"] == "Food"]
    return sum(-amount for amount in amounts if amount < 0)
