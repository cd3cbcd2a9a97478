"""`sum`: a total is the sum of up to four fields, or of a field over the items of an array."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import islice
from math import sqrt
from typing import Self

from fixturesmith._core import paths
from fixturesmith._fields.field import Field
from fixturesmith._invariants.entries import Entry, Number
from fixturesmith._invariants.on_values import Memory, Repair, ValueMaker
from fixturesmith._invariants.relation import Relation
from fixturesmith._invariants.relations.formula import Formula, probes, signed_terms
from fixturesmith._invariants.table import EntryColumn, EntryTable

# The columns of a sum, by their places in a list, each with its sign. They add up to zero.
_Signed = tuple[tuple[int, int], ...]

# Sums are looked for among this many neighbouring columns at a time.
_WINDOW = 16
# Past so many in one window, the rest are combinations of the shortest.
_MAX_SUMS = 2 * _WINDOW
# Unrelated weights, one for each entry of a fingerprint.
_WEIGHTS = [sqrt(prime) for prime in (2, 3, 5, 7, 11, 13)]


class Sum(Formula):
    """The members are the total and its terms, and `factors` has the sign of each term.

    With `blank_is_zero`, a term that is not there counts as zero.
    """

    KIND = "sum"
    MEMBERS = (2, 5)

    @classmethod
    def candidates(cls, table: EntryTable) -> Iterator[Self]:
        own = [each for each in table.columns if each.is_quantity and table.is_own(each)]
        for entry, filled, new in probes(table, own):
            columns = [*filled, *_item_columns(table, entry)]
            columns.sort(key=lambda column: table.sample.order[column.path])
            table.sample.is_capped |= len(columns) > _WINDOW
            for start in range(0, max(1, len(columns) - _WINDOW // 2), _WINDOW // 2):
                window = columns[start : start + _WINDOW]
                if new.isdisjoint(window) or not table.sample.spend(len(window) ** 3 // 8):
                    continue
                for signed in _zero_sums(table, entry, window):
                    yield from cls._forms(table, [(window[at], sign) for at, sign in signed])

    @classmethod
    def _forms(cls, table: EntryTable, signed: list[tuple[EntryColumn, int]]) -> Iterator[Self]:
        """Columns that add up to zero, as a total and its terms."""
        signs = [sign for _, sign in signed]
        totals = [each for each in signed if table.is_own(each[0])]
        if not totals or len(totals) == len(signed) == 2:
            return  # that is `equal`
        # The total is the one alone on its side, or else the last.
        total, own_sign = min(reversed(totals), key=lambda each: signs.count(each[1]))
        terms = [(column.path, -sign * own_sign) for column, sign in signed if column is not total]
        terms.sort(key=lambda term: -term[1])
        names, factors = zip(*terms, strict=True)
        may_be_blank = any(len(each.entries) < len(total.entries) for each, _ in totals)
        for blank_is_zero in (True, False) if may_be_blank else (False,):
            for places in (None, total.places):
                details = {"factors": factors, "places": places, "blank_is_zero": blank_is_zero}
                yield cls.between(table, total.path, *names, per=None, **details)

    @cached_property
    def scope(self) -> str:
        return paths.scope(self.paths[0])

    @cached_property
    def needs(self) -> tuple[str, ...]:
        own = tuple(path for path in self.paths if paths.scope(path) == self.scope)
        return own[:1] if self.blank_is_zero else own

    def operand(self, entry: Entry, path: str) -> Number | None:
        return _summed(entry, path)

    def result(self, entry: Entry, memory: Memory) -> Number | None:
        total: Number = 0
        for path, factor in zip(self.paths[1:], self.factors, strict=True):
            term = _summed(entry, path)
            if term is None and not self.blank_is_zero:
                return None
            total += int(factor) * (term or 0)
        return total

    def result_in_floats(self, entry: Entry, memory: Memory) -> float:
        total = 0.0
        for path, factor in zip(self.paths[1:], self.factors, strict=True):
            scope = paths.scope(path)
            holders = [entry] if scope == self.scope else entry.at(scope)
            for holder in holders:
                total += factor * float(holder.number(path) or 0)
        return total

    def follows_from(self, others: Sequence[Relation], fields: Mapping[str, Field]) -> bool:
        """Whether it is a combination of the other sums, by Gaussian elimination."""
        equations = [other._equation() for other in others if isinstance(other, Sum)]
        own = self._equation()
        while equations and own:
            if equation := equations.pop():
                equations = [_eliminated(each, equation) for each in equations]
                own = _eliminated(own, equation)
        return not own

    def _equation(self) -> dict[str, Fraction]:
        return dict(zip(self.paths, map(Fraction, (-1, *self.factors)), strict=True))

    def bounds(self, fields: Mapping[str, Field]) -> Iterator[tuple[str, str]]:
        total, *terms = self.paths
        if min(self.factors) > 0:
            for term in terms:
                rest = [path for path in terms if path != term or paths.scope(path) != self.scope]
                if all(fields[path].is_at_least(0) for path in rest):
                    yield term, total

    def sentence(self) -> str:
        total, *terms = self.paths
        names = [path if paths.scope(path) == self.scope else f"sum({path})" for path in terms]
        return f"{total} is {signed_terms(names, self.factors).removeprefix('+ ')}"

    def repairs(self, entry: Entry, memory: Memory, make: ValueMaker) -> Iterator[Repair]:
        total, expected = self.paths[0], self.result(entry, memory) or 0
        yield total, make.written(entry, total, self.rounded_result(entry, memory), in_full=True)
        shortfall = (entry.number(total) or 0) - expected
        for path, factor in reversed(list(zip(self.paths[1:], self.factors, strict=True))):
            holder = entry.last_with(path)
            if holder and (term := holder.number(path)) is not None:
                yield path, make.written(holder, path, term + int(factor) * shortfall)
        # No one term can make up the difference, so one goes as far as it can and another follows.
        for path, factor in zip(self.paths[1:], self.factors, strict=True):
            field = entry.fields[path]
            yield path, field.maximum if factor * float(shortfall) > 0 else field.minimum


def _summed(entry: Entry, path: str) -> Number | None:
    """A field's number; for a field of items, the sum over the row's items."""
    scope = paths.scope(path)
    if scope == entry.scope:
        return entry.number(path)
    if scope not in entry.items:
        return None
    return sum(item.number(path) or 0 for item in entry.items[scope])


def _item_columns(table: EntryTable, entry: Entry) -> Iterator[EntryColumn]:
    """The quantities of a row's items, which the row may have a total of."""
    if table.scope != paths.ROOT:
        return
    for scope in entry.items:
        items = table.sample.tables[scope]
        for column in items.columns:
            if column.is_quantity and items.is_own(column) and _summed(entry, column.path):
                yield column


def _zero_sums(table: EntryTable, probe: Entry, columns: Sequence[EntryColumn]) -> list[_Signed]:
    """The sets of two to five columns that, with some signs, add up to about zero.

    A column's fingerprint is a weighted sum over a few entries. A sum that holds in each entry
    holds for the fingerprints, where halves of it can be matched by bisection.
    """
    own = [column.path for column in columns if table.is_own(column)]
    if not own or len(columns) < 2:
        return []
    entries = [probe, *islice(table.having(*own), len(_WEIGHTS) - 1)]
    fingerprints = []
    for column in columns:
        numbers = [float(_summed(entry, column.path) or 0) for entry in entries]
        fingerprints.append(sum(w * n for w, n in zip(_WEIGHTS, numbers, strict=False)))
    decimals = [column.places for column in columns if column.places]
    rounding = sum(_WEIGHTS) * 10.0 ** -min(decimals) if decimals else 0

    def extended(subsets: Sequence[tuple[float, _Signed]]) -> list[tuple[float, _Signed]]:
        """Each subset with one later column more."""
        longer = []
        for total, signed in subsets:
            for at in range(signed[-1][0] + 1 if signed else 0, len(columns)):
                longer.append((total + fingerprints[at], (*signed, (at, 1))))
                longer.append((total - fingerprints[at], (*signed, (at, -1))))
        return longer

    singles = extended([(0, ())])
    pairs = extended(singles)
    tails = sorted([*singles, *pairs])
    tail_sums = [total for total, _ in tails]
    # Turning every sign gives the same sum, so a head starts with a plus.
    heads = singles[::2]
    found: dict[_Signed, None] = {}
    for size in (1, 2, 3):
        if size > 1:
            if sum(len(each) <= size + 1 for each in found) >= _MAX_SUMS:
                break  # no sum with a head this long is shorter than these
            heads = extended(heads)
        for total, head in heads:
            slack = rounding + abs(total) * 1e-11
            start = bisect_left(tail_sums, -total - slack)
            for _, tail in tails[start : bisect_right(tail_sums, slack - total, start)]:
                if head[-1][0] < tail[0][0]:
                    found[head + tail] = None
    return sorted(found, key=len)[:_MAX_SUMS]


def _eliminated(equation: dict[str, Fraction], other: dict[str, Fraction]) -> dict[str, Fraction]:
    """`equation` less as much of `other` as takes the first field of `other` out of it."""
    pivot = next(iter(other))
    if pivot not in equation:
        return equation
    times = equation[pivot] / other[pivot]
    left = {path: equation.get(path, 0) - times * other.get(path, 0) for path in equation | other}
    return {path: factor for path, factor in left.items() if factor}
