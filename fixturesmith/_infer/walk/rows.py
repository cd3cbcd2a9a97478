"""Walks parsed rows. Whatever it sees for the first time goes to the Recorder."""

from math import isfinite
from typing import Any, Final, cast

from fixturesmith._core.paths import ROOT, Marker
from fixturesmith._core.times import ISO
from fixturesmith._infer.node import EARLY_ROWS, RARE
from fixturesmith._infer.recorder import Recorder
from fixturesmith._ledger.csv.batches import CsvBatch, CsvLines
from fixturesmith._ledger.json.rows import JsonBatch
from fixturesmith._ledger.records import Batch

from .cells import CellSkim
from .patterns import Patterns
from .scanner import ByteScanner
from .slots import Current, Slot, Tally, Value, Values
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
    def __init__(self, recorder: Recorder, may_skim: bool) -> None:
        self.recorder = recorder
        self.root = Slot(recorder.summary.nodes[ROOT], "", False, False)
        self.slots = [self.root]
        self.current = Current()
        self.patterns = Patterns(recorder, self.current)
        self.skim = ByteScanner(self.current, self.patterns)
        self.may_skim, self.is_skimming = may_skim, False
        self.held_rows = self.held_characters = 0
        # The keys and string values in this batch.
        self.strings = 0
        self.has_iso_clock: bool = recorder.layout == ISO
        self.day = ""

    def add(self, batch: Batch) -> None:
        first_row, grid = self.current.row, batch.grid()
        self.recorder.start(batch)
        self.is_skimming = self.may_skim and self.skim.start_batch()
        self.strings = 0
        if isinstance(batch, CsvLines):
            self.skim_cells(batch)
        elif grid is not None:
            self.recorder.summary.headers.update(dict.fromkeys(grid.all_names))
            self.visit_cells(list(grid.names), grid.cells)
        elif self.is_skimming and isinstance(batch, JsonBatch):
            for row in batch.rows_left_by(self.skim_rows):
                self.end_row(self.visit(self.root, row))
        else:
            for row in batch.rows():
                self.end_row(self.visit(self.root, row))
            if isinstance(batch, JsonBatch):
                batch.note_strings(self.strings)
        if isinstance(batch, CsvBatch | CsvLines):
            batch.orders.wants_lines = self.is_skimming
        self.end_batch(first_row)

    def skim_rows(self, texts: list[bytes], start: int) -> int:
        """Count the texts from `start` on, and return the index of the first that can't be."""
        for index in range(start, len(texts)):
            text = texts[index]
            signature = self.skim.count(self.root, text)
            if signature is None:
                return index
            self.held_characters += len(text)
            self.end_row(signature)
        return len(texts)

    def skim_cells(self, batch: CsvLines) -> None:
        table = batch.table
        names, mark = list(table.names), table.header[0] if table.header else "\n"
        skim = CellSkim(self.skim, self.root, names, table.dialect.delimiter, mark)
        texts, index = batch.texts, 0
        while index < len(texts):
            text = texts[index]
            signature = skim.count(text)
            if signature is not None:
                self.held_characters += len(text)
                self.end_row(signature)
            elif (cells := batch.parse_at(index)) is not None:
                self.visit_cells(names, [cells])
            index += 1

    def visit_cells(self, names: list[str], rows: list[list[str]]) -> None:
        root = self.root
        slots = [root.children.get(name) for name in names]
        for cells in rows:
            self.arrive(root)
            self.count(root, root.objects)
            bits = root.filled_bits
            for index in range(len(cells)):
                cell = cells[index]
                if len(cell) == 0 or (not 32 < ord(cell[0]) < 127 and cell.isspace()):
                    continue
                slot = slots[index]
                if slot is None:
                    slot = slots[index] = self.child(root, names[index])
                bits = slot.join(bits, self.visit(slot, cell))
            self.end_row(bits)

    def end_batch(self, first_row: int) -> None:
        held_values = 0
        for slot in self.slots:
            held_values += len(slot.texts.values) + len(slot.numbers.values)
            if slot.present.rows <= _RARE and slot.present.last_row >= first_row:
                slot.node.last_row = self.recorder.keep(slot.present.last_row)
        self.held_rows += self.current.row - first_row
        self.recorder.end(self.current.row)
        is_heavy = self.held_characters >= _MAX_HELD_CHARACTERS or held_values >= _MAX_HELD_VALUES
        if is_heavy or self.held_rows >= _MAX_HELD_ROWS:
            self.recorder.hand_over(self.slots)
            self.held_rows = self.held_characters = 0

    def arrive(self, slot: Slot) -> None:
        present, row = slot.present, self.current.row
        if present.last_row != row:
            present.last_row = row
            present.rows += 1
            if present.rows <= _EARLY_ROWS:
                slot.node.early_rows.append(self.recorder.keep(row))

    def visit(self, slot: Slot, value: object) -> Any:
        """Count a value and all that is in it. Return its feature bits."""
        self.arrive(slot)
        if slot.is_clock:
            self.current.time = value
        if isinstance(value, str):
            return self.visit_string(slot, value)
        if isinstance(value, dict):
            return self.visit_object(slot, value)
        if value is None:
            self.count(slot, slot.nulls)
            slot.null.add(self.current.row)
            return slot.null_bits
        if isinstance(value, list):
            self.visit_array(slot, value)
        elif isinstance(value, bool):
            self.count(slot, slot.booleans)
            self.count_value(slot, slot.boolean_values, value)
        elif isinstance(value, int):
            self.count(slot, slot.integers)
            self.visit_number(slot, value, slot.low_integer <= value <= slot.high_integer)
        else:
            self.visit_float(slot, cast(float, value))
        return slot.filled_bits

    def visit_float(self, slot: Slot, number: float) -> None:
        self.count(slot, slot.floats)
        if isfinite(number):
            self.visit_number(slot, number, slot.low <= number <= slot.high)
        else:
            self.count(slot, slot.non_finite)

    def visit_number(self, slot: Slot, number: object, is_in_range: bool) -> None:
        if slot.number_values.are_few:
            self.count_value(slot, slot.number_values, number)
        if not is_in_range:
            slot.numbers.values.append(number)
            slot.numbers.rows.append(self.current.boxed_row)

    def visit_string(self, slot: Slot, text: str) -> Any:
        self.strings += 1
        self.count(slot, slot.strings)
        if slot.string_values.are_few:
            self.count_value(slot, slot.string_values, text)
        if len(text) == 0:
            self.count(slot, slot.empty_strings)
            return slot.filled_bits
        if slot.wants_texts:
            slot.texts.values.append(text)
            slot.texts.rows.append(self.current.boxed_row)
            self.held_characters += len(text)
        return self.visit_inside(slot, text) if may_hold_json(text) else slot.filled_bits

    def visit_inside(self, slot: Slot, text: str) -> Any:
        bits = None
        if self.is_skimming and slot.inside is not None:
            bits = self.skim.count(slot.inside, text.encode("utf-8", "surrogatepass"))
        if bits is None:
            inside = json_inside(text)
            if inside is None:
                return slot.filled_bits
            slot.inside = slot.inside or self.new_slot(slot, Marker.INSIDE)
            strings = self.strings
            bits = self.visit(slot.inside, inside)
            self.strings = strings  # to the reader, this was one string
        return slot.filled_bits | bits

    def visit_object(self, slot: Slot, entries: dict[str, object]) -> Any:
        self.strings += len(entries)
        self.count(slot, slot.objects)
        bits = slot.filled_bits
        if len(entries) == 0:
            self.count(slot, slot.empty_objects)
        elif slot.is_map:
            slot.entry = slot.entry or self.new_slot(slot, Marker.ANY_KEY)
            self.visit_items(slot.entry, list(entries.values()))
        else:
            likely = slot.first_keys
            for key, value in entries.items():
                child = likely[0] if len(likely) and likely[0].key == key else None
                if child is None:
                    child = self.child(slot, key)
                    child.join_likely(likely)
                bits = child.join(bits, self.visit(child, value))
                likely = child.next_keys
        return bits

    def visit_array(self, slot: Slot, items: list[object]) -> None:
        self.count(slot, slot.arrays)
        if len(items) == 0:
            self.count(slot, slot.empty_arrays)
        else:
            slot.item = slot.item or self.new_slot(slot, Marker.ITEM)
            self.visit_items(slot.item, items)

    def visit_items(self, slot: Slot, items: list[object]) -> None:
        for item in items:
            earlier = self.current.value
            signature = self.visit(slot, item)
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

    def count(self, slot: Slot, tally: Tally) -> None:
        tally.count += 1
        if tally.count == 1:
            slot.node.firsts[tally.name] = self.recorder.keep(self.current.row)

    def count_value(self, slot: Slot, values: Values, key: object) -> None:
        value = values.known.get(key)
        if value is None:
            company = self.recorder.admit(slot.node, key, self.current.row)
            if company is None:
                values.overflow()
                return
            value = Value(key, company)
            values.add(value)
        value.tally.count += 1
        self.current.push(value)

    def child(self, slot: Slot, key: str) -> Slot:
        inner = slot.children.get(key)
        if inner is None:
            inner = slot.children[key] = self.new_slot(slot, key)
        return inner

    def new_slot(self, holder: Slot, step: str | Marker) -> Slot:
        summary = self.recorder.summary
        node, clock = summary.child(holder.node, step), summary.plan.clock
        key = step if isinstance(step, str) else ""
        is_clock = bool(clock and clock.path == node.path)
        self.slots.append(Slot(node, key, node.path in summary.plan.maps, is_clock))
        return self.slots[-1]

    def finish(self) -> None:
        self.recorder.hand_over(self.slots)
        self.patterns.forget()
        for slot in self.slots:
            self.recorder.note_counts(slot)
