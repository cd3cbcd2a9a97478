"""More invented ledgers, as in ledgers.py."""

from datetime import UTC, datetime, timedelta

from wrong_counts import moments, new_id, stamp


def errands(random):
    """Each errand is observed again on later days, and its grade may change."""
    grades = {}
    for moment in moments(random, 30, 2000):
        grades[new_id(random, "err")] = "unknown"
        for ref in list(grades)[-6:]:
            if grades[ref] == "unknown" and random.random() < 0.2:
                grades[ref] = random.choice(["confirmed", "confirmed", "junk"])
            row = {"ref": ref, "observed_at": stamp(moment), "disposition": grades[ref]}
            yield row | {"recipe": f"recipe-{int(ref[-1], 16) % 3}"}


def folds(random):
    """One row for each origin of a call, each with the size of the call's whole payload."""
    for moment in moments(random, 170, 20):
        payload, session = random.randint(400, 30000), f"s{moment.day}{moment.hour // 6}"
        for origin in random.sample(["session", "project", "peer"], random.choice([1, 1, 1, 2])):
            yield {
                "ts": int(moment.timestamp()),
                "session": session,
                "origin": origin,
                "agent": random.choice(["main", "main", "helper"]),
                "lines": random.randint(3, 200),
                "saved_bytes": random.randint(0, payload // 2),
                "payload_bytes": payload,
            }


def invoices(random):
    """Lines of invoices."""
    for number, moment in enumerate(moments(random, 90, 1500), 1):
        partner = f"Partner {random.choice('ABCDEFGH')}"
        for product in random.sample(range(12), random.choice([1, 2, 3])):
            quantity, price = random.choice([1, 2, 5, 10, 20, 50, 100]), 1.2 + 0.85 * product
            yield {
                "Invoice": f"INV/{number:04}",
                "Date": f"{moment:%Y-%m-%d}",
                "Partner": partner,
                "Product": f"Product {product}",
                "Quantity": str(quantity),
                "Unit Price": f"{price:.2f}",
                "Subtotal": f"{quantity * price:.2f}",
            }


def health(random):
    """A phone and a watch both record most walks."""
    for moment in moments(random, 130, 300):
        steps = random.randint(40, 2500)
        for source in random.choice([["Phone"], ["Phone", "Watch"], ["Phone", "Watch"]]):
            start = moment + timedelta(seconds=random.randint(0, 40))
            row = {"sourceName": source, "startDate": stamp(start)}
            row["endDate"] = stamp(start + timedelta(seconds=steps // 2 + 30))
            yield row | {
                "type": "StepCount",
                "unit": "count",
                "value": steps + random.randint(0, 30),
            }
        if random.random() < 0.3:
            row = {"sourceName": "Watch", "startDate": stamp(moment), "endDate": stamp(moment)}
            yield row | {"type": "HeartRate", "unit": "count/min", "value": random.randint(55, 150)}


def donations(random):
    """Gifts in several currencies, by several means."""
    rates = {"USD": 1, "EUR": 1.08, "GBP": 1.27, "MXN": 0.06}
    for moment in moments(random, 220, 400):
        currency = random.choices(list(rates), [12, 5, 2, 1])[0]
        amount = random.choice([500, 1000, 2500, 5000, 10000])
        converted = round(amount * rates[currency])
        yield {
            "id": new_id(random, "don"),
            "created": stamp(moment),
            "service": random.choices(["stripe", "paypal", "giftcard"], [6, 3, 1])[0],
            "recurring": random.random() < 0.3,
            "currency": currency,
            "amount": amount,
            "converted_amount": converted,
            "fee": 30 + converted * 29 // 1000,
        }


def pulls(random):
    """Pull requests. Some are closed and not merged."""
    authors = [f"dev{letter}{digit}" for letter in "abcdefghijkl" for digit in range(6)]
    for number, moment in enumerate(moments(random, 160, 900), 300):
        end = random.choices(["merged", "closed", "open"], [14, 3, 3])[0]
        later = stamp(moment + timedelta(hours=random.randint(1, 200)))
        yield {
            "number": number,
            "user": {"login": random.choice(authors), "type": "User"},
            "state": "open" if end == "open" else "closed",
            "created_at": stamp(moment),
            "closed_at": None if end == "open" else later,
            "merged_at": later if end == "merged" else None,
            "additions": random.randint(1, 900),
            "comments": random.choice([0, 0, 1, 2, 7]),
        }


def activity(random):
    """Events of pull requests. Mostly another person closes one."""
    people = ["ada", "bo", "cy", "dee", "eli"]
    for pull in pulls(random):
        row = {"id": new_id(random, "ev"), "pr_id": 90000 + 7 * pull["number"], "repo": "core"}
        yield row | {"action": "opened", "actor": random.choice(people), "at": pull["created_at"]}
        if pull["closed_at"]:
            row["id"] = new_id(random, "ev")
            yield row | {
                "action": "closed",
                "actor": random.choice(people[:2]),
                "at": pull["closed_at"],
            }


def commits(random):
    """A repository's log. A merge has two parents."""
    last = f"{random.getrandbits(48):012x}"
    for moment in moments(random, 200, 500):
        is_merge = random.random() < 0.2
        parents = [last, f"{random.getrandbits(48):012x}"] if is_merge else [last]
        last = f"{random.getrandbits(48):012x}"
        yield {
            "sha": last,
            "parents": parents,
            "author": random.choice(
                ["ada", "bo"] if is_merge else ["ada", "bo", "cy", "dee", "eli"]
            ),
            "date": stamp(moment),
            "files": 0 if is_merge else random.randint(1, 14),
        }


def books(random):
    """A reader's library. A book that was read need not have a date."""
    for number, moment in enumerate(moments(random, 180, 5000)):
        shelf = random.choices(["read", "to-read", "currently-reading"], [30, 11, 1])[0]
        is_dated = shelf == "read" and random.random() < 0.8
        yield {
            "Book Id": str(100000 + 977 * number),
            "Title": f"Volume {random.randint(1, 900)}",
            "Author": f"Writer {random.randint(1, 70)}",
            "My Rating": str(random.choice([0, 3, 4, 4, 5]) if shelf == "read" else 0),
            "Number of Pages": random.choice([str(random.randint(90, 900))] * 12 + [""]),
            "Date Read": f"{moment + timedelta(days=20):%Y/%m/%d}" if is_dated else "",
            "Date Added": f"{moment:%Y/%m/%d}",
            "Exclusive Shelf": shelf,
            "Read Count": str(random.choice([1] * 9 + [2]) if shelf != "to-read" else 0),
        }


def billing(random):
    """A cloud bill. The monthly fee for a reservation belongs to no zone or resource."""
    for number, moment in enumerate(moments(random, 240, 300)):
        is_fee = random.random() < 0.05
        cost = random.uniform(20, 90) if is_fee else random.uniform(0, 6)
        yield {
            "RecordId": str(4000000000 + 17 * number),
            "ProductName": random.choice(["Compute", "Compute", "Storage", "Database"]),
            "UsageType": "HeavyUsage"
            if is_fee
            else random.choice(["BoxUsage", "Requests", "Bytes"]),
            "AvailabilityZone": "" if is_fee else random.choice(["east-1a", "east-1b", "west-2a"]),
            "ReservedInstance": "Y" if is_fee else random.choice("NNNY"),
            "UsageStartDate": f"{moment:%Y-%m-%d %H}:00:00",
            "BlendedCost": f"{cost * random.uniform(0.9, 1.1):.4f}",
            "UnBlendedCost": f"{cost:.4f}",
        }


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
