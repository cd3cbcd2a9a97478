"""Two exports overlap by some days, and are joined into one file."""

from . import moments

SUFFIX = ".csv"


def ledger(random):
    rows = []
    for moment in moments(random, 150, 700):
        amount = f"{random.randint(100, 250000) / 100:,.2f}"
        row = {"Date": f"{moment:%d/%m/%Y}", "Memo": f"PAYMENT {random.randint(1, 60)}"}
        rows.append(row | {"Direction": random.choice(["out", "out", "in"]), "Amount": amount})
    return rows[:90] + rows[82:]


def total(rows):
    return round(
        sum(float(r["Amount"].replace(",", "")) for r in rows if r["Direction"] == "in"), 2
    )


def right(rows):
    return total({tuple(row.values()): row for row in rows}.values())


def wrong(rows):
    return total(rows)
