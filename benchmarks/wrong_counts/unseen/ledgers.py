"""Invented ledgers, each with the columns and the noise of a real export."""

from datetime import timedelta

from wrong_counts import moments, new_id, stamp


def executions(random):
    """A broker's executions. One may be canceled and booked again, or equal the one before."""
    number = 1000
    for trade, moment in enumerate(moments(random, 150, 2000), 2001):
        side = random.choice(["BUY", "BUY", "SELL"])
        shares = random.choice([10, 25, 50, 100, 200]) * (1 if side == "BUY" else -1)
        row = {
            "Symbol": random.choice(["AAA", "BBB", "CCC"]),
            "DateTime": f"{moment:%Y-%m-%d %H:%M:%S}",
        }
        row["Price"] = f"{random.uniform(5, 90):.2f}"
        booked = ("ExchTrade", side, shares, "")
        entries = [booked] * random.choice([1] * 19 + [2])
        if len(entries) == 1 and random.random() < 0.05:
            entries += [("TradeCancel", f"{side} (Ca.)", -shares, str(number + 1)), booked]
        for kind, label, quantity, original in entries:
            number += 1
            yield row | {
                "TransactionID": str(number),
                "OrderID": str(trade),
                "TransactionType": kind,
                "Buy/Sell": label,
                "Quantity": str(quantity),
                "OrigTransactionID": original,
            }


def limit_orders(random):
    """Orders. One that was cancelled may have been filled in part."""
    for moment in moments(random, 180, 1500):
        state = random.choices(["filled", "cancelled", "rejected"], [30, 8, 1])[0]
        wanted = random.randint(2, 60) * 5
        done = wanted if state == "filled" else 0
        if state == "cancelled" and random.random() < 0.3:
            done = random.randint(1, wanted - 1)
        yield {
            "id": new_id(random, "ord"),
            "created_at": stamp(moment),
            "side": random.choice(["buy", "sell"]),
            "type": random.choice(["limit", "limit", "market"]),
            "state": state,
            "price": round(random.uniform(3, 200), 2),
            "quantity": wanted,
            "cumulative_quantity": done,
        }


def chat(random):
    """What a bot is sent. An edit repeats its message's number."""
    for number, moment in enumerate(moments(random, 240, 50), 700):
        chat_type = random.choices(["supergroup", "private"], [9, 1])[0]
        row = {"message_id": number, "user": random.choice(["ada", "bo", "cy", "dee"])}
        row |= {"chat_type": chat_type, "date": int(moment.timestamp())}
        yield row | {"length": random.randint(1, 300)}
        if random.random() < 0.08:
            yield row | {"length": random.randint(1, 300), "edit_date": row["date"] + 40}


def requests(random):
    """A download server's log. A large file may be fetched in ranges, and some clients only ask."""
    for moment in moments(random, 220, 10):
        row = {"ip": f"10.0.{random.randint(0, 3)}.{random.randint(1, 250)}"}
        row["file"] = random.choice(["app-1.0.iso", "app-1.1.iso", "tools.zip"])
        method = random.choices(["GET", "HEAD"], [8, 1])[0]
        statuses = random.choices([[200], [206] * 3, [429]], [20, 3, 4])[0]
        for place, status in enumerate([200] if method == "HEAD" else statuses):
            is_empty = method == "HEAD" or status == 429
            yield row | {
                "time": stamp(moment + timedelta(seconds=place)),
                "method": method,
                "status": status,
                "bytes": 0 if is_empty else random.randint(10**5, 10**7),
                "ms": random.randint(2, 20) if is_empty else random.randint(300, 4000),
            }


def daily_downloads(random):
    """Two rows for each day and package, of which one includes the other."""
    for day in range(1, 29):
        for package in ("alpha", "beta", "gamma"):
            direct = random.randint(20, 900)
            counts = {"with_mirrors": direct + random.randint(5, 200), "without_mirrors": direct}
            for category, downloads in counts.items():
                row = {"date": f"2026-02-{day:02}", "package": package}
                yield row | {"category": category, "downloads": downloads}


def jobs(random):
    """A cluster's jobs. Small ones share a node."""
    for number, moment in enumerate(moments(random, 150, 60), 5940800):
        state = random.choices(["COMPLETED", "RUNNING", "PENDING", "FAILED"], [10, 6, 4, 1])[0]
        cpus = random.choice([1, 2, 4, 8, 32])
        elapsed = 0 if state == "PENDING" else random.randint(60, 40000)
        yield {
            "JobID": str(number),
            "User": random.choice(["u1", "u2", "u3", "u4"]),
            "Submit": f"{moment:%Y-%m-%dT%H:%M:%S}",
            "State": state,
            "NCPUS": str(cpus),
            "NodeList": "" if state == "PENDING" else f"wn{random.randint(1, 60)}",
            "ElapsedRaw": str(elapsed),
            "CPUTimeRAW": str(elapsed * cpus),
            "TotalCPU": str(int(elapsed * cpus * random.uniform(0.3, 0.98))),
        }
