"""The suspiciously perfect stretch: a field or value that the newest rows no longer have."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import exp, lgamma
from typing import NamedTuple

from fixturesmith._drift.survey import Sign, Survey, Trace, signs_of
from fixturesmith._shape.model import Shape

# The chance of any alarm on an unchanged source. It is shared among all the signs tested.
FALSE_ALARMS = 0.005


class History(NamedTuple):
    """How a sign behaved before the stretch."""

    rows: int
    count: int  # type: ignore[assignment]
    gaps: float
    longest_gap: int = 0

    @classmethod
    def scattered(cls, rows: int, count: int) -> "History":
        """What to expect if only the totals are known."""
        return cls(rows, count, count * (1 - count / rows))

    @property
    def rate(self) -> float:
        return self.count / self.rows

    def plain_chance(self, length: int) -> float:
        """The chance of so long a gap at the usual rate, with rows independent."""
        return (1 - self.rate) ** length

    def chance_of_gap(self, length: int) -> float:
        """The chance of so long a gap, judging by how readily earlier gaps ended.

        Going by gaps rather than by the plain rate allows for signs that come in bursts, and the
        beta distribution allows for a short history.
        """
        if length <= self.longest_gap:
            return 1
        ended, went_on = self.gaps + 1, self.rows - self.count - self.gaps + 1
        steps = length - 1
        return exp(
            lgamma(went_on + steps)
            - lgamma(went_on)
            + lgamma(went_on + ended)
            - lgamma(went_on + ended + steps)
        )


@dataclass
class Stretch:
    sign: Sign
    length: int
    history: History
    # The file and line of the newest row that has it, if any does.
    place: tuple[int, int] | None
    # Whether it had already stopped when the shape was made.
    is_known: bool
    # Other signs that come only with it, and so stopped too.
    followers: list[Sign]


def find_stretches(shape: Shape, found: Survey) -> tuple[list[Stretch], int]:
    """The stretches too long for chance, and how many signs were tested."""
    usual = dict(_usual_counts(shape))
    level = FALSE_ALARMS / max(len(usual), 1)
    stretches = []
    for sign, count in usual.items():
        trace = found.traces.get(sign)
        length, history, place = _measure(shape, found.rows, count, trace)
        if history.chance_of_gap(length) < level:
            earlier = _length_in_shape(shape, sign, found.rows, length)
            is_known = earlier > history.longest_gap and history.plain_chance(earlier) < level
            stretches.append(Stretch(sign, length, history, place, is_known, []))
    return _grouped(shape, stretches), len(usual)


def _usual_counts(shape: Shape) -> Iterator[tuple[Sign, int]]:
    """The signs that some rows have. One that all have is an invariant, judged elsewhere."""
    for path, field in shape.fields.items():
        counts = {Sign(path): field.present - field.null, Sign(path, (None,)): field.null}
        if not field.masked and (field.tag or len(field.values) > 1):
            # In an array, values outnumber the rows that have them.
            scale = field.present / field.count
            counts |= {Sign(path, (value,)): round(n * scale) for value, n in field.values}
        yield from ((sign, count) for sign, count in counts.items() if 0 < count < shape.rows)


def is_newest_first(shape: Shape) -> bool:
    clock = shape.fields.get(shape.clock or "")
    return bool(clock and (clock.first_day or "") > (clock.last_day or "")) or any(
        each.kind == "descending" and not each.weak and each.conditions[0].path == shape.clock
        for each in shape.invariants
    )


def _measure(
    shape: Shape, rows: int, usual: int, trace: Trace | None
) -> tuple[int, History, tuple[int, int] | None]:
    if trace is None:
        return rows, History.scattered(shape.rows, usual), None
    if is_newest_first(shape):
        length, lead, place = trace.first - 1, rows - trace.last, trace.first_place
    else:
        length, lead, place = rows - trace.last, trace.first - 1, trace.last_place
    if rows < shape.rows and rows - length < shape.rows / 2:
        # A rotated ledger has little history of its own.
        return length, History.scattered(shape.rows, usual), place
    # Before its first row, the sign may not have existed.
    history = History(rows - length - lead, trace.count, trace.gaps, trace.longest_gap)
    return length, history, place


def _length_in_shape(shape: Shape, sign: Sign, rows: int, length: int) -> int:
    """How long the stretch was in the rows that the shape was made from."""
    field = shape.fields[sign.path]
    of_field = field.first_row - 1 if is_newest_first(shape) else shape.rows - field.last_row
    has_grown = rows >= shape.rows and length < rows
    return max(of_field, length - (rows - shape.rows) if has_grown else 0)


def _grouped(shape: Shape, stretches: list[Stretch]) -> list[Stretch]:
    examples = [signs_of(shape, example) for example in shape.examples] if stretches else []
    leaders: list[Stretch] = []

    def rank(each: Stretch) -> tuple[int, int, bool]:
        return each.length, -each.history.count, not shape.fields[each.sign.path].tag

    for stretch in sorted(stretches, key=rank):
        holders = [signs for signs in examples if stretch.sign in signs]
        for leader in leaders:
            if leader.is_known == stretch.is_known and all(leader.sign in each for each in holders):
                leader.followers.append(stretch.sign)
                break
        else:
            leaders.append(stretch)
    return leaders
