"""Which dicts and strings in Python source are rows. `#!` marks the lines that must be reported."""

import pytest

THIN = {
    "literals": """
        def test_it():
            count([
                {"ts": "2026-03-01T09:00:00+09:00", "comment_kind": "book"},  #! thin-row
                dict(ts=now(), link_card=CARD),  #! thin-row
                {"link_card": CARD},  #! thin-row
                {"id": "p2", "channel": f"{name}"},  #! thin-row
                POST,
            ])
    """,
    "each kind of finding": """
        rows = [
            {**POST, "aproved_by": "me"},  #! unknown-field
            {**POST, "chars": "80"},  #! wrong-type
            {**POST, "chars": f"{n}"},  #! wrong-type
            {**POST, "chars": None},  #! wrong-type
            {**POST, "event": "posted"},  #! unseen-value
            {**POST, "metrics": {"likes": 1}},  #! thin-row
            {**POST, "chars": -100_000, "id": "made-up", "post_url": "nowhere"},
        ]
    """,
    "merges": """
        import copy
        a = {**POST, "link_card": CARD}  #! thin-row
        b = POST | {"link_card": CARD}  #! thin-row
        c = dict(POST, link_card=CARD)  #! thin-row
        d = {**c, "comment_kind": "book"}
        e = copy.deepcopy(POST)  #! thin-row
        e["link_card"] = CARD
        f = POST.copy()  #! thin-row
        f.update(link_card=CARD)
        g = copy.copy(POST)  #! thin-row
        g |= {"link_card": CARD}
        h = dict(POST)  #! thin-row
        h.setdefault("link_card", CARD)
        h.setdefault("chars", "kept as it was")
        count([a, b, c, d, e, f, g, h])
    """,
    "a helper with overrides": """
        def post(day=1, *, chars=5, **overrides):
            return {**POST, "ts": f"2026-03-0{day}", "chars": chars, **overrides}

        def card(**more):
            return post(link_card=CARD, **more)

        def test_it():
            count([post(), post(2, comment_kind="book"), card(comment_kind="book")])
            count([post(link_card=CARD)])  #! thin-row
            count([card()])  #! thin-row
            late = post()  #! thin-row
            late["link_card"] = CARD
    """,
    "a thin helper is reported once": """
        def skip(**overrides):
            row = {"ts": "2026-03-02", "event": "skip", "reason": "daily_cap"}  #! thin-row
            row.update(overrides or {})
            return row

        def test_it():
            count([skip(), skip(reason="too_soon"), skip(ts="2026-03-03")])
    """,
    "a helper that takes dicts": """
        def ledger(*changes):
            return [{**POST, **each} for each in changes]

        def test_it():
            count(ledger(
                {"comment_kind": "book"},
                {"link_card": CARD},  #! thin-row
            ))
    """,
    "a helper with switches": """
        def post(card=None, **options):
            row = dict(POST)
            if card is not None and not options.pop("bare", False) == True:
                row["link_card"] = card
            return row if row else None

        def test_it():
            count([post()])
            count([post(CARD)])  #! thin-row
    """,
    "a value that a caller gave": """
        def post(event, chars=5):
            return {**POST, "event": event, "chars": chars}

        def long_post():
            return post("post", 500)

        count([post("post"), long_post()])
        count([post("psot")])  #! unseen-value
        count([post("post", "5")])  #! wrong-type
        count([post("skip")])  #! thin-row
        late = long_post()  #! thin-row
        late["link_card"] = CARD
        WHOLE = post("post")

        def test_it():
            count([{**WHOLE, "link_card": CARD}])  #! thin-row
    """,
    "a helper that returns JSON": """
        def line(event):
            return json.dumps({**POST, "event": event}) + "\\n"

        parse(line("post"))
        parse(line("skip"))  #! thin-row
    """,
    "a thin helper answers for what its arguments bring": """
        def row(event):
            return {"ts": "2026-03-02", "event": event, "channel": "threads"}  #! thin-row

        def card(**changes):
            base = {"ts": "2026-03-02", "link_card": CARD}  #! thin-row
            return {**base, **changes}

        count([row("post"), row("skip"), card(), card(ts="2026-03-03")])
    """,
    "the params of a pytest fixture": """
        @pytest.fixture(params=[{"ts": "2026-03-02", "link_card": CARD}])  #! thin-row
        def row(request):
            return request.param

        @pytest.fixture(params=[{"comment_kind": "book", "link_card": CARD}])
        def whole(request):
            return POST | request.param

        def test_it(row, whole):
            count([row, whole])
    """,
    "CSV lines written apart": r"""
        HEADER = "Reference,Date,Type,Payee,Paid out,Paid in,Currency,Rate,Balance"
        def statement(*lines):
            return HEADER + "\n" + "\n".join(lines)

        count(csv.DictReader([
            HEADER,
            "1,2026-01-03,card,Shop,1.00,,USD,,9.00",  #! thin-row
        ]))
        count(statement(
            "1,2026-01-03,card,Shop,1.00,,,,9.00",
            "1,2026-01-03,card,Shop,1.00,,USD,,9.00",  #! thin-row
        ))
    """,
    "a helper that nothing calls": """
        def card(day):
            return {"ts": day, "link_card": CARD}  #! thin-row

        def cards():
            yield {"ts": today(), "link_card": CARD}  #! thin-row

        tried = lambda day: {"ts": day, "comment_kind": "book"}  #! thin-row
    """,
    "parametrize": """
        @pytest.mark.parametrize("row, expected", [
            ({"ts": "2026-03-02", "link_card": CARD}, 1),  #! thin-row
            pytest.param(POST, {"ts": "2026-03-02", "link_card": CARD}, id="whole"),
        ])
        def test_rows(row, expected):
            check([row], expected)

        @pytest.mark.parametrize("day", [1, 2])
        @pytest.mark.parametrize("change", [
            {"comment_kind": "book", "link_card": CARD},
            {"link_card": CARD},  #! thin-row
        ])
        def test_changes(change, day):
            count([{**POST, **change}])
    """,
    "fixtures and classes": """
        @pytest.fixture
        def row():
            yield dict(POST)

        @pytest.fixture(scope="module")
        def factory(row):
            def build(**changes):
                return row | changes
            return build

        def test_it(factory, tmp_path):
            count([factory(link_card=CARD)])  #! thin-row

        def test_changed(row):
            row["link_card"] = CARD  #! thin-row

        class Base:
            START = {"id": "p", "ts": "2026-03-02", "channel": "threads"}

        class TestIt(Base):
            def setUp(self):
                self.skip = {**self.START, "event": "skip"}

            def with_reason(self, reason):
                return {**self.skip, "reason": reason}

            def test_it(self):
                count([self.with_reason("daily_cap")])
                count([{**self.START, "event": "error"}])  #! thin-row
    """,
    "loops and comprehensions": """
        def test_it(days):
            count([{"ts": day, "link_card": CARD} for day in days if day])  #! thin-row
            count([{**POST, "event": e} for e in ("post", "psot")])  #! unseen-value
            rows = []
            for number in range(3):
                rows.append({"ts": number_to_day(number), "comment_kind": "book"})  #! thin-row
            while (row := next(days)):
                rows.insert(0, {"ts": row, "comment_kind": "book"})  #! thin-row
            rows.extend([{"ts": row, "comment_kind": "book"}] * 2)  #! thin-row
            count(rows + [*rows, {"ts": row, "comment_kind": "book"}])  #! thin-row
    """,
    "helpers of other forms": """
        import copy
        def wrap(row, /, *, drop=(), **more):
            more.pop("note", None)
            return {**row, **more}

        class TestIt:
            @staticmethod
            def card(text="", rows=()):
                if text or rows:
                    return dict(POST)
                return {**POST, "link_card": CARD}  #! thin-row

            def test_it(self):
                count([self.card("x"), self.card(rows=[1]), self.card()])
                count([wrap(wrap(POST, link_card=CARD), comment_kind="book", note=1)])
                rows = copy.deepcopy([POST])
                rows[0]["link_card"] = CARD  #! thin-row
                by_name = {"a": {"ts": "2026-03-02", "link_card": CARD}}  #! thin-row
                count(list(by_name.values()), by_name[name()], by_name.get("a"))
                assert "ts" in by_name
    """,
    "rows inside other values": """
        CASES = {"one": {"rows": [{"ts": "2026-03-02", "link_card": CARD}]}}  #! thin-row
        order = {"id": 1, "user": "u", "type": "sale", "amount": 1, "total": 2,  #! thin-row
                 "items": [{"sku": "a", "qty": 1}, {"sku": "b"}]}
    """,
    "JSON in strings": r"""
        one = '{"ts": "2026-03-02", "link_card": {"url": "u", "title": "t"}}'  #! thin-row
        many = (
            '{"ts": "2026-03-02", "comment_kind": "book"}\n'  #! thin-row
            "{\"ts\": \"2026-03-03\", \"comment_kind\": \"book\"}\n"  #! thin-row
        )
        formatted = f'{{"ts": "{day}", "comment_kind": "book", "chars": {n:d}}}'  #! thin-row
        percent = '{"ts": "%s", "comment_kind": "book", "chars": %d}' % (day, n)  #! thin-row
        braces = '{{"ts": "{}", "comment_kind": "book"}}'.format(day)  #! thin-row
        raw = b'[{"ts": "2026-03-02", "comment_kind": "book"}]'  #! thin-row
        joined = "\n".join([
            '{"ts": "2026-03-02", "comment_kind": "book"}',  #! thin-row
        ])
    """,
    "CSV in strings": r"""
        HEADER = "Reference,Date,Type,Payee,Paid out,Paid in,Currency,Rate,Balance\n"
        text = HEADER + (
            "1,2026-01-03,card,Shop,1.00,,,,9.00\n"
            "2,2026-01-03,card,Shop,1.00,,USD,,8.00\n"  #! thin-row
        )
        filled = f"{HEADER}3,{day},card,Shop,1.00,,USD,{rate},8.00\n{more}\n"
        row = {"Date": "2026-01-03", "Type": "card", "Paid out": "1.00"}  #! thin-row
        other = "Date,Type,colour,size,weight\n2026-01-03,card,,,\n"
        broken = HEADER + '4,"2026-01-03\n'
    """,
    "CSV rows as lists of cells": """
        HEADER = "Reference,Date,Type,Payee,Paid out,Paid in,Currency,Rate,Balance".split(",")
        def write(file, rows):
            writer = csv.writer(file)
            writer.writerow(HEADER)
            writer.writerows(rows)

        @pytest.mark.parametrize("cells, total", [
            (["1", "2026-01-03", "card", "Shop", "1.00", "", "USD", "", "9"], 1),  #! thin-row
        ])
        def test_it(file, cells, total):
            write(file, [
                cells,
                [2, day(), "card", "Shop", 1.0, None, None, None, 8.0],
                (3, day(), "card", "Shop", 1.0, None, "USD", None, 7.0),  #! thin-row
                HEADER,
                [],
                ["Total", "", "", "", "3.00", "", "", "", ""],
            ])

        count([
            ["Date", "Type", "Paid out"],
            ["2026-01-03", "card", "1.00"],  #! thin-row
        ])
        count(pd.DataFrame(columns=HEADER, data=[
            ["1", "2026-01-03", "card", "Shop", 1.0, None, "USD", None, 9.0],  #! thin-row
        ]))
    """,
    "other ways to make a dict": """
        class Post(TypedDict):
            ts: str
        class Card(Post):
            link_card: dict

        count([Card(ts="2026-03-02", link_card=CARD)])  #! thin-row
        count([dict(zip(("ts", "link_card"), ("2026-03-02", CARD)))])  #! thin-row
        count([dict([("ts", "2026-03-02"), ("link_card", CARD)])])  #! thin-row
        frame = pd.DataFrame([{"ts": "2026-03-02", "link_card": CARD}])  #! thin-row
        assert frame.dropna() is not None
        assert 1 == count([{"ts": "2026-03-02", "link_card": CARD}])  #! thin-row
        assert count([POST]) == count([{"ts": "2026-03-02", "link_card": CARD}])  #! thin-row
        assert_days([{"ts": "2026-03-02", "link_card": CARD}], 1)  #! thin-row
    """,
    "a ledger of common words": """
        count([{"type": "chargeback", "amount": 5}])  #! thin-row
        count([{"id": 1, "user": "u", "type": "sale", "amount": 1, "total": 2}])  #! thin-row
    """,
}


@pytest.mark.parametrize("name", THIN)
def test_thin_rows_are_reported(shaped, name):
    assert "#!" in THIN[name]
    shaped.expect(THIN[name])


def test_tags_tell_a_row_from_another_kind_of_record(shaped):
    def step(n):
        detail = {"kind": "CodeReview", "lines": n} if n % 2 else {"kind": "Deploy", "host": "a"}
        stage = {"Stage": "TaskEnd", "took_ms": n} if n % 3 else {"Stage": "TaskStart"}
        return {"record": "step", "job_ref": n, "run_ref": n, "payload": detail} | stage

    shaped.run("sample", shaped.write("steps.jsonl", [step(n) for n in range(60)]))
    shaped.expect("""
        is_end({"Stage": "TaskEnd"})  #! thin-row
        count([{"payload": {"kind": "CodeReview"}}])  #! thin-row
        count([{"payload": {"kind": "other"}}])
        count([{"record": "step", "job_ref": 1, "run_ref": 1}])  #! thin-row
        count([{"record": "job", "job_ref": 1, "run_ref": 1, "job_refs": 2, "queue": "q"}])
    """)


def test_rows_in_a_long_string_keep_their_lines(shaped):
    shaped.write(
        "test_it.py", 'TEXT = """\\\n{not json\n{"ts": "2026", "comment_kind": "book"}\n"""'
    )
    assert shaped.findings("test_it.py") == [(3, "thin-row")]


def test_the_code_is_never_run(shaped):
    shaped.expect("""
        import not_installed
        open("ran", "w").close()
        count([{"ts": "2026-03-02", "link_card": CARD}])  #! thin-row
    """)
    assert not (shaped.root / "ran").exists()
