"""What the walk does seldom, or once a batch: writing rows, evidence and columns into a Summary."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import islice
from math import ceil, floor, ulp
from operator import itemgetter
from typing import TYPE_CHECKING, Any

from fixturesmith._core import paths
from fixturesmith._core.times import EPOCH_UNITS, ISO, day_of
from fixturesmith._fields.cooccurrence import CooccurrenceCounts, places_of
from fixturesmith._fields.distinct import Distinct
from fixturesmith._fields.meaning import is_named_like_a_key
from fixturesmith._fields.node import Node
from fixturesmith._fields.positions import RowPlace
from fixturesmith._fields.span import extended
from fixturesmith._fields.values import ValueSet, kind_of
from fixturesmith._infer.summary import Summary
from fixturesmith._ledger.records import Batch, Record

if TYPE_CHECKING:
    from fixturesmith._infer.walk.columns import PendingValues
    from fixturesmith._infer.walk.counters import FieldCounter

_DAY = 86_400
_EXACT_IN_A_FLOAT = 2**53
_SPARE_RECORDS, _SPARE_CHARACTERS = 1_000, 2_000_000


class Recorder:
    def __init__(self, summary: Summary) -> None:
        self.summary = summary
        self.layout = summary.plan.clock.layout if summary.plan.clock else ISO
        self._days: dict[Any, str | None] = {}
        # By the place of its bit. Being null has no co-occurrence counts.
        self._cooccurrences: list[CooccurrenceCounts | None] = []
        self._batch: Batch
        self._start = 0
        # Of each batch whose values are not handed over yet: its first row, its file and its lines.
        self._places: list[tuple[int, int, Sequence[int]]] = []
        self._records: dict[int, Record] = {}
        # How many records the last clear-out kept, and how much text has been fetched since.
        self._kept = self._characters = 0

    def start(self, batch: Batch) -> None:
        summary = self.summary
        self._batch, self._start, self._records = batch, summary.rows, {}
        if len(self._days) > 10_000:
            self._days.clear()
        are_many = len(summary.records) > 2 * self._kept + _SPARE_RECORDS
        if are_many or self._characters > _SPARE_CHARACTERS:
            summary.forget_spare_records()
            self._kept, self._characters = len(summary.records), 0

    def end(self, rows: int) -> None:
        """Remember where this batch's rows stand, for a hand-over after they are gone."""
        self.summary.rows = rows
        self._places.append((self._start, self._batch.file, self._batch.lines))

    def _record(self, row: int) -> Record:
        if row not in self._records:
            self._records[row] = self._batch.record(row - self._start)
            self._characters += len(self._records[row].text)
        return self._records[row]

    def keep(self, row: int) -> int:
        self.summary.records[row] = self._record(row)
        return row

    def position(self, row: int) -> RowPlace:
        if row >= self._start:
            return RowPlace(row, self._batch.file, self._batch.lines[row - self._start])
        start, file, lines = self._places[bisect_right(self._places, row, key=itemgetter(0)) - 1]
        return RowPlace(row, file, lines[row - start])

    def admit(self, node: Node, value: Any, row: int) -> CooccurrenceCounts | None:
        kind = kind_of(value)
        if kind not in node.values:
            node.values[kind] = ValueSet(kind, self.summary.plan.is_approximate)
        self.keep(row)
        return node.values[kind].admit(value)

    def meet_variant(self, signature: int, row: int) -> None:
        summary = self.summary
        if not summary.too_many_variants and signature not in summary.variant_rows:
            summary.count_variants({}, {signature: self.keep(row)})

    def day_key(self, time: Any) -> Any:
        if self.layout in EPOCH_UNITS and type(time) in (int, float):
            return time - time % (_DAY * EPOCH_UNITS[self.layout])
        return time if type(time) in (str, int) else None

    def meet_day(self, key: Any, signature: int) -> None:
        if key not in self._days:
            self._days[key] = day_of(key, self.layout)
        if day := self._days[key]:
            self.summary.days[day] = self.summary.days.get(day, 0) | signature

    def teach_features(self, signature: int, position: RowPlace) -> bool:
        """Count a signature for each of its features. Return whether any count moved."""
        cooccurrences = self._cooccurrences
        if signature.bit_length() > len(cooccurrences):
            for node in islice(self.summary.nodes.values(), len(cooccurrences) // 3, None):
                cooccurrences += (node.when_there, node.when_filled, None)
        has_taught = False
        for place in places_of(signature):
            if cooccurrence := cooccurrences[place]:
                has_taught |= cooccurrence.learn(position, signature)
        return has_taught

    def hand_over(self, counters: "Sequence[FieldCounter]") -> None:
        """Take the values that are best looked at a column at a time."""
        for counter in counters:
            for column, add in (
                (counter.texts, self._add_texts),
                (counter.numbers, self._add_numbers),
            ):
                if column.values:
                    add(counter, column)
                    column.values, column.rows = [], []
        self._places.clear()

    def _add_texts(self, counter: "FieldCounter", column: "PendingValues") -> None:
        node, texts, rows = counter.node, column.values, column.rows
        repeats_much = counter.string_values.are_few or len(set(texts[:32])) <= 8
        distinct = list(set(texts)) if repeats_much else texts
        lines = "\n".join(distinct) + "\n"
        node.formats.add(texts, distinct, lines, lambda index: self.position(rows[index]))
        if counter.is_clock:
            node.landmarks.add_times(texts, rows)
            node.landmarks.add_offsets(texts, lines, rows)
        elif not is_named_like_a_key(node.path) or not self.summary.plan.key_limit(node.path):
            node.landmarks.add_texts(texts, lines, rows)
        may_be_key = self._add_keys(node, column)
        counter.wants_texts = may_be_key or node.formats.is_open
        if not may_be_key and not counter.is_clock and (known := node.formats.settled_range()):
            low = known.low if "negative text" in node.landmarks.rows else max(known.low, 0.0)
            counter.numerals.widen(low, known.high, known.mark)

    def _add_numbers(self, counter: "FieldCounter", column: "PendingValues") -> None:
        node, numbers, rows = counter.node, column.values, column.rows
        span = node.numbers = extended(
            node.numbers, numbers, numbers, lambda n: self.position(rows[n])
        )
        may_be_key = not counter.floats.count and self._add_keys(node, column)
        low, high = max(span.low[0], -_EXACT_IN_A_FLOAT), min(span.high[0], _EXACT_IN_A_FLOAT)
        if counter.is_clock:
            node.landmarks.add_times(numbers, rows)
        elif not is_named_like_a_key(node.path):
            node.landmarks.add_numbers(numbers, rows)
            # Numbers in the range are not handed over, so it leaves out a zero not yet seen.
            if low < 0 < high and "zero" not in node.landmarks.rows:
                low, high = (ulp(0), high) if high >= -low else (low, -ulp(0))
        if span.is_shuffled and not may_be_key and low <= high:
            counter.low, counter.high = float(low), float(high)
            counter.low_integer, counter.high_integer = ceil(low), floor(high)

    def note_counts(self, counter: "FieldCounter") -> None:
        node = counter.node
        node.present, node.last_row = counter.present.rows, counter.present.last_row
        node.null = counter.null.rows
        node.empty = (
            counter.empty_strings.count + counter.empty_arrays.count + counter.empty_objects.count
        )
        node.formats.count_settled(counter.numerals.tally.count)
        if node.numbers:
            node.numbers.count = (
                counter.integers.count + counter.floats.count - counter.non_finite.count
            )
        scalars = (
            counter.nulls,
            counter.booleans,
            counter.integers,
            counter.floats,
            counter.strings,
        )
        node.types.update(
            {each.name: each.count for each in (*scalars, counter.arrays, counter.objects)}
        )
        for values in (counter.string_values, counter.number_values, counter.boolean_values):
            for key, value in values.known.items():
                node.values[kind_of(key)].counts[key] = value.tally.count

    def _add_keys(self, node: Node, column: "PendingValues") -> bool:
        limit = self.summary.plan.key_limit(node.path)
        if not limit or paths.scope(node.path):
            return False
        node.distinct = node.distinct or Distinct(limit)
        node.distinct.add(*column.hashed_under(node.distinct.bound))
        return True
