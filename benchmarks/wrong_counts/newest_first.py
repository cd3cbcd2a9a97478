"""A statement has its newest row first, and the last row's balance is taken for the current one."""

from . import moments, stamp

SUFFIX = ".csv"


def ledger(random):
    balances, rows = {"current": 900, "savings": 5000}, []
    for moment in moments(random, 120, 900):
        account, amount = random.choice(list(balances)), random.randint(-200, 220)
        balances[account] += amount
        row = {"Time": stamp(moment), "Account": account, "Amount": str(amount)}
        rows.append(row | {"Balance": str(balances[account])})
    return rows[::-1]


def right(rows):
    return wrong(sorted(rows, key=lambda row: row["Time"]))


def wrong(rows):
    return {row["Account"]: int(row["Balance"]) for row in rows}
