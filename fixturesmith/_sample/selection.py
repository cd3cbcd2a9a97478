"""The rows chosen so far, and adding to them until every trait's tallies differ."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice
from math import inf

from fixturesmith._sample.candidates import CandidateRow, Need
from fixturesmith._traits.catalogue import FoundTraits
from fixturesmith._traits.table import Table
from fixturesmith._traits.trait import Group, Trait, count_ties, groups_of

_MAX_ROUNDS = 2
_RESERVED_ROWS = 3
_MAX_DETOURS = 3
# Of the groups that might help a trait: how many are ranked, and how many of the best are tried.
_MAX_RANKED = 150
_MAX_TRIED = 30
_MAX_TABLES_KEPT = 128


class Selection:
    """A growing set of rows. A trait is served by adding rows until none of its tallies tie."""

    def __init__(
        self, found: FoundTraits, pool: Sequence[CandidateRow], rows: Iterable[int]
    ) -> None:
        self.found = found
        self.needs = {row.number: row.outline.shows for row in pool}
        self.times_shown: Counter[Need] = Counter()
        # In the order in which they were added, each with a trait that needs it.
        self.rows: dict[int, Trait | None] = {}
        # Each round tries much the same sets of rows, and a table remembers its tallies.
        self._table_of = lru_cache(_MAX_TABLES_KEPT)(found.table.only)
        # For each trait, the ledger's rows that it was found in, and its tallies there.
        self._sources = found.with_narrowed()
        self._targets = {t: t.ledger_tallies(rows) for t, rows in self._sources.items()}
        self._served = list(self._sources)
        self.add(rows)

    def add(self, numbers: Iterable[int], trait: Trait | None = None) -> None:
        for number in numbers:
            self.rows[number] = trait
            self.times_shown.update(self.needs[number])
        self.table = self._table_of(frozenset(self.rows))

    def _remove(self, number: int) -> None:
        del self.rows[number]
        self.times_shown.subtract(self.needs[number])
        self.table = self._table_of(frozenset(self.rows))

    def without(self, number: int) -> Table:
        """The chosen rows but one."""
        return self._table_of(frozenset(self.rows) - {number})

    def add_if_harmless(self, number: int) -> bool:
        """Add a row, unless that would make tallies tie."""
        larger = self.found.table.only([*self.rows, number])
        is_harmless = not any(self._is_worse(trait, larger) for trait in self._sources)
        if is_harmless:
            self.add([number])
        return is_harmless

    def ties(self, trait: Trait, table: Table | None = None) -> Counter[object]:
        """A trait's tallies that are tied in the chosen rows, or in others."""
        table = self.table if table is None else table
        ties: Counter[object] | None = table.memo.get(("ties", trait))
        if ties is None:
            here = trait.tallies(table.where(trait.when))
            ties = table.memo["ties", trait] = count_ties(here, self._targets[trait])
        return ties

    def _is_worse(self, trait: Trait, table: Table) -> bool:
        ties = self.ties(trait, table)
        return bool(ties) and ties.total() > self.ties(trait).total()

    def unshown(self) -> list[Trait]:
        return list(filter(self.ties, self._sources))

    def relying_on(self, number: int, traits: Iterable[Trait] | None = None) -> Iterator[Trait]:
        """The traits that would be shown less well without a row."""
        smaller = self.without(number)
        if traits is None:
            # The one that needed it last time is the likeliest.
            last = self.rows[number]
            traits = sorted(self._served, key=lambda trait: trait is not last)
        for trait in traits:
            if number in self.table.where(trait.when).rows and self._is_worse(trait, smaller):
                yield trait

    def show_traits(self, limit: int) -> None:
        """Serve the traits in order, in rounds: rows for one can make another's tallies tie."""
        # The first round leaves some room to restore what its last rows undo.
        self._serve_all(limit - (limit - len(self.rows)) // 6)
        for _ in range(_MAX_ROUNDS):
            before = list(self.rows)
            self._make_room(limit)
            self._serve_all(limit)
            if list(self.rows) == before:
                break

    def _make_room(self, limit: int) -> None:
        """Give up the last traits that have rows of their own, if earlier ones lack room."""
        waiting = next(filter(self.ties, self._served), None)
        if waiting is None:
            return
        later = self._served[self._served.index(waiting) + 1 :]
        while later and len(self.rows) > limit - _RESERVED_ROWS:
            self._served.remove(given_up := later.pop())
            self._drop_needless([n for n, trait in self.rows.items() if trait == given_up])

    def _serve_all(self, limit: int) -> None:
        # The rows that could be of use to each trait that is still waiting.
        waiting = {
            trait: set(chain.from_iterable(groups_of(self._sources[trait], trait)))
            for trait in filter(self.ties, self._served)
        }
        for trait in self._served:
            waiting.pop(trait, None)
            if added := self._serve(trait, limit, waiting.values()):
                waiting = {t: rows for t, rows in waiting.items() if not rows.issuperset(added)}
        self._drop_needless(list(self.rows))

    def _serve(self, trait: Trait, limit: int, wanted: Iterable[set[int]]) -> list[int]:
        """Add rows for a trait. Those that undo one tie may make another, and are then on trial."""
        kept: list[int] = []
        on_trial: list[int] = []
        fewest, detours = self.ties(trait).total(), 0
        while fewest and detours <= _MAX_DETOURS and len(self.rows) < limit:
            group = self._best_addition(trait, limit - len(self.rows), wanted)
            if not group:
                break
            self.add(group, trait)
            on_trial += group
            detours += 1
            if self.ties(trait).total() < fewest:
                fewest, detours = self.ties(trait).total(), 0
                kept, on_trial = kept + on_trial, []
        for number in on_trial:
            self._remove(number)
        return kept

    def _best_addition(self, trait: Trait, room: int, wanted: Iterable[set[int]]) -> Group:
        """The rows that undo most of a trait's ties for their number, and serve most others."""
        options = self._options(trait, room)

        def rank(group: Group) -> tuple[int, int]:
            served = sum(map(set(group).issubset, wanted))
            return len(group), -served

        before = self.ties(trait)
        best: Group = ()
        best_gain = -inf
        for group in sorted(options, key=rank)[:_MAX_TRIED]:
            ties = self.ties(trait, self.found.table.only([*self.rows, *group]))
            gain = (before.total() - ties.total()) / len(group)
            if before - ties and gain > best_gain:
                best, best_gain = group, gain
            if not ties:
                break
        return best

    def _options(self, trait: Trait, room: int) -> list[Group]:
        """The new rows of some additions: those that build on a chosen row, then the earliest."""
        groups = list(trait.additions(self._sources[trait], self.rows.keys()))
        building = (group for group in groups if not self.rows.keys().isdisjoint(group))
        # Rows of one outline are much alike, so a few of each leave room for the rare ones.
        alike: Counter[object] = Counter()
        options: dict[Group, None] = {}
        for group in chain(islice(building, _MAX_TRIED // 2), groups):
            new = tuple(number for number in group if number not in self.rows)
            outlines = tuple(self.needs[number] for number in group), len(new)
            if 0 < len(new) <= room and new not in options and alike[outlines] < 12:
                alike[outlines] += 1
                options[new] = None
                if len(options) == _MAX_RANKED:
                    break
        return list(options)

    def _drop_needless(self, numbers: Sequence[int]) -> None:
        for number in reversed(numbers):
            is_spare = all(self.times_shown[need] > 1 for need in self.needs[number])
            if is_spare and len(self.rows) > 1:
                self.rows[number] = next(self.relying_on(number), None)
                if self.rows[number] is None:
                    self._remove(number)
