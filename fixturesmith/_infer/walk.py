"""One pass over batches of rows, a column at a time."""

import gc
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial, reduce
from itertools import chain, compress, count, repeat
from math import isfinite
from operator import is_, is_not, itemgetter, or_
from typing import Any

import msgspec

from fixturesmith._core.paths import ROOT, Marker
from fixturesmith._core.rows import TYPE_NAMES, parse_inside
from fixturesmith._core.times import ISO, day_of
from fixturesmith._infer.company import Company
from fixturesmith._infer.distinct import Distinct
from fixturesmith._infer.node import EARLY_ROWS, Node
from fixturesmith._infer.places import Places, Scope, Spot, gather
from fixturesmith._infer.plan import Plan
from fixturesmith._infer.span import extended
from fixturesmith._infer.summary import Summary
from fixturesmith._infer.values import MOST_VALUES, ValueSet
from fixturesmith._ledger.records import Batch, Record

Column = Sequence[Any]
_decode = msgspec.json.Decoder().decode


def summarise(plan: Plan, batches: Iterable[Batch]) -> Summary:
    summary = Summary(plan)
    # Rows hold no cycles, and looking for them among so many new objects doubles the time.
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        kept = 0
        for batch in batches:
            if batch.size:
                _Walk(summary, batch).run()
            if len(summary.records) > 2 * kept + 500:
                summary.forget_spare_records()
                kept = len(summary.records)
    finally:
        if was_collecting:
            gc.enable()
    summary.forget_spare_records()
    return summary


class _Walk:
    def __init__(self, summary: Summary, batch: Batch) -> None:
        self.summary = summary
        self.plan = summary.plan
        self.batch = batch
        self.offset = summary.rows
        self.scopes = [Scope(range(batch.size), is_root=True)]
        self.records: dict[int, Record] = {}
        self.columns: list[tuple[Node, Column, Places]] = []
        # Work that needs the signatures, which are known only when every column is marked.
        self.features: list[tuple[Company, Places]] = []
        self.value_sets: list[tuple[ValueSet, Column, Places]] = []
        self.clock: list[tuple[Column, Places]] = []

    def run(self) -> None:
        root, everywhere = self.summary.nodes[ROOT], self.scopes[0].everywhere
        self.mark(root, everywhere)
        self.mark_filled(root, everywhere)
        self.count_type(root, dict, everywhere)
        if (cells := self.batch.columns()) is not None:
            self.split_cells(root, cells, everywhere)
        else:
            self.split_objects(root, self.batch.rows(), everywhere)
        while self.columns:
            self.visit(*self.columns.pop())
        self.relate()
        self.summary.rows += self.batch.size
        for scope in self.scopes:
            scope.release()

    # Rows worth remembering.

    def record(self, row: int) -> Record:
        if row not in self.records:
            self.records[row] = self.batch.record(row)
        return self.records[row]

    def keep(self, row: int) -> int:
        self.summary.records[self.offset + row] = self.record(row)
        return self.offset + row

    def locate(self, places: Places, index: int) -> Spot:
        row = places.rows[index]
        record = self.record(row)
        return Spot(self.offset + row, record.file, record.line)

    # One column.

    def mark(self, node: Node, places: Places) -> None:
        places.bits |= node.there
        self.features.append((node.when_there, places))
        node.present += places.row_count
        node.last_row = self.keep(places.rows[-1])
        if room := EARLY_ROWS - len(node.early_rows):
            node.early_rows += map(self.keep, list(dict.fromkeys(places.rows))[:room])

    def mark_filled(self, node: Node, places: Places) -> None:
        places.bits |= node.filled
        self.features.append((node.when_filled, places))

    def count_type(self, node: Node, kind: type, places: Places) -> None:
        name = TYPE_NAMES[kind]
        node.types[name] += len(places.members)
        if name not in node.firsts:
            node.firsts[name] = self.keep(places.rows[0])

    def count_empty(self, node: Node, empty: Any, values: Column, places: Places) -> int:
        if found := values.count(empty):
            node.empty += found
            if (name := f"empty {TYPE_NAMES[type(empty)]}") not in node.firsts:
                node.firsts[name] = self.keep(places.rows[values.index(empty)])
        return found

    def visit(self, node: Node, values: Column, places: Places) -> None:
        self.mark(node, places)
        kinds = set(map(type, values))
        if type(None) in kinds:
            kinds.remove(type(None))
            nulls = places.where(map(is_, values, repeat(None))) if kinds else places
            nulls.bits |= node.nulled
            node.null += nulls.row_count
            self.count_type(node, type(None), nulls)
            if not kinds:
                return
            values, places = _chosen(values, places, map(is_not, values, repeat(None)))
        self.mark_filled(node, places)
        if kinds & {int, float}:
            self.visit_numbers(node, values, places, kinds)
        for kind in kinds:
            if len(kinds) == 1:
                self.visit_type(node, kind, values, places)
            else:
                of_kind = map(is_, map(type, values), repeat(kind))
                self.visit_type(node, kind, *_chosen(values, places, of_kind))
        if places.scope.is_root:
            self.visit_key(node, values, places, kinds)

    def visit_type(self, node: Node, kind: type, values: Column, places: Places) -> None:
        self.count_type(node, kind, places)
        distinct = self.count_values(node, kind, values, places) if kind in MOST_VALUES else values
        if kind is str:
            self.visit_strings(node, values, distinct, places)
        elif kind is dict and node.path not in self.plan.maps:
            self.count_empty(node, {}, values, places)
            self.split_objects(node, values, places)
        elif kind in (dict, list) and self.count_empty(node, kind(), values, places) < len(values):
            self.scopes.append(scope := places.items(map(len, values)))
            items = list(chain.from_iterable(map(dict.values, values) if kind is dict else values))
            inner = self.summary.child(node, Marker.ANY_KEY if kind is dict else Marker.ITEM)
            self.columns.append((inner, items, scope.everywhere))

    def count_values(self, node: Node, kind: type, values: Column, places: Places) -> Column:
        """Return the distinct values if they are few, and otherwise all."""
        if kind not in node.values:
            node.values[kind] = ValueSet(kind)
        value_set = node.values[kind]
        if value_set.overflowed:
            return values
        counts = Counter(values)
        for new in value_set.add(counts):
            self.keep(places.rows[values.index(new)])
        if not value_set.overflowed:
            self.value_sets.append((value_set, values, places))
        return list(counts)

    def visit_numbers(self, node: Node, values: Column, places: Places, kinds: set[type]) -> None:
        if kinds != {int} and not (kinds == {float} and isfinite(sum(values))):
            finite = (type(v) is int or (type(v) is float and isfinite(v)) for v in values)
            odd = next((n for n, v in enumerate(values) if type(v) is float and v - v), None)
            if odd is not None and "non-finite number" not in node.firsts:
                node.firsts["non-finite number"] = self.keep(places.rows[odd])
            values, places = _chosen(values, places, finite)
        if values:
            node.numbers = extended(node.numbers, values, values, partial(self.locate, places))

    def visit_strings(self, node: Node, texts: Column, distinct: Column, places: Places) -> None:
        if not all(distinct):
            self.count_empty(node, "", texts, places)
            texts, places = _chosen(texts, places, texts)
            distinct = list(filter(None, distinct))
        if not texts:
            return
        node.formats.add(texts, distinct, partial(self.locate, places))
        starts = "\n" + "\n".join(distinct)
        if "\n{" in starts or "\n[" in starts:
            insides, places = _parse_insides(texts, places)
            if insides:
                self.columns.append((self.summary.child(node, Marker.INSIDE), insides, places))

    def visit_key(self, node: Node, values: Column, places: Places, kinds: set[type]) -> None:
        if self.plan.clock and node.path == self.plan.clock.path:
            self.clock.append((values, places))
        limit = self.plan.key_limit(node.path)
        if not limit or not kinds & {str, int}:
            return
        if not kinds <= {str, int} or (str in kinds and not all(values)):
            is_key = (type(value) in (str, int) and value != "" for value in values)
            values, places = _chosen(values, places, is_key)
        node.distinct = node.distinct or Distinct(limit)
        node.distinct.add(values, places.rows, self.offset)

    # From objects to columns.

    def split_cells(self, node: Node, cells: Mapping[str, Sequence[str]], places: Places) -> None:
        self.summary.headers |= dict.fromkeys(cells)
        for name, column in cells.items():
            filled = list(map(str.strip, column))
            if any(filled):
                values, own = (column, places) if all(filled) else _chosen(column, places, filled)
                self.columns.append((self.summary.child(node, name), values, own))

    def split_objects(self, node: Node, objects: Column, places: Places) -> None:
        for key, values, indexes in _columns_of(objects):
            own = places if len(values) == len(objects) else places.pick(indexes)
            self.columns.append((self.summary.child(node, key), values, own))

    # Signatures.

    def relate(self) -> None:
        for scope in self.scopes:
            scope.sign()
        for company, places in self.features:
            if company.can_learn(*places.shared_and_seen):
                self.meet(company, places)
        for value_set, values, places in self.value_sets:
            value_set.meet(values, places.signatures, partial(self.locate, places))
        signatures = self.scopes[0].signatures.copy()
        for scope in self.scopes[1:]:
            for row, signature in zip(scope.rows, scope.signatures, strict=True):
                signatures[row] |= signature
        counts = Counter(signatures)
        if not self.summary.too_many_variants:
            new = counts.keys() - self.summary.variant_rows.keys()
            first_rows = {signature: self.keep(signatures.index(signature)) for signature in new}
            self.summary.count_variants(counts, first_rows)
        for times, places in self.clock:
            self.note_days(times, gather(signatures, places.rows))

    def meet(self, company: Company, places: Places) -> None:
        telling = {each for each in places.distinct_signatures if company.can_learn(each, each)}
        signatures = places.signatures
        for index in compress(count(), map(telling.__contains__, signatures)):
            signature = signatures[index]
            if company.can_learn(signature, signature):
                company.add(self.locate(places, index), signature)
                continue
            telling.remove(signature)
            if not telling:
                return

    def note_days(self, times: Column, signatures: list[int]) -> None:
        assert self.plan.clock
        layout, days = self.plan.clock.layout, self.summary.days
        by_time: dict[Any, list[int]] = defaultdict(list)
        if layout == ISO and set(map(type, times)) == {str} and all(map(str.strip, times)):
            first, last = min(times).strip()[:10], max(times).strip()[:10]
            if first == last and not min(times)[0].isspace():
                times, signatures = [first], [reduce(or_, set(signatures))]
        for time, signature in zip(times, signatures, strict=True):
            if type(time) is str and layout == ISO:
                by_time[time.strip()[:10]].append(signature)
            elif type(time) in (str, int, float):
                by_time[time].append(signature)
        for time, seen in by_time.items():
            if day := day_of(time, layout):
                days[day] = reduce(or_, seen, days.get(day, 0))


def _chosen(values: Column, places: Places, selectors: Iterable[object]) -> tuple[Column, Places]:
    selectors = list(selectors)
    return list(compress(values, selectors)), places.where(selectors)


def _columns_of(objects: Column) -> Iterator[tuple[str, Column, Sequence[int]]]:
    """Each key with its values, and the indexes of the objects that have it."""
    keys: set[str] = set().union(*objects)
    if len(keys) * len(objects) > 6 * sum(map(len, objects)):
        # So sparse that one loop over the entries beats a scan for each key.
        holders = defaultdict(list)
        for index, each in enumerate(objects):
            for key in each:
                holders[key].append(index)
        for key, indexes in holders.items():
            yield key, [objects[index][key] for index in indexes], indexes
        return
    for key in keys:
        try:
            yield key, list(map(itemgetter(key), objects)), ()
        except KeyError:
            indexes = [index for index, each in enumerate(objects) if key in each]
            yield key, [objects[index][key] for index in indexes], indexes


def _parse_insides(texts: Column, places: Places) -> tuple[Column, Places]:
    if all(map(str.startswith, texts, repeat(("{", "[")))):
        try:
            return list(map(_decode, texts)), places
        except (msgspec.DecodeError, ValueError, RecursionError):
            pass  # some text is not JSON, or is JSON that only the standard library reads
    insides = list(map(parse_inside, texts))
    return _chosen(insides, places, map(is_not, insides, repeat(None)))
