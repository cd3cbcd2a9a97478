"""What the walk does seldom, or once a batch: writing rows, evidence and columns into a Summary."""

from collections.abc import Callable, Sequence
from itertools import compress
from typing import Any

from fixturesmith._core import paths
from fixturesmith._core.times import EPOCH_UNITS, ISO, day_of
from fixturesmith._infer.company import Company
from fixturesmith._infer.distinct import Distinct
from fixturesmith._infer.node import RARE, Node
from fixturesmith._infer.places import Spot
from fixturesmith._infer.span import extended
from fixturesmith._infer.summary import Summary
from fixturesmith._infer.values import ValueSet
from fixturesmith._ledger.records import Batch, Record

_DAY = 86_400


class Recorder:
    def __init__(self, summary: Summary) -> None:
        self.summary = summary
        self._layout = summary.plan.clock.layout if summary.plan.clock else ISO
        # From a time to something cheap that is equal for times on one day.
        self.day_key = _day_key(self._layout)
        self._days: dict[Any, str | None] = {}
        # By the place of its bit. Being null has no company.
        self._companies: list[Company | None] = []
        self._batch: Batch
        self._start = 0
        self._records: dict[int, Record] = {}
        self._kept = 0

    def start(self, batch: Batch) -> None:
        summary = self.summary
        self._batch, self._start, self._records = batch, summary.rows, {}
        summary.rows += batch.size
        if len(self._days) > 10_000:
            self._days.clear()
        if len(summary.records) > 2 * self._kept + 1_000:
            summary.forget_spare_records()
            self._kept = len(summary.records)

    def _record(self, row: int) -> Record:
        if row not in self._records:
            self._records[row] = self._batch.record(row - self._start)
        return self._records[row]

    def keep(self, row: int) -> int:
        self.summary.records[row] = self._record(row)
        return row

    def spot(self, row: int) -> Spot:
        record = self._record(row)
        return Spot(row, record.file, record.line)

    def note_last(self, node: Node, row: int, present: int) -> None:
        node.present = present
        node.last_row = self.keep(row) if present <= RARE else row

    def admit(self, node: Node, value: Any, row: int) -> Company | None:
        if type(value) not in node.values:
            node.values[type(value)] = ValueSet(type(value))
        self.keep(row)
        return node.values[type(value)].admit(value)

    def meet_variant(self, signature: int, row: int) -> None:
        summary = self.summary
        if not summary.too_many_variants and signature not in summary.variant_rows:
            summary.count_variants({}, {signature: self.keep(row)})

    def meet_day(self, key: Any, signature: int) -> None:
        if key not in self._days:
            self._days[key] = day_of(key, self._layout)
        if day := self._days[key]:
            self.summary.days[day] = self.summary.days.get(day, 0) | signature

    def teach_features(self, signature: int, row: int) -> bool:
        """Show a signature to the company of each of its features. Return whether any learned."""
        if signature.bit_length() > len(self._companies):
            nodes = self.summary.nodes.values()
            self._companies = [
                c for node in nodes for c in (node.when_there, node.when_filled, None)
            ]
        has_taught = False
        for company in compress(self._companies, map("1".__eq__, reversed(f"{signature:b}"))):
            if company and company.can_learn(signature):
                company.add(self.spot(row), signature)
                has_taught = True
        return has_taught

    def add_texts(self, node: Node, texts: list[Any], rows: list[Any], are_few: bool) -> bool:
        """Return whether later texts of this field can still teach anything."""
        distinct = list(set(texts)) if are_few else texts
        node.formats.add(texts, distinct, lambda index: self.spot(rows[index]))
        return self._add_keys(node, texts, rows) or node.formats.is_open

    def add_numbers(
        self, node: Node, numbers: list[Any], rows: list[Any], has_floats: bool
    ) -> None:
        node.numbers = extended(node.numbers, numbers, numbers, lambda n: self.spot(rows[n]))
        if not has_floats:  # or else it is no key, and what was noted is not used
            self._add_keys(node, numbers, rows)

    def _add_keys(self, node: Node, values: Sequence[Any], rows: Sequence[int]) -> bool:
        limit = self.summary.plan.key_limit(node.path)
        if not limit or paths.scope(node.path):
            return False
        node.distinct = node.distinct or Distinct(limit)
        node.distinct.add(values, rows)
        return True


def _day_key(layout: str) -> Callable[[Any], Any]:
    def iso(time: Any) -> Any:
        return time.lstrip()[:10] if type(time) is str else None

    def other(time: Any) -> Any:
        if layout in EPOCH_UNITS and type(time) in (int, float):
            return time - time % (_DAY * EPOCH_UNITS[layout])
        return time if type(time) in (str, int) else None

    return iso if layout == ISO else other
