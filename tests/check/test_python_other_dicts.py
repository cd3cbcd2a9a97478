"""Dicts and strings in Python source that are no thin rows, however much they look it."""

import pytest

SOUND = {
    "expected results": """
        def test_it(self, spy):
            assert last() == {"ts": "2026-03-02", "link_card": CARD}
            assert {"ts": "2026-03-02", "link_card": CARD} in rows()
            assert line() == json.dumps({"ts": "2026-03-02", "link_card": CARD}) + "\\n"
            assert line() == '{"ts": "2026-03-02", "comment_kind": "book"}'
            expected = [{"ts": "2026-03-02", "link_card": CARD}]
            compare(result(), expected)
            self.assertEqual(last(), {"ts": "2026-03-02", "link_card": CARD})
            spy.assert_called_once_with({"ts": "2026-03-02", "link_card": CARD})
    """,
    "expected results inside other calls": """
        def test_it(last):
            expected = Post.from_dict({"ts": "2026-03-02", "link_card": CARD})
            assert rows() == unordered([{"ts": "2026-03-02", "link_card": CARD}])
            assert IsPartialDict({"ts": "2026-03-02", "link_card": CARD}) == last
            assert_subset({"ts": "2026-03-02", "link_card": CARD}, last)
            assert_that(last, has_entries({"ts": "2026-03-02", "link_card": CARD}))
            count_matching(rows(), {"ts": "2026-03-02", "link_card": CARD})
            frame = pd.DataFrame([{"ts": "2026-03-02", "link_card": CARD}]).set_index("ts")
            assert_frame_equal(summary(), frame)
    """,
    "frames and writers": """
        def test_it(writer, days, cards):
            count(pd.DataFrame([{**POST, "chars": "80", "link_card": None}]))
            count(pd.DataFrame({"ts": days, "link_card": cards}))
            count(pd.DataFrame([{"ts": "2026", "link_card": CARD}], columns=["ts", "link_card"]))
            count(pd.DataFrame([{**POST, "link_card": CARD}]).assign(comment_kind="book"))
            later = pd.DataFrame([{**POST, "link_card": CARD}])
            later["comment_kind"] = "book"
            writer.writerow({"Reference": 1, "Date": "2026-01-03", "Type": "card", "Payee": "Shop",
                             "Paid out": 1.0, "Rate": None, "Balance": 9.0})
            render([["Rate", "Paid in"], [1.08, 3.0]])
            assert export() == [["Date", "Type", "Paid out"], ["2026-01-03", "card", "1.00"]]
    """,
    "rows that other code completes": """
        @pytest.mark.parametrize("row", [{"ts": "2026-03-02", "link_card": CARD}], indirect=True)
        def test_it(row, write_log):
            write_log({"ts": "2026-03-02", "link_card": CARD})
            count([row, post({"ts": "2026-03-02", "link_card": CARD})])
            count([post({"ts": day, "link_card": CARD}) for day in days()])
            count(map(lambda row: POST | row, [{"comment_kind": "book", "link_card": CARD}]))
    """,
    "named as something else": """
        COLUMN_MAP = {"Date": "day", "Paid out": "debit", "Paid in": "credit"}
        CASES = [{"rows": [POST], "expected": {"ts": "2026-03-02", "link_card": CARD}}]
        check(rows=[POST], want={"ts": "2026-03-02", "link_card": CARD})
        limits = {"chars": 280, "retry_after": 30, "code": 429}
        alerts(limits, thresholds={"chars": 280, "retry_after": 30, "code": 429})
        render({"post_url": "Post URL", "comment_kind": "Comment kind", "channel": "Channel"})
    """,
    "requests and queries": """
        def test_it(client, posts):
            client.send("/posts", json={"channel": "threads", "comment_kind": "book"})
            client.post("/posts", {"channel": "threads", "comment_kind": "book"})
            posts.row({"ts": "2026-03-02", "link_card": CARD})
            posts.ledger({"ts": "2026-03-02", "link_card": CARD}, {"event": "skip"})
            rows(posts, where={"event": "post", "link_card": PRESENT})
            make_row({"ts": "2026-03-02", "link_card": CARD})
    """,
    "dicts about fields": """
        counts = {"link_card": 6, "comment_kind": 9, "post_url": 100}
        frame = DataFrame({"ts": ["a"], "link_card": [CARD], "comment_kind": ["book"]})
        send({"id": 7, "name": "n", "status": "active"}, {"id": 1, "user": "u", "amount": 5})
        send([{"id": 1, "type": "dog"}, {"id": 2, "type": "cat"}], {"link_card": CARD})
        send({"comment_kind": "book", "a": 1, "b": 2, "c": 3, "d": 4})
    """,
    "what can't be resolved": """
        from elsewhere import BASE
        def test_it(key, more, rows):
            count([{**BASE, "link_card": CARD}, BASE | {"link_card": CARD, "ts": "2026"}])
            count([dict(BASE, link_card=CARD), {"ts": "2026", "link_card": CARD, key: 1}])
            count([{**POST, "metrics": more, "event": key, "chars": None if more else 1}])
            count([{**POST, "metrics": {"likes": 1, **more}}])
            count([{**{**more}, "link_card": CARD, "ts": "2026"}, "%s" % key])
            rows[0].update({"ts": "2026", "link_card": CARD})
            count([{k: v for k, v in {"ts": "2026", "link_card": CARD}.items()}])
            count([f'{{"ts": "2026", "comment_kind": "book", "{key}": 1}}'])
            count(['{"ts": "2026", "comment_kind": "book", ' + more + "}"])
            count(['{"ts": "2026", "comment_kind": "KIND"}'.replace("KIND", key)])
            row = json.loads('{"ts": "2026", "comment_kind": "book"}')
            row["id"] = key
    """,
    "parts of rows": """
        START = {"ts": "2026-03-02", "channel": "threads", "event": "post"}
        BASE_ROW = {"ts": "2026-03-02", "channel": "threads", "event": "post"}
        WITH_CARD = {"comment_kind": "book", "link_card": CARD}
        count([{**POST, **START, **WITH_CARD}])
    """,
    "rows completed later": """
        def test_it(flag):
            row = {**POST, "link_card": CARD}
            row["comment_kind"] = "book"
            rows = [{**POST, "link_card": CARD}, {**POST, "link_card": CARD}]
            for each in rows:
                each["comment_kind"] = "book"
            maybe = {**POST, "link_card": CARD}
            if flag:
                maybe["comment_kind"] = "book"
            first, *others = [{**POST, "link_card": CARD}, POST]
            first["comment_kind"] = "book"
            indexed = [{**POST, "link_card": CARD}]
            indexed[-1]["comment_kind"] = "book"
            try:
                chosen = {**POST, "link_card": CARD}
            finally:
                chosen.update(comment_kind="book")
            stamped = {**POST, "link_card": CARD}
            fill_defaults(stamped)
            count([row, *rows, maybe, {**maybe}, stamped])
    """,
    "rows broken on purpose": """
        def test_it():
            row = dict(POST)
            del row["chars"]
            row.pop("channel")
            count([row])
            with pytest.raises(KeyError):
                count([{"ts": "2026-03-02", "link_card": CARD}])

        def test_later(path):
            path.write_text(json.dumps({"ts": "2026-03-02", "link_card": CARD}))
            with pytest.raises(KeyError):
                load(path)

        @pytest.mark.xfail(raises=KeyError)
        def test_failing():
            count([{"ts": "2026-03-02", "link_card": CARD}])
    """,
    "changes through what is not known": """
        @given(anything())
        @pytest.mark.parametrize(NAMES, [({"ts": "2026-03-02", "link_card": CARD},)])
        def test_it(more, flag):
            rows = [{**POST, "link_card": CARD}]
            for row in sorted(rows):
                row["comment_kind"] = "book"
            rows[more] = None
            part = {"ts": "2026-03-02", "link_card": CARD} if flag else {}
            count(rows + [{**more, **part.copy()}])

        def test_many_rounds():
            digits = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]
            count([d for a in digits for b in digits for c in digits
                   for d in digits for e in digits for f in digits for g in digits])
    """,
    "quoted objects": """
        code = 'rows = [\\n{"ts": "2026-03-02", "comment_kind": "book"},\\n'
    """,
    "docstrings": '''
        def test_it():
            """
            {"ts": "2026-03-02", "comment_kind": "book"}
            """
    ''',
    "code that never ends": """
        def again(row):
            return again({**row, "link_card": CARD})
        loop = {**POST, "metrics": {"likes": 1, "views": 2}}
        loop["metrics"]["views"] = loop["metrics"]
        many = [POST] + [POST]
        for a in many:
            many += many
        assert last() == copy.deepcopy(loop)
        again({"ts": "2026-03-02", "comment_kind": "book"})
    """,
}


@pytest.mark.parametrize("name", SOUND)
def test_other_dicts_are_left_alone(shaped, name):
    shaped.expect(SOUND[name])
