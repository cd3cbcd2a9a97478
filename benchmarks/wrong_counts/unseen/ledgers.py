"""Invented ledgers, each with the columns and the noise of a real export."""

from datetime import UTC, datetime, timedelta

from wrong_counts import moments, new_id, stamp


def subscriptions(random):
    """One row for each licence. A trial has a price, but has not been paid for."""
    prices = {"solo": 1400, "pro": 4900, "max": 17900}
    for moment in moments(random, 190, 900):
        statuses = ["active", "trialing", "past_due", "canceled"]
        status, plan = random.choices(statuses, [22, 8, 2, 7])[0], random.choice(list(prices))
        has_paid = status != "trialing" and random.random() < 0.93
        yield {
            "id": new_id(random, "sub"),
            "customer": f"org_{random.randint(1, 140):03}",
            "plan": plan,
            "price_cents": prices[plan],
            "status": status,
            "cancel_at_period_end": status == "active" and random.random() < 0.12,
            "created_at": stamp(moment),
            "paid_at": stamp(moment + timedelta(days=14)) if has_paid else None,
        }


def meter(random):
    """An inverter's readings for each half hour. Its daily totals start again at midnight."""
    today = 0.0
    for step in range(48 * 5):
        moment = datetime(2026, 6, 1, tzinfo=UTC) + timedelta(minutes=30 * step)
        solar = random.uniform(0.1, 1.6) if 7 <= moment.hour < 19 else 0
        need = random.uniform(0.1, 0.9)
        bought, sold = max(need - solar, 0), max(solar - need, 0)
        today = bought + (today if step % 48 else 0)
        yield {
            "time": stamp(moment),
            "solar_kwh": f"{solar:.2f}",
            "import_kwh": f"{bought:.2f}",
            "export_kwh": f"{sold:.2f}",
            "grid_import_power": str(round(2000 * bought)),
            "today_import_kwh": f"{today:.2f}",
        }


def outbreak(random):
    """New cases for each day and place. A state's own row holds the sum of its counties."""
    counties = {"North": ["Ash", "Birch", "Unassigned"], "South": ["Cedar", "Dale", "Unassigned"]}
    counties["West"] = ["Elm", "Fir", "Glen", "Heath"]
    for day in range(1, 17):
        for state, names in counties.items():
            cases = [random.randint(0, 30 + 5 * day) for _ in names]
            for county, count in [*zip(names, cases, strict=True), ("", sum(cases))]:
                row = {"date": f"2026-03-{day:02}", "state": state, "county": county}
                yield row | {"cases": str(count), "deaths": str(count // 25)}


def responses(random):
    """Runs of a poll. A contact may be asked again, and may stop halfway."""
    contacts = []
    for moment in moments(random, 220, 90):
        is_again = contacts and random.random() < 0.15
        contacts.append(random.choice(contacts) if is_again else new_id(random, "c"))
        has_ended = random.random() < 0.7
        yield {
            "run": new_id(random, "run"),
            "contact": contacts[-1],
            "channel": random.choice(["sms", "sms", "web"]),
            "created": stamp(moment),
            "ended": stamp(moment + timedelta(minutes=9)) if has_ended else None,
            "answers": 8 if has_ended else random.randint(0, 6),
        }


def purchases(random):
    """A shopper's orders, with amounts as the shop prints them."""
    for moment in moments(random, 140, 6000):
        price = random.choice([random.randint(300, 30000)] * 24 + [random.randint(100000, 160000)])
        postage, promotion = random.choice([0, 0, 499]), random.choice([0] * 5 + [price // 10])
        yield {
            "order id": f"026-{random.randrange(10**7):07}-{random.randrange(10**7):07}",
            "date": f"{moment:%Y-%m-%d}",
            "to": random.choice(["Home", "Home", "Office"]),
            "items": f"£{price / 100:,.2f}",
            "postage": f"£{postage / 100:.2f}",
            "promotion": f"£{promotion / 100:.2f}",
            "total": f"£{(price + postage - promotion) / 100:,.2f}",
            "refund": f"£{price / 100:,.2f}" if random.random() < 0.07 else "",
        }


def pounds(text):
    return float(text.replace("£", "").replace(",", "") or 0)
