"""`at-most`: one quantity is never more than another, or one time never later."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from math import exp, log
from typing import Self

from fixturesmith._fields.field import Field
from fixturesmith._fields.meaning import words_in_name
from fixturesmith._invariants.chance import chance_of_at_least
from fixturesmith._invariants.entries import Entry, Number
from fixturesmith._invariants.on_values import Memory, Repair, ValueMaker
from fixturesmith._invariants.relation import Relation, is_reachable
from fixturesmith._invariants.table import EntryTable

# A limit that no value comes this close to is more likely a difference in scale.
_CLOSE = Decimal("0.9")


class AtMost(Relation):
    """The members are the lower field and the higher."""

    KIND = "at-most"

    @classmethod
    def candidates(cls, table: EntryTable) -> Iterator[Self]:
        quantities = [column for column in table.columns if column.is_quantity]
        times = [column for column in table.columns if column.field.is_time]
        for first, second in (*table.pairs(quantities), *table.pairs(times)):
            for low, high in ((first, second), (second, first)):
                # Ranges that never meet say it already.
                if low.ends[1] > high.ends[0]:
                    yield cls.between(table, low.path, high.path)

    def _pairs(self, entries: Sequence[Entry]) -> list[tuple[Number, Number]]:
        pairs = []
        for entry in entries:
            low, high = map(entry.number, self.paths)
            if low is not None and high is not None:
                pairs.append((low, high))
        return pairs

    def chance(self, tested: Sequence[Entry], table: EntryTable) -> float:
        pairs = self._pairs(tested)
        lows = sorted((low for low, _ in pairs), reverse=True)
        highs = sorted(high for _, high in pairs)
        # Deal the highs out at random, to the largest low first.
        log_chance = 0.0
        for dealt, low in enumerate(lows):
            large_enough = len(highs) - bisect_left(highs, low) - dealt
            log_chance += log(large_enough / (len(highs) - dealt))
        # A field that often reaches the other exactly is bounded by it.
        high_counts = Counter(highs)
        usual_ties = sum(high_counts[low] for low in lows) / max(1, len(pairs))
        ties = sum(low == high for low, high in pairs)
        return exp(log_chance) * chance_of_at_least(ties, usual_ties)

    def is_plausible(self, tested: Sequence[Entry]) -> bool:
        low_words, high_words = map(words_in_name, self.paths)
        if tested[0].fields[self.paths[0]].is_time or set(low_words) & set(high_words):
            return True
        return any(low >= high * _CLOSE and high > 1 for low, high in self._pairs(tested))

    def follows_from(self, others: Sequence[Relation], fields: Mapping[str, Field]) -> bool:
        links = [pair for other in others for pair in other.bounds(fields)]
        return is_reachable(self.paths[0], self.paths[1], links)

    def bounds(self, fields: Mapping[str, Field]) -> Iterator[tuple[str, str]]:
        yield self.paths[0], self.paths[1]

    def arrows(self) -> list[tuple[str, str]]:
        return []

    def sentence(self) -> str:
        return f"{self.paths[0]} is at most {self.paths[1]}"

    def holds(self, entry: Entry, memory: Memory) -> bool:
        low, high = map(entry.number, self.paths)
        return low is None or high is None or low <= high

    def repairs(self, entry: Entry, memory: Memory, make: ValueMaker) -> Iterator[Repair]:
        low, high = self.paths
        lowered = make.between(entry, low, None, entry.number(high))
        raised = make.between(entry, high, entry.number(low), None)
        # A part shrinks to fit its whole, but an end follows its start.
        for repairs in (raised, lowered) if entry.fields[low].is_time else (lowered, raised):
            yield from repairs
