"""The values of a field while they are few, each with the company that it keeps."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import compress, count, filterfalse
from typing import Any

from fixturesmith._infer.company import Company
from fixturesmith._infer.places import Locate

MOST_VALUES = {str: 256, int: 32, bool: 2}
_LONGEST_VALUE = 120
_MOST_REMEMBERED = 1 << 13


class ValueSet:
    """The values of one type. Once they are too many it stays empty."""

    def __init__(self, kind: type) -> None:
        self.kind = kind
        self.overflowed = False
        self.counts: Counter[Any] = Counter()
        self.companies: dict[Any, Company] = {}
        # (value, signature) pairs that have nothing more to teach. Only a cache.
        self._spent: set[tuple[Any, int]] = set()

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_spent": set()}

    def add(self, counts: Counter[Any]) -> list[Any]:
        """Count a column. Return the values that are new."""
        new = [value for value in counts if value not in self.counts]
        self.counts.update(counts)
        too_long = self.kind is str and max(map(len, new), default=0) > _LONGEST_VALUE
        if too_long or len(self.counts) > MOST_VALUES[self.kind]:
            self._overflow()
            return []
        self.companies |= {value: Company() for value in new}
        return new

    def _overflow(self) -> None:
        self.overflowed = True
        self.counts, self.companies, self._spent = Counter(), {}, set()

    def meet(self, values: Sequence[Any], signatures: Sequence[int], locate: Locate) -> None:
        if len(self._spent) > _MOST_REMEMBERED:
            self._spent.clear()
        fresh = set(filterfalse(self._spent.__contains__, zip(values, signatures, strict=True)))
        companies = self.companies
        telling = {(v, sign) for v, sign in fresh if companies[v].can_learn(sign, sign)}
        self._spent |= fresh - telling
        if telling:
            pairs = zip(values, signatures, strict=True)
            for index in compress(count(), map(telling.__contains__, pairs)):
                company, signature = companies[values[index]], signatures[index]
                if company.can_learn(signature, signature):
                    company.add(locate(index), signature)

    def absorb(self, later: "ValueSet", rows: int, translate: Callable[[int], int]) -> None:
        if self.overflowed or later.overflowed:
            self._overflow()
            return
        self.add(later.counts)
        for value, company in later.companies.items() if not self.overflowed else ():
            self.companies[value].absorb(company, rows, translate)

    def first_row(self, value: Any) -> int:
        return self.companies[value].evidence[0][0].row
