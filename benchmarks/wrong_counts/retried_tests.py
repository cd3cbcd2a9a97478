"""A test that passed on retry fails. github.com/XCTestHTMLReport/XCTestHTMLReport/issues/217"""


def ledger(random):
    for number in range(150):
        for attempt in (1, 2, 3):
            outcome = "failed" if random.random() < 0.1 * attempt**2 else "passed"
            row = {"test": f"test_case_{number}", "attempt": attempt, "outcome": outcome}
            yield row | {"seconds": random.randint(1, 4000) / 1000}
            if outcome == "passed":
                break


def right(rows):
    return list({row["test"]: row["outcome"] for row in rows}.values()).count("failed")


def wrong(rows):
    return len({row["test"] for row in rows if row["outcome"] == "failed"})
