"""The one walk over every value of every row: the only code here whose speed matters.

The build compiles a copy of this module with mypyc where it can, which is why it is all plain
attributes and loops. Its classes live for one pass and leave their results in a Summary.

Each field has three feature bits: there, not null and null. The bits that one row (or one array
item, or one map entry) has are its signature. They are typed Any on their way up, which
spares the compiled code a conversion at each step.
"""

from collections import Counter
from math import isfinite
from typing import Any, Final, cast

from msgspec.json import Decoder

from fixturesmith._core.paths import ROOT, Marker
from fixturesmith._core.rows import parse_inside
from fixturesmith._core.times import ISO
from fixturesmith._infer.company import Company
from fixturesmith._infer.node import EARLY_ROWS, RARE, Node
from fixturesmith._infer.recorder import Recorder
from fixturesmith._ledger.records import Batch

# Of spent values, among which a pattern counts as several.
_MOST_REMEMBERED: Final = 200_000
_PATTERN_WEIGHT: Final = 20
# Values are handed over once there are this many rows of them, or this much text.
_MOST_HELD_ROWS: Final = 1_000
_MOST_HELD_CHARACTERS: Final = 2_000_000
_MOST_HELD_VALUES: Final = 200_000
_WORD_BITS: Final = 30
_MOST_COMPARED: Final = 8
_ISO_DATE: Final = 10
_OPEN_BRACE: Final = 123
_OPEN_BRACKET: Final = 91


class Value:
    """One value of a field that has few."""

    def __init__(self, company: Company, number: int) -> None:
        self.learn: Any = company.learn
        # Its place in `Pattern.spent_values`.
        self.word, self.bit = number // _WORD_BITS, 1 << number % _WORD_BITS
        self.count = 0
        self.text = ""


class Pattern:
    """One signature. Most of its rows teach nothing new, and this remembers that."""

    def __init__(self) -> None:
        self.rows = 0
        self.day: object = None
        self.is_spent = False
        # One bit for each value that has nothing more to learn from it.
        self.spent_values: list[int] = []


class Slot:
    """The running counts of one field, and its values since the last hand-over."""

    def __init__(self, node: Node, is_map: bool, is_clock: bool) -> None:
        self.node = node
        self.is_map = is_map
        self.is_clock = is_clock
        self.filled_bits: Any = node.there | node.filled
        self.null_bits: Any = node.there | node.nulled
        self.children: dict[str, Slot] = {}
        self.key = ""
        self.first_child: Slot | None = None
        self.next_sibling: Slot | None = None
        # For the items of an array, the entries of a map, and the JSON within a string.
        self.item: Slot | None = None
        self.entry: Slot | None = None
        self.inside: Slot | None = None
        self.present = self.null = 0
        self.last_row = self.last_null_row = -1
        self.nulls = self.booleans = self.integers = self.floats = 0
        self.strings = self.arrays = self.objects = self.empty = 0
        self.empty_kinds: set[str] = set()
        # Each is None once there are too many. They are apart because True == 1.
        self.string_values: dict[Any, Value] | None = {}
        self.number_values: dict[Any, Value] | None = {}
        self.boolean_values: dict[Any, Value] = {}
        self.first_texts: list[Value] = []
        self.wants_texts = True
        self.texts: list[object] = []
        self.text_rows: list[object] = []
        self.numbers: list[object] = []
        self.number_rows: list[object] = []
        # Numbers in this range, which starts out empty, are only counted.
        self.low, self.high = 1.0, 0.0
        self.low_integer, self.high_integer = 1, 0
        self.within = 0
        self.before: Any = None
        self.own: Any = None
        self.after: Any = None

    def join(self, before: Any, own: Any) -> Any:
        """`before | own`. Both are often as last time, and a new long integer is costly."""
        if before is not self.before or own is not self.own:
            self.before, self.own, self.after = before, own, before | own
        return self.after


class Walk:
    def __init__(self, recorder: Recorder) -> None:
        self.recorder = recorder
        self.decode: Any = Decoder().decode
        self.root = Slot(recorder.summary.nodes[ROOT], False, False)
        self.slots = [self.root]
        self.row = 0
        # The same number, boxed once for all the lists that it goes into.
        self.boxed_row: object = 0
        self.held_rows = self.held_characters = self.strings = 0
        self.patterns: dict[int, Pattern] = {}
        self.item_patterns: dict[int, Pattern] = {}
        self.remembered = self.value_count = 0
        # Of the current row: its small-set values, the bits of its items, its time and its spot.
        self.values: list[Value] = []
        self.item_bits = 0
        self.time: object = None
        self.row_spot: object = None
        self.has_iso_clock: bool = recorder.layout == ISO
        self.day = ""

    def add(self, batch: Batch) -> int:
        """Return how many keys and string values the rows hold."""
        self.recorder.start(batch)
        self.strings = 0
        first_row, grid = self.row, batch.grid()
        if grid is None:
            for row in batch.rows():
                self.end_row(self.visit(self.root, row))
        else:
            self.recorder.summary.headers.update(dict.fromkeys(grid.all_names))
            self.visit_cells(list(grid.names), grid.cells)
        self.end_batch(first_row)
        return self.strings

    def visit_cells(self, names: list[str], rows: list[list[str]]) -> None:
        root = self.root
        slots = [root.children.get(name) for name in names]
        nothing: dict[str, object] = {}
        for cells in rows:
            bits = self.visit(root, nothing)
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
            held_values += len(slot.texts) + len(slot.numbers)
            if slot.present <= RARE and slot.last_row >= first_row:
                slot.node.last_row = self.recorder.keep(slot.last_row)
        self.held_rows += self.row - first_row
        is_heavy = self.held_characters >= _MOST_HELD_CHARACTERS or held_values >= _MOST_HELD_VALUES
        if is_heavy or self.held_rows >= _MOST_HELD_ROWS:
            self.recorder.hand_over(self.slots)
            self.held_rows = self.held_characters = 0
        else:
            self.recorder.put_off()

    def visit(self, slot: Slot, value: object) -> Any:
        """Count a value and all that is in it. Return its feature bits."""
        if slot.last_row != self.row:
            slot.last_row = self.row
            slot.present += 1
            if slot.present <= EARLY_ROWS:
                slot.node.early_rows.append(self.recorder.keep(self.row))
        if slot.is_clock:
            self.time = value
        if isinstance(value, str):
            return self.visit_string(slot, value)
        if isinstance(value, dict):
            return self.visit_object(slot, value)
        if value is None:
            return self.visit_null(slot)
        if isinstance(value, list):
            self.visit_array(slot, value)
        elif isinstance(value, bool):
            slot.booleans += 1
            if slot.booleans == 1:
                self.first(slot, "boolean")
            self.count_value(slot, slot.boolean_values, value)
        elif isinstance(value, int):
            self.visit_integer(slot, value)
        else:
            self.visit_float(slot, cast(float, value))
        return slot.filled_bits

    def visit_null(self, slot: Slot) -> Any:
        slot.nulls += 1
        if slot.nulls == 1:
            self.first(slot, "null")
        if slot.last_null_row != self.row:
            slot.last_null_row = self.row
            slot.null += 1
        return slot.null_bits

    def visit_integer(self, slot: Slot, number: int) -> None:
        slot.integers += 1
        if slot.integers == 1:
            self.first(slot, "integer")
        values = slot.number_values
        if values is not None and not self.count_value(slot, values, number):
            slot.number_values = None
        if slot.low_integer <= number <= slot.high_integer:
            slot.within += 1
        else:
            slot.numbers.append(number)
            slot.number_rows.append(self.boxed_row)

    def visit_float(self, slot: Slot, number: float) -> None:
        slot.floats += 1
        if slot.floats == 1:
            self.first(slot, "number")
        values = slot.number_values
        if values is not None and isfinite(number) and not self.count_value(slot, values, number):
            slot.number_values = None
        if slot.low <= number <= slot.high:
            slot.within += 1
        elif isfinite(number):
            slot.numbers.append(number)
            slot.number_rows.append(self.boxed_row)
        else:
            self.first(slot, "non-finite number")

    def visit_string(self, slot: Slot, text: str) -> Any:
        self.strings += 1
        slot.strings += 1
        if slot.strings == 1:
            self.first(slot, "string")
        values = slot.string_values
        if values is not None and not self.count_text(slot, values, text):
            slot.string_values = None
        if len(text) == 0:
            self.count_empty(slot, "empty string")
            return slot.filled_bits
        if slot.wants_texts:
            slot.texts.append(text)
            slot.text_rows.append(self.boxed_row)
            self.held_characters += len(text)
        opening = ord(text[0])
        if opening != _OPEN_BRACE and opening != _OPEN_BRACKET:
            return slot.filled_bits
        return slot.filled_bits | self.visit_inside(slot, text)

    def visit_inside(self, slot: Slot, text: str) -> Any:
        try:
            inside = self.decode(text)
        except (ValueError, RecursionError):
            inside = parse_inside(text)  # NaN, say, which only the standard library reads
        if inside is None:
            return 0
        slot.inside = slot.inside or self.new_slot(slot, Marker.INSIDE)
        strings = self.strings
        bits = self.visit(slot.inside, inside)
        self.strings = strings
        return bits

    def visit_object(self, slot: Slot, entries: dict[str, object]) -> Any:
        self.strings += len(entries)
        slot.objects += 1
        if slot.objects == 1:
            self.first(slot, "object")
        bits = slot.filled_bits
        if len(entries) == 0:
            self.count_empty(slot, "empty object")
        elif slot.is_map:
            slot.entry = slot.entry or self.new_slot(slot, Marker.ANY_KEY)
            self.visit_items(slot.entry, list(entries.values()))
        else:
            # Keys mostly come in the order of the time before, which saves looking them up.
            previous: Slot | None = None
            for key, value in entries.items():
                child = slot.first_child if previous is None else previous.next_sibling
                if child is None or child.key != key:
                    child = self.child(slot, key)
                    if previous is None:
                        slot.first_child = child
                    else:
                        previous.next_sibling = child
                bits = child.join(bits, self.visit(child, value))
                previous = child
        return bits

    def visit_array(self, slot: Slot, items: list[object]) -> None:
        slot.arrays += 1
        if slot.arrays == 1:
            self.first(slot, "array")
        if len(items) == 0:
            self.count_empty(slot, "empty array")
        else:
            slot.item = slot.item or self.new_slot(slot, Marker.ITEM)
            self.visit_items(slot.item, items)

    def visit_items(self, slot: Slot, items: list[object]) -> None:
        for item in items:
            earlier_values = len(self.values)
            signature = self.visit(slot, item)
            pattern = self.item_patterns.get(signature)
            if pattern is None:
                pattern = self.item_patterns[signature] = Pattern()
                self.remembered += _PATTERN_WEIGHT
            self.relate(pattern, signature, earlier_values)
            self.item_bits |= signature

    def end_row(self, signature: int) -> None:
        variant = signature | self.item_bits if self.item_bits else signature
        pattern = self.patterns.get(variant)
        if pattern is None:
            pattern = self.patterns[variant] = Pattern()
            self.remembered += _PATTERN_WEIGHT
            self.recorder.meet_variant(variant, self.row)
        pattern.rows += 1
        self.relate(pattern, signature, 0)
        if self.time is not None:
            day = self.day_of(self.time)
            if day is not pattern.day and day != pattern.day:
                pattern.day = day
                self.recorder.meet_day(day, variant)
        if self.remembered > _MOST_REMEMBERED:
            self.forget_patterns()
        self.item_bits, self.time, self.row_spot = 0, None, None
        self.row += 1
        self.boxed_row = self.row

    def day_of(self, time: object) -> object:
        """Something cheap that is equal for times on one day."""
        if not self.has_iso_clock or not isinstance(time, str):
            return self.recorder.day_key(time)
        if len(self.day) < _ISO_DATE or not time.startswith(self.day):
            self.day = time.lstrip()[:_ISO_DATE]
        return self.day

    def relate(self, pattern: Pattern, signature: int, earlier_values: int) -> None:
        """Tell the features and values of a row, or of an item, what company they were in."""
        if not pattern.is_spent:
            pattern.is_spent = not self.recorder.teach_features(signature, self.spot())
        spent = pattern.spent_values
        while len(self.values) > earlier_values:
            value = self.values.pop()
            while len(spent) <= value.word:
                spent.append(0)
                self.remembered += 1
            if not spent[value.word] & value.bit and not value.learn(self.spot(), signature):
                spent[value.word] |= value.bit

    def spot(self) -> Any:
        if self.row_spot is None:
            self.row_spot = self.recorder.spot(self.row)
        return self.row_spot

    def count_text(self, slot: Slot, values: dict[Any, Value], text: str) -> bool:
        # Comparing with a handful of strings is quicker than hashing a new one.
        for value in slot.first_texts:
            if value.text == text:
                value.count += 1
                self.values.append(value)
                return True
        are_few = self.count_value(slot, values, text)
        if are_few and len(slot.first_texts) < _MOST_COMPARED:
            values[text].text = text
            slot.first_texts.append(values[text])
        return are_few

    def count_value(self, slot: Slot, values: dict[Any, Value], key: object) -> bool:
        """Return whether the field's values of this type are still few."""
        value = values.get(key)
        if value is None:
            company = self.recorder.admit(slot.node, key, self.row)
            if company is None:
                return False
            value = values[key] = Value(company, self.value_count)
            self.value_count += 1
        value.count += 1
        self.values.append(value)
        return True

    def count_empty(self, slot: Slot, kind: str) -> None:
        slot.empty += 1
        if kind not in slot.empty_kinds:
            slot.empty_kinds.add(kind)
            self.first(slot, kind)

    def first(self, slot: Slot, kind: str) -> None:
        slot.node.firsts.setdefault(kind, self.recorder.keep(self.row))

    def child(self, slot: Slot, key: str) -> Slot:
        inner = slot.children.get(key)
        if inner is None:
            inner = slot.children[key] = self.new_slot(slot, key)
            inner.key = key
        return inner

    def new_slot(self, holder: Slot, step: str | Marker) -> Slot:
        summary = self.recorder.summary
        node, clock = summary.child(holder.node, step), summary.plan.clock
        slot = Slot(node, node.path in summary.plan.maps, bool(clock and clock.path == node.path))
        self.slots.append(slot)
        return slot

    def forget_patterns(self) -> None:
        counts = Counter({variant: pattern.rows for variant, pattern in self.patterns.items()})
        self.recorder.summary.count_variants(counts, {})
        self.patterns, self.item_patterns, self.remembered = {}, {}, 0

    def finish(self) -> None:
        self.recorder.hand_over(self.slots)
        self.forget_patterns()
        for slot in self.slots:
            self.recorder.note_counts(slot)
