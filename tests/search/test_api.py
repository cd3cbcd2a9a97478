import csv
import itertools
import math
import re
import sys
import threading
import time
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from enum import Enum
from functools import cache, partial
from importlib import import_module
from pathlib import Path

import pandas as pd
import pytest

import fixturesmith
from fixturesmith import ABSENT, PRESENT, Error, assert_separates
from fixturesmith._api.shape import model_of
from fixturesmith._edit.templates import TemplateIndex
from fixturesmith._rules.hints import hints_in_source, hints_of
from fixturesmith._rules.snapshots import as_json, as_source, show, snapshot_of
from fixturesmith._search.candidates.drawn import draw_ledgers

separate = partial(fixturesmith.separate, tries=2_000)
# fixturesmith: ignore
THIN = [{"ts": "2026-03-01", "comment_kind": "book"}, {"ts": "2026-03-02", "link_card": {}}]
WHOLE = [THIN[0], THIN[1] | {"comment_kind": "book"}]  # fixturesmith: ignore


def cards(rows):
    return sum("link_card" in row for row in rows)


def tries(rows):
    return sum("comment_kind" in row for row in rows)


def frame_cards(frame: pd.DataFrame):
    return frame["link_card"].notna().sum()


def file_tries(path: Path):
    return path.read_text("utf-8").count('"comment_kind"')


def test_each_rule_gets_the_form_that_it_takes(posts):
    found = separate(posts, frame_cards, file_tries)
    assert (found.a, found.b, len(found.rows), found.realism) == (0, 1, 1, "real")
    assert repr(found) == "<Separation: 0 and 1 on 1 real row>"


def test_takes_applies_to_a_rule_without_an_annotation(bank):
    def paid_out(path):
        with open(path, encoding="utf-8", newline="") as file:  # noqa: PTH123
            reader = csv.DictReader(file)
            return reader.fieldnames[0], sum(bool(row["Paid out"]) for row in reader)

    def every_row(rows: list):
        return "Reference", len(rows)

    found = separate(bank, paid_out, every_row, takes="path")
    assert (found.a, found.b) == (("Reference", 0), ("Reference", 1))


def test_each_call_gets_its_own_copy(posts):
    def spoils(rows):
        for row in rows:
            row.get("metrics", {}).clear()
        rows.append({})
        return len(rows) - 1

    before = repr(model_of(posts).examples)
    found = separate(posts, spoils, len, realism="real")
    assert (found.verdict, bool(found)) == ("no-difference-found", False)
    assert "no difference found" in repr(found)
    assert repr(model_of(posts).examples) == before


def test_realism_is_the_last_level(posts):
    rules = "len(rows)", "len({r['id'] for r in rows})"
    assert not separate(posts, *rules, realism="recombined", tries=600)
    assert separate(posts, *rules).allow == ["id repeats"]


def test_a_raise_is_a_difference_but_values_are_preferred(posts):
    strict, lenient = "sum(r['chars'] for r in rows)", "sum(r.get('chars', 0) for r in rows)"
    found = separate(posts, strict, lenient, tries=600)
    assert (found.raised, found.a, found.a_repr) == ("a", None, "raises KeyError: 'chars'")
    found = separate(posts, strict, "min(400, sum(r.get('chars', 0) for r in rows))", tries=8_000)
    assert (found.raised, found.b) == (None, 400)
    assert "also raises KeyError" in found.notes[0]


def test_rows_to_add_go_in_by_time(posts):
    fixture = posts.ledger({"comment_kind": PRESENT, "link_card": PRESENT}, {"event": "skip"})
    found = separate(posts, cards, tries, fixture=fixture)
    assert (len(found.rows), len(found.ledger), found.fixture["differs"]) == (1, 3, False)
    assert [row["ts"] for row in found.ledger] == sorted(row["ts"] for row in found.ledger)
    assert separate(posts, cards, tries, fixture=found.ledger).rows == []


@pytest.mark.parametrize(
    ("a", "b", "allow"),
    [
        ("len(rows)", "len({r['id'] for r in rows})", "id repeats"),
        ("[r['ts'] for r in rows]", "sorted(r['ts'] for r in rows)", "ts out of order"),
    ],
)
def test_a_row_that_clashes_with_the_fixture_is_not_called_real(posts, a, b, allow):
    found = separate(posts, a, b, fixture=model_of(posts).examples)
    assert (found.realism, len(found.rows), found.allow) == ("unseen", 1, [allow])


def test_a_field_matters_if_only_one_of_its_values_alters_a_result():
    rows = [
        {"state": "shut", "end": str(n)} if n % 2 else {"state": "open", "end": ""}
        for n in range(40)
    ]
    a = "sum(r.get('state') != 'open' for r in rows)"
    found = separate(fixturesmith.infer(rows), a, "sum(bool(r.get('end')) for r in rows)")
    assert "state" in found.fields


def test_a_field_matters_if_the_search_had_to_change_it():
    rows = [{"sum": -n, "kind": f"out{n}x"} for n in range(1, 60)]
    shape = fixturesmith.infer(rows)
    a, b = "sum(r['sum'] < 0 for r in rows)", "sum('out' in r.get('kind', '') for r in rows)"
    found = separate(shape, a, b)
    assert (found.realism, "kind" in found.fields) == ("recombined", True)


def test_a_new_value_in_a_masked_field_is_doubted():
    shape = fixturesmith.infer([{"owner": f"jo{n % 3}@acme-mail.com", "n": n} for n in range(60)])
    found = separate(shape, "sum(r['owner'] == 'al@acme-mail.com' for r in rows)", "0")
    assert "owner is masked in this shape" in found.notes[0]


def test_hypothesis_finds_a_difference_in_a_field_that_no_rule_names():
    rows = [{"kind": "a", "amount": 1000 * n + 1} for n in (5, 1, 90, 3, 70, 2, 40, 8)]
    a, b = "[r['kind'] for r in rows]", "[r['kind'] for r in rows if str(r).endswith('1}')]"
    found = separate(fixturesmith.infer(rows), a, b, realism="recombined")
    assert (found.realism, len(found.rows)) == ("recombined", 1)
    assert found.rows[0]["amount"] % 10 != 1


def spins(rows):
    while cards(rows):
        try:
            time.sleep(0.01)
        except Exception:
            continue
    return 0


def test_a_rule_that_hangs_is_stopped(posts):
    with pytest.raises(Error, match="spins did not return within 1 s"):
        separate(posts, cards, spins, seconds=1)


def test_a_rule_that_hangs_is_stopped_off_the_main_thread(posts):
    codes = []

    def search():
        with pytest.raises(Error) as caught:
            separate(posts, spins, cards, seconds=1)
        codes.append(caught.value.code)

    thread = threading.Thread(target=search, daemon=True)
    thread.start()
    thread.join(60)
    assert codes == ["rule-hangs"]


def test_the_clock_ends_a_search(posts):
    found = separate(posts, len, "len(list(rows))", tries=10**9, seconds=0.2)
    assert "clock ran out" in found.notes[0]


@pytest.mark.parametrize(
    ("a", "b", "options", "code"),
    [
        (cards, cards, {}, "same-rule"),
        ("len( rows )", "len(rows)", {}, "same-rule"),
        ("[r['x'] for r in rows]", "[r['y'] for r in rows] + []", {}, "rules-always-raise"),
        (cards, lambda rows, calls=itertools.count(): next(calls), {}, "rule-unstable"),  # noqa: B008
        ("sum(r['x'] for r in rows)", "1 + sum(r['y'] for r in rows)", {}, "rules-always-raise"),
        (
            "sum(len(r['id']) for r in rows)",
            "max([0, *(len(r['id']) for r in rows)])",
            {"fixture": [{"x": 1}], "tries": 300},
            "rules-always-raise",
        ),
        (cards, 3, {}, "bad-rule"),
        (len, "[r['x'] for r in rows] or 0", {}, "rules-always-raise"),
        (cards, lambda rows, more: 0, {}, "bad-rule"),
        (cards, tries, {"takes": "table"}, "bad-argument"),
        (cards, tries, {"realism": "fake"}, "bad-argument"),
        (cards, tries, {"tries": 0}, "bad-argument"),
        (cards, tries, {"fixture": {"id": 1}}, "bad-argument"),
    ],
)
def test_what_cannot_be_judged(posts, a, b, options, code):
    with pytest.raises(Error) as caught:
        separate(posts, a, b, **options)
    assert caught.value.code == code


def asserts_one(count):
    assert count == 1


@pytest.mark.parametrize("reads", [None, lambda count: count == 1, asserts_one])
def test_assert_separates_passes(reads):
    assert assert_separates(WHOLE, cards, tries, reads=reads) is None


@pytest.mark.parametrize(
    ("fixture", "reads", "message"),
    [
        (THIN, None, "both give 1 on this fixture of 2 rows.*Pass shape="),
        (WHOLE, lambda count: count >= 1, "accepts both. Assert the exact value: == 1"),
        (WHOLE, lambda count: count == 2, "rejects 1, which the right rule, cards.*accepts 2"),
    ],
)
def test_assert_separates_says_what_is_wrong(fixture, reads, message):
    with pytest.raises(AssertionError, match=message):
        assert_separates(fixture, cards, tries, reads=reads)


def test_assert_separates_suggests_rows(posts):
    with pytest.raises(AssertionError, match=r'Add 1 real row, to get 1 and 2:\n  \{"id"'):
        assert_separates(THIN, cards, tries, shape=posts)


def test_assert_separates_says_when_it_has_no_rows_to_suggest(posts, few_tries):
    with pytest.raises(AssertionError, match="Nor did any of"):
        assert_separates(THIN, "len(rows)", "len(list(rows))", shape=posts)
    with pytest.raises(AssertionError, match=r"search for rows to add failed.*two answers"):
        assert_separates(THIN, len, "len(rows) + (len(rows) > 2) * random.random()", shape=posts)


def test_assert_separates_with_rules_that_raise():
    assert_separates(WHOLE, cards, "1 / (len(rows) - 2)", reads=lambda count: count == 1)
    with pytest.raises(Error, match="the wrong rule, 1 / 0, raises ZeroDivisionError"):
        assert_separates(WHOLE, cards, "1 / 0")
    with pytest.raises(AssertionError, match="the right rule, 1 / 0, raises ZeroDivisionError"):
        assert_separates(WHOLE, "1 / 0", cards)
    with pytest.raises(Error):
        assert_separates(WHOLE, "1 / 0", "2 / 0")


def test_assert_separates_takes_a_file_or_a_frame(project, posts):
    rows = [posts.row(comment_kind=PRESENT, link_card=ABSENT), posts.row(link_card=PRESENT)]
    assert_separates(project.write("a.jsonl", rows), cards, file_tries, reads=(1).__eq__)
    assert_separates(
        pd.DataFrame(rows), frame_cards, lambda frame: len(frame), reads=lambda n: n == 1
    )


class Tally:
    def __init__(self, count):
        self.count = count


@dataclass
class Mean:
    value: float


@pytest.mark.parametrize(
    "make",
    [
        lambda x: x,
        lambda x: {"a": [x], "b": (x, {x})},
        lambda x: pd.Series([x, pd.NA], index=["a", "b"]),
        lambda x: pd.DataFrame({"a": [x]}),
        lambda x: pd.Series([x]).to_numpy(),
        lambda x: (each for each in [x]),
        Tally,
        Mean,
    ],
)
def test_nan_equals_nan_inside_any_value(make):
    assert snapshot_of(make(float("nan"))) == snapshot_of(make(float("nan")))
    assert snapshot_of(make(math.nan)) != snapshot_of(make(1.5))


def test_values_are_written_the_same_in_every_run():
    assert show({"k": {"b", "a"}, 1: (2,)}) == as_source({"k": {"a", "b"}, 1: (2,)})
    assert show({"b", "a"}) + show(set()) == "{'a', 'b'}set()"
    assert (as_source(math.inf), as_json({1: 2}), as_json({"a": (1,)})) == (None, None, {"a": (1,)})


class Level(Enum):
    HIGH = "high"


LIMITS = {"price": Decimal("9.5"), "since": date(2026, 1, 2), "span": range(40, 44)}


@cache
def helper(text):
    return re.compile("refund|void").match(text) or text == Level.HIGH or LIMITS


class Judge:
    floor = 77

    @property
    def ceiling(self):
        return 88

    def count(self, rows, scale):
        return helper(rows.query("chars > 300"))


def test_hints_follow_what_a_rule_reaches():
    hints = hints_of(partial(Judge().count, scale=12))
    assert {12, 77, 88, 9.5, 44, 300} <= set(hints.numbers)
    assert {"high", "2026-01-02", "refund|void"} <= set(hints.strings)
    assert "chars" in hints.words
    assert hints_in_source('"""Prose."""\nx.y > 3 or "z"').strings == ("z",)


def test_hints_follow_closures_and_modules(judged):
    judged.write("limits.py", "MOST = 321")
    sys.path.insert(0, str(judged.root))
    import_module("limits")
    least = 45

    def rule(rows):
        import limits

        return least < len(rows) < limits.MOST or later

    assert {45, 321} <= set(hints_of(rule).numbers)
    later = 67
    assert 67 in hints_of(rule).numbers
    assert hints_in_source("x >= 12 and").numbers == (12,)


def test_objects_that_cannot_be_hashed_or_compared_plainly_still_compare(posts):
    class Touchy:
        def __init__(self, count):
            self.count = count

        def __eq__(self, other):
            raise TypeError

        def __repr__(self):
            return f"Touchy({self.count})"

    found = separate(posts, lambda rows: Touchy(cards(rows)), lambda rows: Touchy(tries(rows)))
    assert (found.a_repr, found.b_repr) == ("Touchy(0)", "Touchy(1)")
    tally = Tally(1)
    assert snapshot_of({tally}) == {tally}
    assert show([math.nan]) == "[nan]"


def test_an_error_in_a_rule_ends_hypothesis_search_too(posts):
    def hangs(drafts):
        raise Error("rule-hangs", "It hangs.")

    with pytest.raises(Error, match="It hangs"):
        draw_ledgers(TemplateIndex(model_of(posts)), 5, hangs)


def test_rules_given_before_the_rows_are_named_as_the_mistake():
    with pytest.raises(fixturesmith.Error, match="The rows come first"):
        fixturesmith.assert_separates(len, bool, [{"n": 1}])
