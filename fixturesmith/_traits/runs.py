"""Runs: the rows that share a value of a key. Most kinds of trait are found among them."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import pairwise
from operator import itemgetter
from statistics import median

from fixturesmith._traits.reading import Count, combined
from fixturesmith._traits.roles import is_prose
from fixturesmith._traits.table import Table, per_table
from fixturesmith._traits.trait import Tallies

FIRST, LAST = 0, -1
# A key with more rows than this for each value names a customer or a session, not one event.
_MAX_ROWS_PER_EVENT = 4
# Records of one event are mostly written within this many rows of each other.
_NEAR = 3
# The `key_evidence` of a key that seldom repeats, and then far apart.
SELDOM_REPEATS = 0.6
_TIME_OF_DAY = re.compile(r"\d\d?:\d\d")


@per_table
def runs_of(table: Table, key: str, having: str) -> list[list[int]]:
    """For each value of a key, its rows that have another field, if they are several.

    Without a key, all the rows that have the field are one run.
    """
    wanted = table.filled(having)
    if not key:
        return [list(wanted)] if wanted else []
    runs = []
    for numbers in _repeats(table, key):
        run = [number for number in numbers if number in wanted]
        if len(run) > 1:
            runs.append(run)
    return runs


@per_table
def _repeats(table: Table, key: str) -> list[Sequence[int]]:
    return [run for run in table.cells_by_value(key).values() if len(run) > 1]


@per_table
def pairs_of(table: Table, key: str, having: str) -> list[tuple[int, int]]:
    """Each row with the one before it that has the same key, in the order of the later."""
    return sorted(neighbours(runs_of(table, key, having)), key=itemgetter(1))


def differing_pairs(table: Table, key: str, field: str) -> list[tuple[int, int]]:
    """Those of `pairs_of` whose rows have different values in the field."""
    values = table.filled(field)
    return [(a, b) for a, b in pairs_of(table, key, field) if values[a] != values[b]]


def neighbours(runs: Iterable[Iterable[int]]) -> Iterator[tuple[int, int]]:
    """Each row with the next of its run."""
    for run in runs:
        yield from pairwise(run)


def keep_one_of_each(runs: Iterable[Sequence[int]], end: int, table: Table) -> Table:
    """The table with only the FIRST or the LAST row of each run."""
    dropped: set[int] = set()
    for run in runs:
        dropped |= set(run) - {run[end]}
    return table.without(dropped)


def keep_one(key: str, having: str, end: int, table: Table) -> Table:
    """The table with only the FIRST or the LAST row of each key."""
    return keep_one_of_each(runs_of(table, key, having), end, table)


def count_apart(runs: Iterable[Sequence[int]], count: Count, table: Table) -> object:
    """The rule's sum over parts of the table, of which none has two rows of one run."""
    depth: dict[int, int] = {}
    for run in runs:
        depth |= {number: place for place, number in enumerate(run)}
    layers: dict[int, list[int]] = {}
    for number in table.rows:
        layers.setdefault(depth.get(number, 0), []).append(number)
    return combined(count(table.only(layer)) for layer in layers.values())


def count_every_row(key: str, having: str, count: Count, table: Table) -> object:
    return count_apart(runs_of(table, key, having), count, table)


def _measures(table: Table, path: str, numbers: Iterable[int]) -> dict[Hashable, float]:
    """What a rule may make of a field in some rows: the count of each value, or else the sum."""
    amounts, values = table.numbers(path), table.filled(path)
    if not amounts or table.shape.fields[path].values:
        return dict(Counter(values[number] for number in numbers if number in values))
    return {"sum": round(sum(amounts.get(number, 0) for number in numbers), 6)}


def compared(table: Table, path: str, one: Iterable[int], other: Iterable[int]) -> Tallies:
    """The measures of a field in two choices of rows, side by side."""
    ours, theirs = _measures(table, path, one), _measures(table, path, other)
    return {(path, name): (ours.get(name, 0), theirs.get(name, 0)) for name in ours | theirs}


@per_table
def key_evidence(table: Table, key: str) -> float:
    """How much the rows that share a key look like records of one event."""
    runs, pairs = table.cells_by_value(key).values(), pairs_of(table, key, key)
    if not pairs:
        return 0
    if is_prose(table, key) or _TIME_OF_DAY.match(str(next(iter(table.filled(key).values())))):
        return 0.1
    are_near = median(later - earlier for earlier, later in pairs) <= _NEAR
    if len(pairs) > (_MAX_ROWS_PER_EVENT - 1) * len(runs):
        return 0.4 if are_near else 0.2
    if are_near:
        return 0.9
    is_mostly_single = sum(len(run) == 1 for run in runs) >= 0.75 * len(runs)
    # Among thousands of ids, a few meet by chance.
    is_beyond_chance = len(pairs) >= 0.02 * len(runs)
    return SELDOM_REPEATS if is_mostly_single and is_beyond_chance else 0.3
