"""`product`: one field is two others multiplied, as a line's total is its price times its count."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Self

from fixturesmith._fields.field import Field
from fixturesmith._invariants.entries import Entry, Number
from fixturesmith._invariants.on_values import Memory, Repair, ValueMaker
from fixturesmith._invariants.relation import Relation
from fixturesmith._invariants.relations.formula import Formula, probes
from fixturesmith._invariants.table import EntryTable

_PERCENT, _CENTS = 0.01, 100
# With more columns than this, a pair that an earlier probe had is not tried again.
_FEW_COLUMNS = 16


class Product(Formula):
    """The members are the result and its two operands.

    `factors` is (-1,) if the sign is turned, as for a purchase; (0.01,) for a percentage; and
    (100,) for a result in cents.
    """

    KIND = "product"
    MEMBERS = (3, 3)

    @classmethod
    def candidates(cls, table: EntryTable) -> Iterator[Self]:
        quantities = [column for column in table.columns if column.is_quantity]
        for entry, columns, new in probes(table, quantities):
            numbers = {column: float(entry.number(column.path) or 0) for column in columns}
            by_size = sorted(columns, key=lambda column: abs(numbers[column]))
            sizes = [abs(numbers[column]) for column in by_size]
            for first, second in table.pairs(columns):
                if first not in new and second not in new and len(columns) > _FEW_COLUMNS:
                    continue
                for scale in (1, _PERCENT, _CENTS):
                    result = numbers[first] * numbers[second] * scale
                    slack = 1 + abs(result) * 1e-9
                    start = bisect_left(sizes, abs(result) - slack)
                    for column in by_size[start : bisect_right(sizes, abs(result) + slack)]:
                        factor = scale if result * numbers[column] > 0 else -scale
                        factors = () if factor == 1 else (factor,)
                        names = column.path, first.path, second.path
                        if len(set(names)) < 3:
                            continue
                        for places in (None, column.places):
                            yield cls.between(table, *names, factors=factors, places=places)

    def _scaled(self, number: Number) -> Number:
        return number * Decimal(str(self.factor)) if self.factors else number

    def result(self, entry: Entry, memory: Memory) -> Number | None:
        first, second = map(entry.number, self.paths[1:])
        return None if first is None or second is None else self._scaled(first * second)

    def result_in_floats(self, entry: Entry, memory: Memory) -> float:
        first, second = (float(entry.number(path) or 0) for path in self.paths[1:])
        if abs(self.factor) == _PERCENT:
            return first * second / (1 / self.factor)
        return first * second * self.factor

    def chance(self, tested: Sequence[Entry], table: EntryTable) -> float:
        # Times zero or one, any field gives a product.
        for path in self.paths[1:]:
            if all(entry.number(path) in (0, 1) for entry in tested):
                return 1
        return super().chance(tested, table)

    def follows_from(self, others: Sequence[Relation], fields: Mapping[str, Field]) -> bool:
        return any(isinstance(each, Product) and {*each.paths} == {*self.paths} for each in others)

    def bounds(self, fields: Mapping[str, Field]) -> Iterator[tuple[str, str]]:
        result, first, second = self.paths
        if self.factors:
            return
        for operand, other in ((first, second), (second, first)):
            if fields[operand].is_at_least(0) and fields[other].is_at_least(1):
                yield operand, result

    def sentence(self) -> str:
        result, first, second = self.paths
        minus = "minus " if self.factor < 0 else ""
        scale = {_PERCENT: ", over 100", _CENTS: ", times 100"}.get(abs(self.factor), "")
        return f"{result} is {minus}{first} times {second}{scale}"

    def repairs(self, entry: Entry, memory: Memory, make: ValueMaker) -> Iterator[Repair]:
        result, first, second = self.paths
        yield result, make.written(entry, result, self.rounded_result(entry, memory), in_full=True)
        for operand, other in ((first, second), (second, first)):
            if divisor := self._scaled(entry.number(other) or 0):
                quotient = Decimal(entry.number(result) or 0) / divisor
                yield operand, make.written(entry, operand, quotient)
        # A result that the caller chose may be no multiple of either.
        for operand in (second, first):
            yield operand, make.written(entry, operand, 1)
