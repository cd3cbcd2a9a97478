"""Invented ledgers, each with the columns and the noise of a real export."""

from datetime import timedelta

from wrong_counts import moments, new_id, stamp


def transcript(random):
    """An agent's log: a reply has one row for each block, and a tool's result is a user row."""
    session, parent = new_id(random, "ses"), None
    for moment in moments(random, 110, 9):
        if random.random() < 0.05:
            session, parent = new_id(random, "ses"), None
        common = {"sessionId": session, "isSidechain": random.random() < 0.2, "version": "2.1.4"}
        typed = random.random() < 0.25
        block = {"type": "text", "text": "go on"}
        if not typed:
            block = {"type": "tool_result", "is_error": random.random() < 0.1}
        messages = [("user", {"role": "user", "content": [block]})]
        reply = {"id": new_id(random, "msg"), "model": random.choice(["large", "large", "small"])}
        usage = {"input_tokens": random.randint(3, 900)}
        usage["cache_read_input_tokens"] = random.choice([0, 1, 1, 1]) * random.randint(900, 90000)
        blocks = ["thinking", "text", "tool_use"][random.choice([0, 1, 2, 2]) :]
        for kind in blocks:
            output = random.randint(40, 1500) if kind == "tool_use" else 2
            message = reply | {"role": "assistant", "content": [{"type": kind}]}
            messages.append(("assistant", message | {"usage": usage | {"output_tokens": output}}))
        for place, (kind, message) in enumerate(messages):
            uuid = new_id(random, "u")
            row = {"uuid": uuid, "parentUuid": parent, "type": kind, **common, "message": message}
            yield row | {"timestamp": stamp(moment + timedelta(seconds=3 * place))}
            parent = uuid


def completions(random):
    """Calls to a model. The input includes the cached tokens, and the output the reasoning."""
    for moment in moments(random, 220, 40):
        sent, received = random.randint(300, 40000), random.randint(20, 3000)
        usage = {"inputTokens": sent, "outputTokens": received}
        usage["cachedInputTokens"] = random.choice([0, 1, 1]) * random.randint(0, sent)
        usage["reasoningOutputTokens"] = random.choice([0, 1]) * random.randint(0, received)
        yield {
            "ts": stamp(moment),
            "turn": new_id(random, "turn"),
            "thread": f"thr_{moment.day:02}{random.randint(1, 2)}",
            "model": random.choice(["code-1", "code-1", "code-mini"]),
            "status": random.choices(["completed", "interrupted"], [15, 1])[0],
            "latency_ms": random.randint(300, 30000),
            "usage": usage,
        }


def bank(random):
    """Two accounts in one export, with transfers between them and the same fare twice a day."""
    shops = {"Corner Market": "Groceries", "City Transit": "Travel", "Bean There": "Eating out"}
    shops |= {"Powerco": "Utilities", "Bookworm": "Shopping", "Fuel Stop": "Travel", "Kiosk": ""}
    balances = {"Checking": 2500.0, "Savings": 8000.0}
    for moment in moments(random, 190, 1500):
        luck = random.random()
        payee = random.choice(list(shops))
        entries = [("Checking", payee, shops[payee], -random.randint(150, 14000) / 100)]
        if luck < 0.05:
            entries = [("Checking", "Acme Payroll", "Salary", 2140.55)]
        elif luck < 0.11:
            moved = random.choice([100, 250, 400])
            entries = [("Checking", "To savings", "Transfer", -moved)]
            entries.append(("Savings", "From checking", "Transfer", moved))
        elif luck < 0.13:
            entries = [("Checking", "Oak Lettings", "Rent", -1150)]
        elif payee == "City Transit":
            entries = [("Checking", payee, "Travel", -2.8)] * random.choice([1, 1, 2])
        for account, payee, category, amount in entries:
            balances[account] += amount
            row = {"Date": f"{moment:%Y-%m-%d}", "Account": account, "Payee": payee}
            yield row | {
                "Category": category,
                "Amount": f"{amount:.2f}",
                "Balance": f"{balances[account]:.2f}",
                "Memo": random.choice(["", "", "", "card 4421", "online"]),
            }


def broker(random):
    """A cash statement. Tax on a dividend has a row of its own, and a dividend can be reversed."""
    for moment in moments(random, 130, 4000):
        product = random.choice(["ALPHA CORP", "BETA REIT", "GAMMA ETF", "DELTA PLC"])
        kind = random.choices(["Buy", "Sell", "Dividend", "Deposit"], [5, 2, 4, 1])[0]
        size, order = random.randint(2000, 90000) / 100, ""
        if kind == "Dividend":
            paid = round(size / 25, 2)
            entries = [(kind, paid), ("Dividend tax", -round(paid * 0.15, 2))]
            if random.random() < 0.1:
                entries += [(kind, -paid), (kind, round(paid * 0.9, 2))]
        elif kind == "Deposit":
            entries, product = [(kind, 500)], ""
        else:
            entries = [(kind, -size if kind == "Buy" else size), ("Transaction fee", -2)]
            order = new_id(random, "ord")
        for description, change in entries:
            yield {
                "Date": f"{moment:%d-%m-%Y}",
                "Time": f"{moment:%H:%M}",
                "Value date": f"{moment - timedelta(days=random.choice([0, 0, 1, 3])):%d-%m-%Y}",
                "Product": product,
                "Description": description,
                "Currency": "EUR",
                "Change": f"{change:.2f}",
                "Order Id": order,
            }


def orders(random):
    """A shop's orders, in cents, with their items."""
    prices = {f"SKU-{number}": random.randint(4, 90) * 100 for number in range(100, 118)}
    for number, moment in enumerate(moments(random, 200, 700), 5001):
        items = []
        for sku in random.sample(list(prices), random.choice([1, 1, 2, 3])):
            items.append(
                {"sku": sku, "quantity": random.choice([1, 1, 1, 2]), "price": prices[sku]}
            )
        subtotal = sum(item["quantity"] * item["price"] for item in items)
        shipping, tax = random.choice([0, 490, 490, 990]), subtotal // 5
        statuses = ["completed", "processing", "canceled", "draft"]
        yield {
            "id": number,
            "created_at": stamp(moment),
            "customer_id": f"cus_{random.randint(1, 120):04}",
            "status": random.choices(statuses, [30, 6, 3, 2])[0],
            "region": random.choice(["north", "south", "west"]),
            "coupon": random.choice([None] * 6 + ["SPRING"]),
            "items": items,
            "subtotal": subtotal,
            "shipping_total": shipping,
            "tax_total": tax,
            "total": subtotal + shipping + tax,
        }


def runs(random):
    """Runs of CI workflows. A rerun keeps its id, and one workflow names each run anew."""
    names = {7101: "Tests", 7102: "Lint", 7103: "Docs", 7104: "Release", 7105: "Review"}
    for number, moment in enumerate(moments(random, 220, 90)):
        workflow = random.choice(list(names))
        name = f"Release 1.{number // 40}" if workflow == 7104 else names[workflow]
        ends = ["success", "failure", "skipped", "cancelled", "timed_out", None]
        conclusions = random.choices(ends, [60, 14, 12, 5, 3, 3])
        if conclusions == ["failure"] and random.random() < 0.4:
            conclusions.append(random.choice(["success", "success", "failure"]))
        row = {"id": 88000000 + 37 * number, "workflow_id": workflow, "name": name}
        row["event"] = random.choice(["push", "pull_request", "pull_request", "schedule"])
        row["head_sha"] = f"{random.getrandbits(64):016x}"
        for attempt, conclusion in enumerate(conclusions, 1):
            yield row | {
                "run_attempt": attempt,
                "status": "completed" if conclusion else "in_progress",
                "conclusion": conclusion,
                "started_at": stamp(moment + timedelta(seconds=9 * attempt)),
                "seconds": 0 if conclusion == "skipped" else random.randint(30, 1800),
            }


def results(random):
    """Results of tests. Some tests run in each of a run's shards."""
    for number, moment in enumerate(moments(random, 24, 600)):
        for test in ["test_login", "test_export", "test_search", "test_upload", "test_boot"]:
            for shard in [1, 2, 3, 4] if test == "test_boot" else [random.randint(1, 4)]:
                yield {
                    "run_id": 41200 + 13 * number,
                    "at": stamp(moment),
                    "shard": shard,
                    "test": test,
                    "outcome": random.choices(["passed", "failed", "skipped"], [20, 2, 2])[0],
                    "seconds": round(random.uniform(0.1, 40), 2),
                }


def timesheet(random):
    """Time entries. Now and then a timer was left running for more than a day."""
    for number, moment in enumerate(moments(random, 200, 900), 1):
        seconds = random.randint(300, 14000)
        if random.random() < 0.02:
            seconds += 86400
        yield {
            "Id": str(number),
            "User": random.choice(["ana", "ben", "chi"]),
            "Project": random.choice(["Website", "App", "Support", ""]),
            "Billable": random.choice(["Yes", "Yes", "No"]),
            "Start": f"{moment:%Y-%m-%d %H:%M:%S}",
            "End": f"{moment + timedelta(seconds=seconds):%Y-%m-%d %H:%M:%S}",
            "Seconds": str(seconds),
        }


def visits(random):
    """A web server's requests."""
    people = [
        (new_id(random, "v"), random.choice(["Firefox", "Chrome", "Safari"])) for _ in range(70)
    ]
    people += [(new_id(random, "v"), random.choice(["Googlebot", "bingbot"])) for _ in range(8)]
    for moment in moments(random, 320, 70):
        visitor, agent = random.choice(people)
        status = random.choices([200, 304, 404, 500], [80, 8, 10, 2])[0]
        yield {
            "time": stamp(moment),
            "visitor": visitor,
            "agent": agent,
            "method": random.choices(["GET", "POST", "HEAD"], [20, 2, 1])[0],
            "path": random.choice(["/", "/pricing", "/docs", "/blog", "/login"]),
            "status": status,
            "bytes": 0 if status == 304 else random.randint(200, 60000),
            "referrer": random.choice([None, None, "search", "news"]),
        }


def trades(random):
    """Closed trades. Some are closed at their entry price."""
    for moment in moments(random, 180, 500):
        entry, size = random.randint(2000, 30000) / 100, random.randint(1, 40)
        change = 0 if random.random() < 0.07 else random.randint(-400, 450) / 100
        yield {
            "trade_id": new_id(random, "t"),
            "symbol": random.choice(["AAA", "BBB", "CCC", "DDD"]),
            "strategy": random.choice(["breakout", "reversion"]),
            "opened_at": stamp(moment - timedelta(minutes=random.randint(5, 2000))),
            "closed_at": stamp(moment),
            "size": size,
            "entry_price": entry,
            "exit_price": round(entry + change, 2),
            "pnl": round(change * size, 2),
            "entry_fee": round(entry * size * 0.001, 2),
            "exit_fee": round((entry + change) * size * 0.001, 2),
        }


def workouts(random):
    """One row for each set. Some days have two workouts."""
    for moment in moments(random, 30, 3000):
        title = random.choice(["Push", "Pull", "Legs"])
        for exercise in random.sample(["Bench", "Row", "Squat", "Press", "Chin-up"], 2):
            top = 0 if exercise == "Chin-up" else random.randint(8, 24) * 5
            kinds = ["warmup"] * random.choice([0, 1]) + ["normal"] * 2
            kinds.append(random.choices(["normal", "failure", "dropset"], [6, 1, 1])[0])
            for index, kind in enumerate(kinds):
                yield {
                    "title": title,
                    "start_time": f"{moment:%Y-%m-%d %H:%M}",
                    "exercise_title": exercise,
                    "set_index": str(index),
                    "set_type": kind,
                    "weight_kg": str(top // 2 if kind == "warmup" else top) if top else "",
                    "reps": str(random.choice([5, 8, 8, 10])),
                    "rpe": random.choice(["", "", "8", "9"]),
                }


def plays(random):
    """A listening history. One recording can have two track ids."""
    tracks = []
    for number in range(60):
        song = {"isrc": f"QZ{random.getrandbits(32):010}", "artist": f"Band {number % 14}"}
        for _ in range(random.choice([1, 1, 1, 1, 2])):
            tracks.append(song | {"track_id": new_id(random, "trk")})
    for moment in moments(random, 300, 120):
        end = random.choices(["trackdone", "fwdbtn", "endplay"], [14, 5, 1])[0]
        played = random.randint(150000, 280000) if end == "trackdone" else random.randint(0, 90000)
        yield {"ts": stamp(moment), **random.choice(tracks)} | {
            "ms_played": played,
            "reason_end": end,
            "shuffle": random.random() < 0.4,
            "platform": random.choice(["android", "desktop"]),
        }


def evaluations(random):
    """Graded answers. One that errored has no grade."""
    for number, moment in enumerate(moments(random, 200, 2)):
        failed = random.random() < 0.06
        yield {
            "sample_id": f"q{number:04}",
            "finished_at": stamp(moment),
            "subject": random.choice(["billing", "benefits", "travel"]),
            "error": random.choice(["timeout", "rate_limit"]) if failed else None,
            "relevance": None if failed else random.choice([1, 2, 3, 4, 4, 5, 5]),
            "latency": round(random.uniform(0.4, 9), 2),
            "answer_length": 0 if failed else random.randint(40, 900),
        }
