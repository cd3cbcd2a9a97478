"""Our own counting code, at the points where `fixturesmith mutate` found survivors."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import fixturesmith
from fixturesmith._api.shape import model_of
from fixturesmith._fields.cooccurrence import MAX_EXCEPTIONS, SmallCounts
from fixturesmith._fields.distinct import Distinct
from fixturesmith._infer.walk.columns import PendingValues
from fixturesmith._sample.candidates import FIELD, VALUE, CandidateRow, Need, Outline
from fixturesmith._sample.cover import cover


@given(st.lists(st.integers(0, 7), max_size=30))
def test_small_counts_are_exact_until_they_stop(rows):
    counts = SmallCounts()
    for bits in rows:
        counts.add(bits)
    for bit in (1, 2, 4):
        assert counts.count(bit) == min(sum(bool(bits & bit) for bits in rows), MAX_EXCEPTIONS + 1)


def distinct(values, limit):
    seen, column = Distinct(limit), PendingValues()
    column.values, column.rows = values, range(len(values))
    seen.add(*column.hashed_under(seen.bound))
    return seen


def remembered(seen):
    return {key: row for shelf in seen._shelves for key, row in shelf.items()}


KEYS = st.lists(st.integers(0, 40), max_size=40).flatmap(
    lambda numbers: st.sampled_from([numbers, [*map(str, numbers)], [f"{n:0200}" for n in numbers]])
)


@given(KEYS, st.integers(0, 40), st.sampled_from([3, 8, 100]))
def test_a_split_ledger_remembers_the_same_repeats(values, cut, limit):
    whole, first = distinct(values, limit), distinct(values[:cut], limit)
    first.absorb(distinct(values[cut:], limit), len(values[:cut]))
    assert vars(first) == vars(whole)
    assert len(remembered(whole)) <= limit
    assert whole._repeats.keys() <= remembered(whole).keys()


@pytest.mark.parametrize("key", [int, str, (2**32).__mul__, (-1_000).__mul__, "\ud800{}".format])
def test_keys_that_count_up_are_sampled_evenly(key):
    seen = distinct([*map(key, range(4_096))], limit=300)
    assert seen.level == 4
    assert 200 < len(remembered(seen)) <= 300


def test_keys_that_all_hash_alike_are_given_up():
    seen = distinct([n * (2**32 - 5) for n in range(20)], limit=10)
    assert (seen.bound, seen.repeated()) == (0, (0, 0))


def test_repeats_are_exact_up_to_the_limit():
    seen = distinct(["a", "b", "b", "a", "c", "b"], limit=3)
    assert (seen.level, seen.repeated(), seen.first_pair()) == (0, (3, 6), (2, 1))


def test_only_long_keys_are_shortened():
    kept = remembered(distinct(["a" * 100, "b" * 101], limit=10))
    assert {row: type(key) for key, row in kept.items()} == {0: str, 1: bytes}


def candidates(*shown):
    """Rows that each show some needs: a small letter is a field, a capital a value."""
    needs = [{Need(FIELD if name.islower() else VALUE, name) for name in each} for each in shown]
    outlines = {frozenset(each): Outline(frozenset(each), frozenset()) for each in needs}
    return [CandidateRow(n, outlines[frozenset(each)]) for n, each in enumerate(needs)]


def numbers(chosen):
    return [each.number for each in chosen]


def test_a_cover_takes_the_fullest_and_earliest_rows():
    assert numbers(cover(candidates("a", "ABC", "ABC"))) == [1, 0]
    assert numbers(cover(candidates("ABC", "a"), most=1)) == [1]
    assert numbers(cover(candidates("", ""))) == [0]


@given(st.lists(st.text("abcdef", min_size=1, max_size=4), min_size=1, max_size=8))
def test_a_cover_shows_everything_with_no_row_to_spare(shown):
    chosen = cover(candidates(*shown))
    counts = Counter(need.path for each in chosen for need in each.outline.shows)
    assert set(counts) == set("".join(shown))
    assert all(any(counts[need.path] == 1 for need in each.outline.shows) for each in chosen)


def test_a_row_that_later_ones_make_needless_is_dropped():
    assert numbers(cover(candidates("abcd", "abe", "cdf"))) == [1, 2]


def always(rows):
    invariants = model_of(fixturesmith.infer(rows)).invariants
    return {i.then.path: i for i in invariants if i.kind == "always"}


def test_three_rows_are_enough_for_a_field_in_every_row():
    assert [always([{"a": 1}] * rows)["a"].weak for rows in (2, 3)] == [True, False]


def test_a_near_invariant_is_not_blamed_on_values_that_are_no_objects():
    rows = [{"a": {"b": 1}}] * 2000 + [{"a": {}}, {"a": 1}]
    assert "a.b" not in always(rows)
    assert always(rows[:-1])["a.b"].support == 2000
