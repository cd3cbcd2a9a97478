import json
import uuid
from collections import Counter
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random

import pytest
from hypothesis import HealthCheck, Phase, find, given, settings
from hypothesis import strategies as st
from hypothesis.errors import InvalidArgument

import fixturesmith
from fixturesmith import ABSENT, PRESENT
from fixturesmith._api.shape import model_of, public_shape
from fixturesmith._judge.ledgers import ledger_violations
from fixturesmith._rules.rule import DEFAULT_TRIES
from fixturesmith.strategies import disagreements, frames, ledgers, rows

SAMPLES = Path(__file__).parents[2] / "samples"
REFUSED = {"comment_kind": PRESENT, "link_card": ABSENT}


@pytest.fixture(autouse=True)
def few_tries(monkeypatch):
    monkeypatch.setitem(DEFAULT_TRIES, "rows", 2_000)


@cache
def shape(name):
    if name != "events":
        return fixturesmith.infer(SAMPLES / name)
    random = Random(0)
    events = [
        {
            "seq": 1000 - 3 * n,
            "trace": str(uuid.UUID(int=random.getrandbits(128))),
            "user_id": f"u{random.randrange(40):03}",
            "at": 1_780_000_000 - 4_000 * n,
            "score": round(random.uniform(-5, 5), 2),
            "note": random.choice(["", f"the line {n} of a note", f"the other text {n} is here"]),
            "items": [{"qty": random.randrange(60)} for _ in range(random.randint(1, 3))],
            "meta": json.dumps({"size": random.randrange(900)}),
            "wei": None if n % 9 == 0 else 2**70 + random.randrange(10**6),
        }
        for n in range(90)
    ]
    return fixturesmith.infer(events)


def posts():
    return shape("posts.jsonl")


def drawn(strategy, count=40):
    found = []

    @settings(max_examples=count)
    @given(strategy)
    def collect(value):
        found.append(value)

    collect()
    return found


def cards(ledger):
    return sum("link_card" in row for row in ledger)


def card_days(ledger):
    return len({row["ts"][:10] for row in ledger if "link_card" in row})


@pytest.mark.parametrize("name", ["posts.jsonl", "bank.csv", "events"])
def test_ledgers_have_real_variants_and_keep_invariants_and_ranges(name):
    source = shape(name)
    made = drawn(ledgers(source, min_size=3, max_size=15), 50)
    assert all(
        3 <= len(each) <= 15 and not ledger_violations(model_of(source), each) for each in made
    )
    every_row = [row for each in made for row in each]
    assert set(map(model_of(source).variant_of, every_row)) == set(
        map(model_of(source).variant_of, model_of(source).examples)
    )
    cells = (pair for row in every_row for pair in model_of(source).walk(row))
    assert not [
        (p, v)
        for p, v in cells
        if p not in ("seq", "Balance") and model_of(source).fields[p].is_outside_range(v)
    ]


def test_values_vary_beyond_the_examples():
    source = shape("events")
    made = drawn(rows(source), 100)
    for key in model_of(source).examples[0]:
        assert any(
            row[key] not in [each[key] for each in model_of(source).examples] for row in made
        ), key
    assert all(uuid.UUID(row["trace"]) for row in made)
    assert any(row["score"] == 0 for row in made)


def test_a_value_that_comes_exactly_with_a_tags_stays_with_it():
    started, done = {"state": "started", "worker": 1}, {"state": "done", "exit": 0, "error": None}
    failed = [{"state": "failed", "exit": code, "error": {"step": 1}} for code in (1, 2, 137)]
    source = fixturesmith.infer(Random(0).choices([started, started, done, done, *failed], k=200))
    for row in drawn(rows(source), 60):
        assert (row.get("exit") == 0) == (row["state"] == "done")


def test_rare_variants_are_drawn_readily():
    assert (
        Counter(map(model_of(posts()).variant_of, drawn(rows(posts()), 200))).most_common()[-1][1]
        >= 5
    )


@pytest.mark.parametrize(
    ("name", "holds", "size"),
    [
        ("posts.jsonl", lambda each: cards(each) != card_days(each), 2),
        ("posts.jsonl", lambda each: sum(row["event"] == "skip" for row in each) >= 10, 10),
        ("posts.jsonl", lambda each: any("T00:00:00" in row["ts"] for row in each), 2),
        ("events", lambda each: len({row["user_id"] for row in each}) < len(each), 2),
    ],
)
def test_what_breaks_counts_is_found_and_shrinks(name, holds, size):
    options = settings(max_examples=200, phases=[Phase.generate, Phase.shrink])
    assert len(find(ledgers(shape(name)), holds, settings=options, random=Random(1))) <= size


def test_the_plainest_example_is_a_fresh_copy_of_a_real_row():
    row = find(rows(posts()), lambda _: True)
    example = model_of(posts()).examples[model_of(posts()).variants[0].example]
    assert row == example
    row["metrics"].clear()
    assert example["metrics"]


def test_where_takes_values_presence_and_strategies():
    wishes = {**REFUSED, "metrics.likes": 0, "chars": st.integers(1000, 1005)}
    for each in drawn(ledgers(posts(), min_size=1, max_size=5, where=wishes), 20):
        assert all("comment_kind" in row and "link_card" not in row for row in each)
        assert all(row["metrics"]["likes"] == 0 and row["chars"] >= 1000 for row in each)


def test_a_drawn_tag_brings_its_own_fields():
    made = drawn(rows(posts(), where={"event": st.sampled_from(["skip", "error"])}))
    assert {(row["event"], "reason" in row) for row in made} == {("skip", True), ("error", False)}


def test_a_drawn_unique_key_stays_unique():
    keys = st.integers(1, 50).map("post-{:04}".format)
    for each in drawn(ledgers(posts(), min_size=2, max_size=6, where={"id": keys}), 20):
        assert len({row["id"] for row in each}) == len(each) >= 2


@pytest.mark.parametrize("wish", [ABSENT, None])
def test_rows_without_a_unique_key_do_not_repeat_it(wish):
    keys = [{"ref": f"r{n:03}"} if n % 3 else {"ref": None} if n % 2 else {} for n in range(300)]
    source = fixturesmith.infer([{"n": n % 7} | key for n, key in enumerate(keys)])
    assert "ref is unique" in map(str, model_of(source).invariants)
    made = drawn(ledgers(source, min_size=4, where={"ref": wish}), 5)
    assert all(len(each) >= 4 and not any(row.get("ref") for row in each) for each in made)


def test_a_unique_json_text_stays_unique_and_keeps_its_fields():
    texts = [json.dumps({"a": n % 30, "b": n // 30}) for n in range(600)]
    source = fixturesmith.infer([{"key": text} for text in Random(0).sample(texts, 600)])
    for each in drawn(ledgers(source, min_size=5, max_size=9), 5):
        assert len({row["key"] for row in each}) == len(each)
        assert all(json.loads(row["key"]).keys() == {"a", "b"} for row in each)


def test_where_takes_a_whole_object():
    metrics = {"likes": 1, "views": 2}
    assert all(
        row["metrics"] == metrics for row in drawn(rows(posts(), where={"metrics": metrics}))
    )


def test_an_unseen_step_leaves_the_wished_fields_alone():
    made = drawn(ledgers(posts(), max_size=2, where={"event": "skip"}, realism="unseen"))
    assert {row["event"] for each in made for row in each} == {"skip"}
    assert any(ledger_violations(model_of(posts()), each) for each in made)


def test_real_ledgers_are_examples_in_order():
    for each in drawn(ledgers(posts(), realism="real"), 20):
        assert each == [row for row in model_of(posts()).examples if row in each]
    assert all(row in model_of(posts()).examples for row in drawn(rows(posts(), realism="real")))


@pytest.mark.parametrize("name", ["posts.jsonl", "bank.csv"])
def test_unseen_steps_outside(name):
    made = drawn(ledgers(shape(name), min_size=2, max_size=4, realism="unseen"), 60)
    kinds = {
        fault.invariant.kind
        for each in made
        for fault in ledger_violations(model_of(shape(name)), each)
    }
    assert {"ascending", "values"} < kinds


def test_unseen_and_allow_each_make_an_impossible_row_possible():
    thin = {"link_card": PRESENT, "comment_kind": ABSENT}
    allowing = public_shape(replace(model_of(posts()), allow=("link_card without comment_kind",)))
    for made in (rows(posts(), where=thin, realism="unseen"), rows(allowing)):
        assert any("link_card" in row and "comment_kind" not in row for row in drawn(made, 80))


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: rows(posts(), where={"link_card": PRESENT, "event": "skip"}), "No real row"),
        (lambda: rows(posts(), where={"link_cart": PRESENT}), "Did you mean link_card"),
        (lambda: rows(posts(), where={"chars": -1}, realism="real"), "No example row"),
        (lambda: rows(posts(), where=["id"]), "where is a mapping"),
        (lambda: rows([{"a": 1}]), "Expected a Shape"),
        (lambda: rows("nowhere.shape.json"), "nowhere.shape.json"),
        (lambda: ledgers(posts(), min_size=2, where={"id": "post-0001"}), "id is unique"),
        (lambda: ledgers(posts(), min_size=999, realism="real"), "min_size is 999"),
        (lambda: ledgers(posts(), min_size=3, max_size=2), "less than min_size"),
        (lambda: ledgers(posts(), min_size=-1), "whole number"),
        (lambda: disagreements(posts(), len, "len(rows)", realism="real"), 'realism="unseen"'),
    ],
)
def test_an_impossible_request_says_why_when_it_is_drawn(make, words):
    strategy = make()
    with pytest.raises(fixturesmith.Error, match=words) as caught:
        drawn(strategy)
    assert isinstance(caught.value, InvalidArgument)


@pytest.mark.parametrize("size", [100, 600])
def test_no_health_check_fires_on_long_ledgers(size):
    assert all(
        size <= len(each) <= size + 200 for each in drawn(ledgers(posts(), min_size=size), 4)
    )
    assert HealthCheck.data_too_large not in settings.default.suppress_health_check


def test_no_health_check_fires_on_wide_rows_which_vary_only_in_part():
    wide = fixturesmith.infer([{f"k{k}": n * k for k in range(1000)} for n in (0, 2, 1)])
    for each in drawn(ledgers(wide, min_size=5, max_size=8), 8):
        assert {len(row) for row in each} == {1000}
        cells = (cell for row in each for cell in enumerate(row.values()))
        assert sum(value not in (0, k, 2 * k) for k, value in cells) < 700


def test_frames_have_every_column_and_exact_integers():
    assert all("link_card" in frame for frame in drawn(frames(posts(), max_size=2), 10))
    for frame in drawn(frames(shape("events"), min_size=4, max_size=8), 10):
        assert all(type(cell) is int for cell in frame["wei"].dropna())


def test_a_missing_text_cell_is_none_in_any_pandas():
    cells = [cell for frame in drawn(frames(posts(), min_size=6), 10) for cell in frame["reason"]]
    assert set(map(type, cells)) == {str, type(None)}


@pytest.mark.parametrize(
    ("a", "b", "realism"),
    [
        (cards, card_days, "recombined"),
        (cards, len, "real"),
        (len, lambda each: len({row["id"] for row in each}), "unseen"),
    ],
)
def test_disagreements_always_separate_and_vary(a, b, realism):
    made = drawn(disagreements(posts(), a, b, realism=realism), 25)
    assert all(a(each) != b(each) for each in made)
    assert len(set(map(repr, made))) > 5
    assert any(ledger_violations(model_of(posts()), each) for each in made) == (realism == "unseen")
