"""Rows that are alike in all but an id, a time or a balance: duplicates, or two real events."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Self

from fixturesmith._core.words import listed
from fixturesmith._fields.meaning import is_named_like_a_key
from fixturesmith._traits.reading import Count, Reading, RuleProbe, edited
from fixturesmith._traits.roles import Roles
from fixturesmith._traits.runs import FIRST, count_apart, keep_one_of_each, neighbours
from fixturesmith._traits.table import Table, per_table
from fixturesmith._traits.trait import ALL_KINDS, Group, Trait

# Of twins that lie far apart, fewer than this are chance, and more mean that rows say little.
_MIN_SHARE, _MAX_SHARE = 0.05, 0.45
_NEAR = 5


@per_table
def _runs(table: Table, anchor: str, alike: tuple[str, ...]) -> list[list[int]]:
    """The sets of rows that have the anchor and agree in it and in the other fields."""
    columns = [table.filled(path) for path in alike]
    runs: dict[Hashable, list[int]] = {}
    for value, numbers in table.cells_by_value(anchor).items():
        if len(numbers) == 1:
            continue
        for number in numbers:
            signature = value, *(column.get(number) for column in columns)
            runs.setdefault(signature, []).append(number)
    return [run for run in runs.values() if len(run) > 1]


def _is_a_balance(table: Table, path: str) -> bool:
    """A number that never repeats may also be a serial one, but that has no fraction."""
    return any(number != int(number) for number in table.numbers(path).values())


class Twins(Trait):
    """Two rows that agree in nearly every field.

    Sides: the `detail` fields in which the rows differ, then those in which they agree. The first
    of the latter is the anchor: a varied field without which rows are no twins.
    """

    kind = "twins"
    limit = 3
    per_kind = ALL_KINDS

    @classmethod
    def propose(cls, table: Table, roles: Roles) -> Iterator[Self]:
        fields = [*roles.row_amounts, *roles.keys, *roles.row_categories, *roles.times]
        fields = [path for path in dict.fromkeys(fields) if table.filled(path)]
        variety = {p: len(table.cells_by_value(p)) / len(table.filled(p)) for p in fields}
        incidental = {*roles.times, *(key for key in roles.keys if variety[key] > 0.99)}
        # An amount that never repeats, beside one that does, is a balance.
        balances = [path for path in roles.row_amounts if variety.get(path, 0) > 0.97][-1:]
        for ignored in (incidental, incidental.union(balances)):
            alike = [path for path in fields if path not in ignored]
            anchors = [path for path in alike if not table.shape.fields[path].values]
            if anchors:
                yield from cls._by_difference(table, fields, anchors[0], tuple(alike))

    @classmethod
    def _by_difference(
        cls, table: Table, fields: Sequence[str], anchor: str, alike: tuple[str, ...]
    ) -> Iterator[Self]:
        """One trait for each set of fields in which twins differ."""
        pairs = neighbours(_runs(table, anchor, alike))
        rows = len(table.filled(anchor))
        columns = {path: table.filled(path) for path in fields if path not in alike}
        counts: Counter[tuple[str, ...]] = Counter()
        near: Counter[tuple[str, ...]] = Counter()
        for a, b in pairs:
            differing = tuple(p for p, column in columns.items() if column.get(a) != column.get(b))
            counts[differing] += 1
            near[differing] += b - a <= _NEAR
        for differing, count in counts.most_common(cls.limit):
            agrees_in_time = any(
                table.shape.fields[path].is_time for path in columns if path not in differing
            )
            if agrees_in_time or not differing or near[differing] >= max(2, 0.5 * count):
                evidence = 1.0
            elif max(3, _MIN_SHARE * rows) <= count <= _MAX_SHARE * rows:
                evidence = 0.3
            else:
                continue
            agreeing = [anchor, *(p for p in fields if p != anchor and p not in differing)]
            yield cls.of(*differing, *agreeing, evidence=evidence, detail=len(differing))

    @property
    def _differing(self) -> tuple[str, ...]:
        return self.paths[: self.detail]

    def _runs(self, table: Table) -> list[list[int]]:
        return _runs(table, self.paths[self.detail], self.paths[self.detail + 1 :])

    def groups(self, table: Table) -> Iterable[Group]:
        columns = [table.filled(path) for path in self._differing]
        anchor = table.filled(self.paths[self.detail])
        found = []
        for a, b in neighbours(self._runs(table)):
            # Twins with an amount of zero add up alike, whether or not one is dropped.
            if anchor[a] and all(column.get(a) != column.get(b) for column in columns):
                found.append((a, b))
        return sorted(found, key=lambda pair: (pair[1] - pair[0] > _NEAR, pair[1]))

    def sentence(self) -> str:
        if not self.detail:
            return "two rows are alike"
        return f"two rows are alike in all but {listed(self._differing, 3)}"

    def readings(self, table: Table, rule: RuleProbe) -> Iterator[Reading]:
        subject = ",".join(self._differing) or "rows"
        # A balance that moves with each of them shows that both happened.
        has_balance = any(_is_a_balance(table, path) for path in self._differing)
        weight = 0.35 if has_balance or self._are_as_far_apart_as_any(table) else self.evidence
        question = "Is the second a duplicate that should not count?"
        if any(table.shape.fields[path].is_time for path in self._differing):
            recount = edited(self._drop_near_twins)
            yield Reading("drop-near-twins", subject, question, 0.8 * weight, recount)
            question = "Is the second a duplicate that should not count, even if it is much later?"
        recount = edited(self._drop_twins)
        yield Reading("drop-twins", subject, question, 0.79 * weight, recount)
        # A rule that merges other rows too is a distinct count, and twins are nothing special.
        if rule.is_additive and rule.adds_up_after(self._drop_twins):
            question = "Your rule takes them for one. Should both count?"
            likelihood = 0.7 if self.detail else 0.5
            if any(map(is_named_like_a_key, set(self.paths[self.detail :]) & set(rule.reads))):
                likelihood *= 0.45  # they share the id that the rule goes by
            yield Reading("keep-twins", subject, question, likelihood, self._count_both)

    def _are_as_far_apart_as_any(self, table: Table) -> bool:
        """A row that is sent twice follows the first far sooner than the next event does."""
        for path in self._differing:
            if table.shape.fields[path].format == "timestamp" and (times := table.seconds(path)):
                pairs = [(a, b) for a, b in self.groups(table) if a in times and b in times]
                usual = (max(times.values()) - min(times.values())) / len(times)
                soon = sum(abs(times[b] - times[a]) < usual / 2 for a, b in pairs)
                return soon < len(pairs) / 4
        return False

    def _drop_twins(self, table: Table) -> Table:
        return keep_one_of_each(self._runs(table), FIRST, table)

    def _drop_near_twins(self, table: Table) -> Table:
        pairs = neighbours(self._runs(table))
        return table.without(b for a, b in pairs if b - a <= _NEAR)

    def _count_both(self, count: Count, table: Table) -> object:
        return count_apart(self._runs(table), count, table)
