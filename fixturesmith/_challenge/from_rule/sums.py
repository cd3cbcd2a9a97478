"""A rule that adds rows up, but merges some of them or rounds each one."""

from collections.abc import Iterator, Sequence
from functools import partial

from fixturesmith._challenge.probe import Probe
from fixturesmith._challenge.values import is_number
from fixturesmith._rules.rule import OBJECTS, ROWS
from fixturesmith._traits.reading import Count, Reading, combined
from fixturesmith._traits.table import Table

EACH_ALONE = "each-alone"
# On amounts that are so many times larger, what a rule rounds away no longer shows.
_SCALE = 10**6
_PLACES = 4
# Rounding changes a total by less than this share. More is a threshold or a rate.
_MAX_ROUNDED_AWAY = 0.1


def sum_readings(probe: Probe, table: Table) -> Iterator[Reading]:
    if not probe.is_additive:
        return
    # It takes a call for each row, and any other form of rule is slow to call.
    if probe.rule.takes in (ROWS, OBJECTS):
        question = "Your rule counts these rows otherwise together than apart. Should each count?"
        yield Reading(EACH_ALONE, "rows", question, 0.34, _each_alone)
    amounts = [path for path in probe.reads if table.numbers(path)]
    if amounts and _rounds_each(probe, amounts):
        question = "Your rule rounds each row's amount before it adds them. Should it add first?"
        yield Reading("unrounded", amounts[0], question, 0.6, partial(_unrounded, amounts))


def _each_alone(count: Count, table: Table) -> object:
    """This finds a rule that merges rows by fields that no trait foresaw."""
    return combined(count(table.only([number])) for number in table.rows)


def _count_scaled(amounts: Sequence[str], factor: int, count: Count, table: Table) -> float:
    for path in amounts:
        larger = {cell: round(n * factor, 6) for cell, n in table.numbers(path).items()}
        table = table.with_numbers(path, larger)
    return float(count(table))


def _unrounded(amounts: Sequence[str], count: Count, table: Table) -> float:
    return round(_count_scaled(amounts, _SCALE, count, table) / _SCALE, _PLACES)


def _rounds_each(probe: Probe, amounts: Sequence[str]) -> bool:
    own = probe.answer(probe.table).snapshot
    if not is_number(own):
        return False
    try:
        exact = _unrounded(amounts, probe.count, probe.table)
        # A fixed charge for each row would be scaled away too.
        if _count_scaled(amounts, 0, probe.count, probe.table):
            return False
    except (ArithmeticError, TypeError, ValueError):
        return False
    # Rounding only the total loses less than one of its last digit.
    places = len(f"{own:f}".rstrip("0").partition(".")[2])
    last_digit = 10.0 ** -min(places, _PLACES)
    return last_digit <= abs(exact - float(own)) <= _MAX_ROUNDED_AWAY * abs(exact)
