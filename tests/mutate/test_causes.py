"""Each survivor gets one true cause, with evidence that can be acted on."""

import json
from textwrap import indent

import pytest

SWAP = ("--replace", '"link_card"', '"comment_kind"')


@pytest.mark.usefixtures("untraced")
def test_the_offered_rows_and_assertion_kill_the_mutant(story):
    project = story.project
    (mutant,) = project.run("mutate", "judge.py", *SWAP, "--json", exits=1).json["mutants"]
    assert (mutant["result"], mutant["cause"], mutant["realism"]) == ("survived", "fixture", "real")
    assert mutant["test"] == {"file": "test_judge.py", "line": 9}
    (row,) = mutant["rows"]
    assert row in json.loads(project.read("tests/fixtures/posts.shape.json"))["examples"]
    project.write(
        "test_judge.py", project.read("test_judge.py") + indent(mutant["assertion"], "    ")
    )
    assert story.paste(mutant["rerun"]) == "1 mutant, 1 test: 1 killed.\n"


def test_constants(lab):
    lab.write(
        judge="""
        LIMIT = 3
        SAME = 2
        FOLLOWED = 4
        UNUSED = 5
        EXPORTED = 6
        LIMITS = {"cards": 10, "posts": 20}
        KINDS = ["skip"]
        SEEN = set()

        class Rules:
            MOST = 7

            def over(self, rows):
                return len(rows) > self.MOST

        def over(rows):
            return len(rows) > LIMIT + SAME

        def full(rows):
            return len(rows) >= FOLLOWED

        def room(rows):
            SEEN.add(len(rows))
            return LIMITS["cards"] + LIMITS["posts"] - sum(r["event"] in KINDS for r in rows)

        def spare():
            return UNUSED
        """,
        test_judge="""
        from unittest import mock
        import judge

        POST = {"event": "post"}

        def test_over(monkeypatch):
            monkeypatch.setattr(judge, "LIMIT", 0)
            monkeypatch.setattr("judge.SAME", 2)
            assert judge.over([POST] * 3)

        def test_rules(monkeypatch):
            monkeypatch.setattr(judge.Rules, "MOST", 1)
            assert judge.Rules().over([POST] * 2)

        def test_full():
            assert judge.full([POST] * judge.FOLLOWED)

        def test_room():
            with mock.patch.dict(judge.LIMITS, cards=1):
                assert judge.room([POST]) > 0
        """,
    )
    found = lab.expect(
        [
            ("LIMIT = 3", "LIMIT = 9", "overwritten"),
            ("SAME = 2", "SAME = 9", "overwritten"),
            ("MOST = 7", "MOST = 9", "overwritten"),
            ("10", "11", "overwritten"),
            ("20", "21", "assertion"),
            ('"skip"', '"error"', "fixture"),
            ("FOLLOWED = 4", "FOLLOWED = 9", "unknown"),
            ("UNUSED = 5", "UNUSED = 9", "unreached"),
        ]
    )
    lines = {old: found[old]["test"]["line"] for old in ("LIMIT = 3", "SAME = 2", "MOST = 7", "10")}
    assert lines == {"LIMIT = 3": 7, "SAME = 2": 8, "MOST = 7": 12, "10": 19}
    assert "builds its data from FOLLOWED" in found["FOLLOWED = 4"]["message"]


def test_defaults_that_a_test_keeps_or_goes_round(lab):
    lab.write(
        judge="""
        import os
        from dataclasses import dataclass

        MOST = 11

        @dataclass(frozen=True)
        class Rule:
            kept: int = 1
            given: int = 12

            def over(self, rows):
                return len(rows) > self.kept, len(rows) > self.given

        def over(rows, most=MOST, *, least=13):
            return least < len(rows) < most + int(os.environ.get("SPARE", 14))
        """,
        test_judge="""
        from judge import *

        def test_all(monkeypatch):
            assert Rule(given=12).over([{"event": "post"}]) == (False, False)
            monkeypatch.setenv("SPARE", "0")
            assert not over([], 2, least=0)
        """,
    )
    table = [(old, "99", "overwritten") for old in ("11", "12", "13", "14")]
    found = lab.expect([*table, ("= 1", "= 2", "fixture")], tries=40)
    assert found["13"]["message"].startswith("test_judge.py:6 passes its own least")
    assert found["14"]["test"]["line"] == 5


@pytest.mark.usefixtures("untraced")
def test_advice_can_be_pasted_as_it_is(lab):
    lab.write(
        judge="""
        import decimal

        def chars(rows):
            return decimal.Decimal(sum(r["chars"] for r in rows if "chars" in r))

        def missed(planned, *, done):
            posted = {r["id"] for r in done if r["event"] == "post"}
            return [r["id"] for r in planned if r["id"] not in posted]

        def load():
            raise OSError

        def cards():
            return sum("link_card" in r for r in load())
        """,
        test_judge="""
        import judge

        ROWS = [{"id": "post-0001", "event": "post", "chars": 3, "ts": "2026-03-01"}]

        def test_loaded(monkeypatch):
            monkeypatch.setattr(judge, "load", lambda: ROWS)
            for _ in range(2):
                assert judge.cards() == 0

        def test_given():
            assert judge.chars(ROWS) == 3
            assert judge.missed(ROWS, done=[{"id": "post-0002", "event": "post"}])
        """,
    )
    edits = {'"chars" in r': "True", 'r["event"] == "post"': "1"}
    found = lab.mutate({**edits, '"link_card"': '"comment_kind"'})
    assert {mutant["cause"] for mutant in found.values()} == {"fixture"}
    assert found['"link_card"']["assertion"].endswith("# only for call 1 of test_loaded")
    # A real row on which the mutant raises is better than an unseen one with two values.
    assert found['"chars" in r']["realism"] == "real"
    pasted = "".join(indent(found[old]["assertion"], "    ") + "\n" for old in edits)
    lab.project.write("test_judge.py", lab.project.read("test_judge.py") + pasted)
    assert {mutant["result"] for mutant in lab.mutate(edits, exits=0).values()} == {"killed"}


def test_differences_that_the_test_does_not_read(lab):
    lab.write(
        judge="""
        import hashlib, json
        from collections import Counter
        from dataclasses import dataclass
        from datetime import datetime

        @dataclass
        class Summary:
            counts: dict
            made: str
            mean: float

        def summary(rows):
            counts = Counter(row["event"] for row in rows)
            return Summary(counts, datetime.now().isoformat(), float("nan"))

        def receipt(rows):
            digest = hashlib.sha256(b"first").hexdigest()
            return {"digest": digest, "body": json.dumps({"verdict": "pass"}).encode()}

        def body(rows):
            return json.dumps({"rows": len(rows), "state": "open"})

        def check(rows, strict=False):
            if strict:
                return "strict"
            if len(rows) > 1:
                raise ValueError
            return {"late": True}

        def notify(rows, send):
            send(len(rows) + 0)
        """,
        test_judge="""
        import contextlib, json
        from unittest.mock import Mock
        from judge import *

        ROWS = [{"event": "post"}, {"event": "post"}]

        def test_summary():
            made = summary(ROWS)
            assert ROWS
            assert "post" in made.counts

        def test_receipt():
            assert set(receipt(ROWS)) == {"digest", "body"}

        def test_body():
            assert opened(body(ROWS))["rows"] == 2

        def test_check():
            check([])
            with contextlib.suppress(ValueError):
                check(ROWS)

        def test_notify():
            send = Mock()
            notify(ROWS, send)
            send.assert_called_once()

        def opened(text):
            return json.loads(text)
        """,
    )
    found = lab.expect(
        [
            ('(row["event"] for row in rows)', '({row["event"] for row in rows})', "assertion"),
            ('float("nan")', 'float("NaN")', "unknown"),
            ("first", "second", "opaque"),
            ('"pass"', '"fail"', "opaque"),
            ('"open"', '"shut"', "assertion"),
            ('"strict"', '"lax"', "unreached"),
            ("> 1", "> 2", "assertion"),
            ("True}", "False}", "assertion"),
            ("+ 0", "+ 1", "assertion"),
            ("len(rows), ", "len(list(rows)), ", "no-difference-found"),
        ],
        tries=100,
    )
    distinct = found['(row["event"] for row in rows)']
    assert distinct["message"].endswith('test_judge.py:10 passes: assert "post" in made.counts')
    assert (distinct["a_repr"], distinct["b_repr"]) == ("2", "1")
    assert distinct["assertion"] == "assert made.counts['post'] == 2"
    assert found['"open"']["assertion"] == "assert json.loads(body(ROWS))['state'] == 'open'"
    assert found["True}"]["assertion"] == "assert check([]) == {'late': True}"
    assert "check raises ValueError and the mutant does not" in found["> 1"]["message"]
    assert found['"strict"']["message"] == "no test reaches line 25 of check"
    assert found["len(rows), "]["tried"] > 20


def test_what_cannot_be_replayed_is_unknown(lab):
    lab.write(
        judge="""
        import itertools, random, subprocess, sys, time

        def locked(rows, lock):
            return len(rows) + 1

        def lucky(rows):
            return random.random() + 2

        def timed(rows):
            return time.time() + 3

        def endless(rows):
            return len([*itertools.islice(rows, 4)])

        def starts(rows):
            subprocess.run([sys.executable, "-S", "-c", ""])
            return 6

        def plain(number):
            return number > 7

        def often(number):
            return number > 8000
        """,
        test_judge="""
        import itertools, subprocess, threading, time
        from unittest import mock
        from judge import *

        def test_all(monkeypatch):
            assert locked([], threading.Lock())
            assert lucky([])
            assert endless(itertools.repeat({}))
            assert not plain(0)
            assert timed([])

        def test_process():
            assert starts([])

        def test_often():
            assert not any(often(number) for number in range(600))
        """,
    )
    reasons = {
        "+ 1": "can't be copied",
        "+ 2": "changes from one call to the next",
        "+ 3": "changes from one call to the next",
        ", 4": "does not end",
        "return 6": "starts a process",
        "> 7": "take no rows",
        "> 8000": "only the first 500 calls",
    }
    found = lab.expect([(old, f"{old}0", "unknown") for old in reasons], tries=40)
    assert {old: why for old, why in reasons.items() if why not in found[old]["message"]} == {}


@pytest.mark.usefixtures("untraced")
def test_quick_names_what_the_fixtures_cannot_expose(story):
    story.write(conftest="def pytest_sessionstart():\n    open(LOG, 'a').write('run ')")
    log = story.project.root.parent / f"{story.project.root.name}.log"
    story.write(conftest=story.project.read("conftest.py").replace("LOG", repr(str(log))))
    table = [
        ('"link_card"', '"comment_kind"', "fixture"),
        ('"link_card" in row', "True", "not-run"),
        ('"link_card" in row})', "__import__('time').sleep(600)})", "not-run"),
        ('"comment_kind"', '"event"', "unreached"),
    ]
    found = story.expect(table, "--quick", "--timeout", story.timeout, jobs=2)
    assert {mutant["result"] for mutant in found.values()} == {"not-run"}
    assert log.read_text() == "run "


def test_a_search_that_cannot_tell_says_why(lab):
    lab.write(
        judge="""
        from collections import deque

        class Queue:
            def __init__(self, rows):
                self.rows = deque(rows)

            def newest(self):
                return self.rows[-1]["event"]

        def typed(rows):
            return sum(row["chars"].bit_length() + row["own"] for row in rows)

        def ignoring(names):
            return len("ab")

        def failing(rows):
            return next(rows) + 1
        """,
        test_judge="""
        import pytest
        from judge import *

        def broken():
            yield 1
            raise OSError

        def test_all():
            queue = Queue([])
            queue.rows.append({"event": "post"})
            assert queue.newest() == "post"
            assert typed([{"chars": 1, "own": 0}]) == 1
            assert ignoring([]) == 2
            assert failing(broken())
        """,
    )
    table = [("+ row", "- row", "unknown"), ('"ab"', '"cd"', "unknown"), ("+ 1", "+ 2", "unknown")]
    found = lab.expect([*table, ("[-1]", "[0]", "fixture")], tries=100)
    assert "both versions raise" in found["+ row"]["message"]
    assert "does not depend on the rows" in found['"ab"']["message"]
    assert "raises, or does not end" in found["+ 1"]["message"]
