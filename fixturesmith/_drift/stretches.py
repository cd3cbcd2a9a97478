"""The suspiciously perfect stretch: a field or value that the newest rows no longer have."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import exp, lgamma
from operator import sub

from fixturesmith._drift.columns import Columns, Sign
from fixturesmith._shape.model import Shape

# The chance of any alarm on an unchanged source. It is shared among all the signs tested.
FALSE_ALARMS = 0.005


@dataclass(frozen=True)
class Trace:
    """The rows, by number, in which a sign appears."""

    first: int
    last: int
    count: int
    # How many gaps lie between them, and the length of the longest.
    gaps: int
    longest_gap: int

    @classmethod
    def of(cls, rows: Sequence[int]) -> "Trace":
        """`rows` are in order. One whose array shows the sign twice is there twice."""
        steps = list(map(sub, rows[1:], rows))
        count = len(rows) - steps.count(0)
        gaps = count - 1 - steps.count(1)
        return cls(rows[0], rows[-1], count, gaps, max(steps) - 1 if gaps else 0)

    def moved(self, offset: int) -> "Trace":
        return replace(self, first=self.first + offset, last=self.last + offset)

    def followed_by(self, later: "Trace") -> "Trace":
        between = later.first - self.last - 1
        gaps = self.gaps + bool(between) + later.gaps
        longest = max(self.longest_gap, between, later.longest_gap)
        return Trace(self.first, later.last, self.count + later.count, gaps, longest)


@dataclass(frozen=True)
class History:
    """How a sign behaved before the stretch."""

    rows: int
    count: int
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
    # The newest row that has the sign, if any does.
    newest_row: int | None
    # Other signs that come only with it, and so stopped too.
    followers: list[Sign] = field(default_factory=list)


def find_stretches(shape: Shape, rows: int, traces: Mapping[Sign, Trace]) -> list[Stretch]:
    """The stretches too long for chance, other than those that the shape's own rows ended in."""
    usual = usual_counts(shape)
    level = FALSE_ALARMS / max(len(usual), 1)
    stretches = []
    for sign, count in usual.items():
        stretch = _stretch(shape, sign, count, rows, traces.get(sign))
        history, before = stretch.history, _length_in_shape(shape, stretch, rows)
        is_old = before > history.longest_gap and history.plain_chance(before) < level
        if history.chance_of_gap(stretch.length) < level and not is_old:
            stretches.append(stretch)
    return list(_leaders(shape, stretches))


def fields_needing_history(shape: Shape, rows: int, newest: Mapping[Sign, Trace]) -> set[str]:
    """The fields with a sign that can't be judged by its trace in the newest rows alone."""
    needing = set()
    for sign, count in usual_counts(shape).items():
        stretch = _stretch(shape, sign, count, rows, newest.get(sign))
        has_happened_before = stretch.length <= stretch.history.longest_gap
        is_settled = has_happened_before or _is_rotated(shape, rows, stretch.length)
        if sign not in newest or not is_settled:
            needing.add(sign.path)
    return needing


def usual_counts(shape: Shape) -> dict[Sign, int]:
    """The signs that some rows have. One that all have is an invariant, judged elsewhere."""
    counts: dict[Sign, int] = {}
    for path, each in shape.fields.items():
        counts |= {Sign(path): each.present - each.null, Sign(path, (None,)): each.null}
        if not each.masked and (each.tag or len(each.values) > 1):
            # In an array, values outnumber the rows that have them.
            scale = each.present / each.count
            counts |= {Sign(path, (value,)): round(n * scale) for value, n in each.values}
    return {sign: count for sign, count in counts.items() if 0 < count < shape.rows}


def is_newest_first(shape: Shape) -> bool:
    clock = shape.fields.get(shape.clock or "")
    if clock and (clock.first_day or "") > (clock.last_day or ""):
        return True
    return any(
        each.kind == "descending" and not each.weak and each.conditions[0].path == shape.clock
        for each in shape.invariants
    )


def _stretch(shape: Shape, sign: Sign, usual: int, rows: int, trace: Trace | None) -> Stretch:
    history = History.scattered(shape.rows, usual)
    if trace is None:
        return Stretch(sign, rows, history, None)
    if is_newest_first(shape):
        length, newest_row = trace.first - 1, trace.first
    else:
        length, newest_row = rows - trace.last, trace.last
    if not _is_rotated(shape, rows, length):
        # The rows before its oldest don't count, since the sign may not have existed then.
        history = History(trace.last - trace.first + 1, trace.count, trace.gaps, trace.longest_gap)
    return Stretch(sign, length, history, newest_row)


def _is_rotated(shape: Shape, rows: int, stretch_length: int) -> bool:
    """Whether the ledger has too little history of its own, so that the shape's is used."""
    return rows < shape.rows and rows - stretch_length < shape.rows / 2


def _length_in_shape(shape: Shape, stretch: Stretch, rows: int) -> int:
    """How long the stretch was in the rows that the shape was made from."""
    own = shape.fields[stretch.sign.path]
    of_field = own.first_row - 1 if is_newest_first(shape) else shape.rows - own.last_row
    has_grown = rows >= shape.rows and stretch.length < rows
    return max(of_field, stretch.length - (rows - shape.rows) if has_grown else 0)


def _leaders(shape: Shape, stretches: list[Stretch]) -> Iterator[Stretch]:
    """The stretches to report. A sign that the examples have only beside another follows it."""
    if not stretches:
        return
    examples = Columns(shape)
    for number, example in enumerate(shape.examples):
        examples.add(example, number)
    shown_by = examples.signs()

    def rank(each: Stretch) -> tuple[int, int, bool]:
        return each.length, -each.history.count, not shape.fields[each.sign.path].tag

    waiting = sorted(stretches, key=rank)
    while waiting:
        leader, *others = waiting
        rows = set(shown_by.get(leader.sign, ()))
        leader.followers = [o.sign for o in others if rows.issuperset(shown_by.get(o.sign, ()))]
        waiting = [each for each in others if each.sign not in leader.followers]
        yield leader
