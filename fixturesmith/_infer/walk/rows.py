"""Walks parsed rows. Whatever it sees for the first time goes to the Recorder."""

from math import isfinite
from typing import Any, Final, cast

from fixturesmith._core.paths import ROOT, Marker
from fixturesmith._core.times import ISO
from fixturesmith._fields.node import EARLY_ROWS, RARE
from fixturesmith._infer.recorder import Recorder
from fixturesmith._ledger.csv.batches import CsvBatch, CsvLines
from fixturesmith._ledger.json.parser import JsonBatch
from fixturesmith._ledger.records import Batch

from .cells import CellScanner
from .counters import Current, FieldCounter, KnownValue, Tally, Values
from .patterns import Patterns
from .scanner import ByteScanner
from .text import json_inside, may_hold_json

# Columns are handed over once they hold this many rows, or this much text.
_MAX_HELD_ROWS: Final = 2_000
_MAX_HELD_CHARACTERS: Final = 2_000_000
_MAX_HELD_VALUES: Final = 200_000
_ISO_DATE: Final = 10
# The compiled code would look an imported name up at each use.
_EARLY_ROWS: Final[int] = EARLY_ROWS
_RARE: Final[int] = RARE


class Walk:
    def __init__(self, recorder: Recorder, may_scan: bool) -> None:
        self.recorder = recorder
        self.root = FieldCounter(recorder.summary.nodes[ROOT], "", False, False)
        self.counters = [self.root]
        self.current = Current()
        self.patterns = Patterns(recorder, self.current)
        self.scanner = ByteScanner(self.current, self.patterns)
        self.may_scan, self.is_scanning = may_scan, False
        self.held_rows = self.held_characters = 0
        # The keys and string values in this batch.
        self.strings = 0
        self.has_iso_clock: bool = recorder.layout == ISO
        self.day = ""

    def add(self, batch: Batch) -> None:
        first_row, grid = self.current.row, batch.grid()
        self.recorder.start(batch)
        self.is_scanning = self.may_scan and self.scanner.start_batch()
        self.strings = 0
        if isinstance(batch, CsvLines):
            self.scan_cells(batch)
        elif grid is not None:
            self.recorder.summary.headers.update(dict.fromkeys(grid.all_names))
            self.visit_cells(list(grid.names), grid.cells)
        elif self.is_scanning and isinstance(batch, JsonBatch):
            for row in batch.rows_left_by(self.scan_rows):
                self.end_row(self.visit(self.root, row))
        else:
            for row in batch.rows():
                self.end_row(self.visit(self.root, row))
            if isinstance(batch, JsonBatch):
                batch.note_strings(self.strings)
        if isinstance(batch, CsvBatch | CsvLines):
            batch.options.wants_lines = self.is_scanning
        self.end_batch(first_row)

    def scan_rows(self, texts: list[bytes], start: int) -> int:
        """Count the texts from `start` on, and return the index of the first that can't be."""
        for index in range(start, len(texts)):
            text = texts[index]
            signature = self.scanner.count(self.root, text)
            if signature is None:
                return index
            self.held_characters += len(text)
            self.end_row(signature)
        return len(texts)

    def scan_cells(self, batch: CsvLines) -> None:
        table = batch.table
        names, mark = list(table.names), table.header[0] if table.header else "\n"
        scanner = CellScanner(self.scanner, self.root, names, table.dialect.delimiter, mark)
        texts, index = batch.texts, 0
        while index < len(texts):
            text = texts[index]
            signature = scanner.count(text)
            if signature is not None:
                self.held_characters += len(text)
                self.end_row(signature)
            elif (cells := batch.parse_at(index)) is not None:
                self.visit_cells(names, [cells])
            index += 1

    def visit_cells(self, names: list[str], rows: list[list[str]]) -> None:
        root = self.root
        counters = [root.children.get(name) for name in names]
        for cells in rows:
            self.arrive(root)
            self.count(root, root.objects)
            bits = root.filled_bits
            for index in range(len(cells)):
                cell = cells[index]
                if len(cell) == 0 or (not 32 < ord(cell[0]) < 127 and cell.isspace()):
                    continue
                counter = counters[index]
                if counter is None:
                    counter = counters[index] = self.child(root, names[index])
                bits = counter.join(bits, self.visit(counter, cell))
            self.end_row(bits)

    def end_batch(self, first_row: int) -> None:
        held_values = 0
        for counter in self.counters:
            held_values += len(counter.texts.values) + len(counter.numbers.values)
            if counter.present.rows <= _RARE and counter.present.last_row >= first_row:
                counter.node.last_row = self.recorder.keep(counter.present.last_row)
        self.held_rows += self.current.row - first_row
        self.recorder.end(self.current.row)
        is_heavy = self.held_characters >= _MAX_HELD_CHARACTERS or held_values >= _MAX_HELD_VALUES
        if is_heavy or self.held_rows >= _MAX_HELD_ROWS:
            self.recorder.hand_over(self.counters)
            self.held_rows = self.held_characters = 0

    def arrive(self, counter: FieldCounter) -> None:
        present, row = counter.present, self.current.row
        if present.last_row != row:
            present.last_row = row
            present.rows += 1
            if present.rows <= _EARLY_ROWS:
                counter.node.early_rows.append(self.recorder.keep(row))

    def visit(self, counter: FieldCounter, value: object) -> Any:
        """Count a value and all that is in it. Return its feature bits."""
        self.arrive(counter)
        if counter.is_clock:
            self.current.time = value
        if isinstance(value, str):
            return self.visit_string(counter, value)
        if isinstance(value, dict):
            return self.visit_object(counter, value)
        if value is None:
            self.count(counter, counter.nulls)
            counter.null.add(self.current.row)
            return counter.null_bits
        if isinstance(value, list):
            self.visit_array(counter, value)
        elif isinstance(value, bool):
            self.count(counter, counter.booleans)
            self.count_value(counter, counter.boolean_values, value)
        elif isinstance(value, int):
            self.count(counter, counter.integers)
            self.visit_number(counter, value, counter.low_integer <= value <= counter.high_integer)
        else:
            self.visit_float(counter, cast(float, value))
        return counter.filled_bits

    def visit_float(self, counter: FieldCounter, number: float) -> None:
        self.count(counter, counter.floats)
        if isfinite(number):
            self.visit_number(counter, number, counter.low <= number <= counter.high)
        else:
            self.count(counter, counter.non_finite)

    def visit_number(self, counter: FieldCounter, number: object, is_in_range: bool) -> None:
        if counter.number_values.are_few:
            self.count_value(counter, counter.number_values, number)
        if not is_in_range:
            counter.numbers.values.append(number)
            counter.numbers.rows.append(self.current.boxed_row)

    def visit_string(self, counter: FieldCounter, text: str) -> Any:
        self.strings += 1
        self.count(counter, counter.strings)
        if counter.string_values.are_few:
            self.count_value(counter, counter.string_values, text)
        if len(text) == 0:
            self.count(counter, counter.empty_strings)
            return counter.filled_bits
        if counter.wants_texts:
            counter.texts.values.append(text)
            counter.texts.rows.append(self.current.boxed_row)
            self.held_characters += len(text)
        return self.visit_inside(counter, text) if may_hold_json(text) else counter.filled_bits

    def visit_inside(self, counter: FieldCounter, text: str) -> Any:
        bits = None
        if self.is_scanning and counter.inside is not None:
            bits = self.scanner.count(counter.inside, text.encode("utf-8", "surrogatepass"))
        if bits is None:
            inside = json_inside(text)
            if inside is None:
                return counter.filled_bits
            counter.inside = counter.inside or self.new_slot(counter, Marker.INSIDE)
            strings = self.strings
            bits = self.visit(counter.inside, inside)
            self.strings = strings  # to the reader, this was one string
        return counter.filled_bits | bits

    def visit_object(self, counter: FieldCounter, entries: dict[str, object]) -> Any:
        self.strings += len(entries)
        self.count(counter, counter.objects)
        bits = counter.filled_bits
        if len(entries) == 0:
            self.count(counter, counter.empty_objects)
        elif counter.is_map:
            counter.entry = counter.entry or self.new_slot(counter, Marker.ANY_KEY)
            self.visit_items(counter.entry, list(entries.values()))
        else:
            likely = counter.first_keys
            for key, value in entries.items():
                child = likely[0] if len(likely) and likely[0].key == key else None
                if child is None:
                    child = self.child(counter, key)
                    child.join_likely(likely)
                bits = child.join(bits, self.visit(child, value))
                likely = child.next_keys
        return bits

    def visit_array(self, counter: FieldCounter, items: list[object]) -> None:
        self.count(counter, counter.arrays)
        if len(items) == 0:
            self.count(counter, counter.empty_arrays)
        else:
            counter.item = counter.item or self.new_slot(counter, Marker.ITEM)
            self.visit_items(counter.item, items)

    def visit_items(self, counter: FieldCounter, items: list[object]) -> None:
        for item in items:
            earlier = self.current.value
            signature = self.visit(counter, item)
            self.patterns.meet_item(signature, earlier)
            self.current.add_item(signature)

    def end_row(self, signature: Any) -> None:
        current = self.current
        variant = signature if current.item_bits is None else signature | current.item_bits
        pattern = self.patterns.meet_row(signature, variant)
        if current.time is not None:
            day = self.day_of(current.time)
            if day is not pattern.day and day != pattern.day:
                pattern.day = day
                self.recorder.meet_day(day, variant)
        current.advance()

    def day_of(self, time: object) -> object:
        """Something cheap that is equal for times on one day."""
        if not self.has_iso_clock or not isinstance(time, str):
            return self.recorder.day_key(time)
        if len(self.day) < _ISO_DATE or not time.startswith(self.day):
            self.day = time.lstrip()[:_ISO_DATE]
        return self.day

    def count(self, counter: FieldCounter, tally: Tally) -> None:
        tally.count += 1
        if tally.count == 1:
            counter.node.firsts[tally.name] = self.recorder.keep(self.current.row)

    def count_value(self, counter: FieldCounter, values: Values, key: object) -> None:
        value = values.known.get(key)
        if value is None:
            cooccurrence = self.recorder.admit(counter.node, key, self.current.row)
            if cooccurrence is None:
                values.overflow()
                return
            value = KnownValue(key, cooccurrence)
            values.add(value)
        value.tally.count += 1
        self.current.push(value)

    def child(self, counter: FieldCounter, key: str) -> FieldCounter:
        inner = counter.children.get(key)
        if inner is None:
            inner = counter.children[key] = self.new_slot(counter, key)
        return inner

    def new_slot(self, holder: FieldCounter, step: str | Marker) -> FieldCounter:
        summary = self.recorder.summary
        node, clock = summary.child(holder.node, step), summary.plan.clock
        key = step if isinstance(step, str) else ""
        is_clock = bool(clock and clock.path == node.path)
        self.counters.append(FieldCounter(node, key, node.path in summary.plan.maps, is_clock))
        return self.counters[-1]

    def finish(self) -> None:
        self.recorder.hand_over(self.counters)
        self.patterns.forget()
        for counter in self.counters:
            self.recorder.note_counts(counter)
