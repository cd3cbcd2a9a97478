"""The one walk over every value of every row: the only code here whose speed matters.

The build compiles a copy of this module with mypyc where it can, which is why it is all plain
attributes and loops. Its classes live for one pass and leave their results in a Summary.

Each field has three feature bits: there, not null and null. The bits that one row (or one array
item, or one map entry) has are its signature.
"""

from collections import Counter
from math import isfinite
from typing import Any, Final

from msgspec.json import Decoder

from fixturesmith._core.paths import ROOT, Marker
from fixturesmith._core.rows import parse_inside
from fixturesmith._infer.company import Company
from fixturesmith._infer.node import EARLY_ROWS, Node
from fixturesmith._infer.recorder import Recorder
from fixturesmith._ledger.records import Batch

_MOST_PATTERNS: Final = 10_000
_OPEN_BRACE: Final = 123
_OPEN_BRACKET: Final = 91


class Value:
    """One value of a field that has few."""

    def __init__(self, company: Company) -> None:
        self.company = company
        self.count = 0


class Pattern:
    """One signature. Most of its rows teach nothing new, and this remembers that."""

    def __init__(self) -> None:
        self.rows = 0
        self.day: object = None
        self.is_spent = False
        self.spent_values: set[Value] = set()


class Slot:
    """The running counts of one field, and its values in the current batch."""

    def __init__(self, node: Node, is_map: bool, is_clock: bool) -> None:
        self.node = node
        self.is_map = is_map
        self.is_clock = is_clock
        self.filled_bits: int = node.there | node.filled
        self.null_bits: int = node.there | node.nulled
        self.children: dict[str, Slot] = {}
        self.marked: dict[Marker, Slot] = {}
        self.present = self.null = 0
        self.last_row = self.last_null_row = -1
        self.nulls = self.booleans = self.integers = self.floats = 0
        self.strings = self.arrays = self.objects = self.empty = 0
        # Each is None once there are too many. They are apart because True == 1.
        self.string_values: dict[Any, Value] | None = {}
        self.integer_values: dict[Any, Value] | None = {}
        self.boolean_values: dict[Any, Value] = {}
        self.wants_texts = True
        self.texts: list[object] = []
        self.text_rows: list[object] = []
        self.numbers: list[object] = []
        self.number_rows: list[object] = []


class Walk:
    def __init__(self, recorder: Recorder) -> None:
        self.recorder = recorder
        self.decode: Any = Decoder().decode
        self.root = Slot(recorder.summary.nodes[ROOT], False, False)
        self.slots = [self.root]
        self.row = 0
        # The same number, boxed once for all the lists that it goes into.
        self.boxed_row: object = 0
        self.patterns: dict[int, Pattern] = {}
        self.item_patterns: dict[int, Pattern] = {}
        # Of the current row: its small-set values, the bits of its items, and its time.
        self.values: list[Value] = []
        self.item_bits = 0
        self.time: object = None

    def add(self, batch: Batch) -> None:
        self.recorder.start(batch)
        root, columns = self.root, batch.columns()
        if columns is None:
            for row in batch.rows():
                self.end_row(self.visit(root, row))
        else:
            self.recorder.summary.headers.update(dict.fromkeys(columns))
            names = [name for name in columns if any(columns[name])]
            cells: Any = zip(*[columns[name] for name in names], strict=True)
            for line in cells if names else [()] * batch.size:
                self.end_row(self.visit(root, {}) | self.visit_cells(names, line))
        for slot in self.slots:
            self.hand_over(slot)

    def visit_cells(self, names: list[str], cells: tuple[str, ...]) -> int:
        bits, root = 0, self.root
        for index in range(len(names)):
            cell = cells[index]
            if cell and not cell.isspace():
                slot = root.children.get(names[index])
                bits |= self.visit(slot or self.child(root, names[index]), cell)
        return bits

    def visit(self, slot: Slot, value: object) -> int:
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
        else:
            self.visit_number(slot, value)
        return slot.filled_bits

    def visit_null(self, slot: Slot) -> int:
        slot.nulls += 1
        if slot.nulls == 1:
            self.first(slot, "null")
        if slot.last_null_row != self.row:
            slot.last_null_row = self.row
            slot.null += 1
        return slot.null_bits

    def visit_number(self, slot: Slot, value: object) -> None:
        if isinstance(value, float):
            slot.floats += 1
            if slot.floats == 1:
                self.first(slot, "number")
            if not isfinite(value):
                self.first(slot, "non-finite number")
                return
        else:
            slot.integers += 1
            if slot.integers == 1:
                self.first(slot, "integer")
            values = slot.integer_values
            if values is not None and not self.count_value(slot, values, value):
                slot.integer_values = None
        slot.numbers.append(value)
        slot.number_rows.append(self.boxed_row)

    def visit_string(self, slot: Slot, text: str) -> int:
        slot.strings += 1
        if slot.strings == 1:
            self.first(slot, "string")
        values = slot.string_values
        if values is not None and not self.count_value(slot, values, text):
            slot.string_values = None
        if len(text) == 0:
            self.count_empty(slot, "empty string")
            return slot.filled_bits
        if slot.wants_texts:
            slot.texts.append(text)
            slot.text_rows.append(self.boxed_row)
        opening = ord(text[0])
        if opening != _OPEN_BRACE and opening != _OPEN_BRACKET:
            return slot.filled_bits
        try:
            inside = self.decode(text)
        except (ValueError, RecursionError):
            inside = parse_inside(text)  # NaN, say, which only the standard library reads
        if inside is None:
            return slot.filled_bits
        return slot.filled_bits | self.visit(self.marked(slot, Marker.INSIDE), inside)

    def visit_object(self, slot: Slot, entries: dict[str, object]) -> int:
        slot.objects += 1
        if slot.objects == 1:
            self.first(slot, "object")
        bits = slot.filled_bits
        if len(entries) == 0:
            self.count_empty(slot, "empty object")
        elif slot.is_map:
            self.visit_items(self.marked(slot, Marker.ANY_KEY), list(entries.values()))
        else:
            children = slot.children
            for key, value in entries.items():
                child = children.get(key)
                bits |= self.visit(self.child(slot, key) if child is None else child, value)
        return bits

    def visit_array(self, slot: Slot, items: list[object]) -> None:
        slot.arrays += 1
        if slot.arrays == 1:
            self.first(slot, "array")
        if len(items) == 0:
            self.count_empty(slot, "empty array")
        else:
            self.visit_items(self.marked(slot, Marker.ITEM), items)

    def visit_items(self, slot: Slot, items: list[object]) -> None:
        for item in items:
            earlier_values = len(self.values)
            signature = self.visit(slot, item)
            pattern = self.item_patterns.get(signature)
            if pattern is None:
                pattern = self.item_patterns[signature] = Pattern()
            self.relate(pattern, signature, earlier_values)
            self.item_bits |= signature

    def end_row(self, signature: int) -> None:
        variant = signature | self.item_bits if self.item_bits else signature
        pattern = self.patterns.get(variant)
        if pattern is None:
            pattern = self.patterns[variant] = Pattern()
            self.recorder.meet_variant(variant, self.row)
        pattern.rows += 1
        self.relate(pattern, signature, 0)
        if self.time is not None:
            day = self.recorder.day_key(self.time)
            if day != pattern.day:
                pattern.day = day
                self.recorder.meet_day(day, variant)
        if len(self.patterns) + len(self.item_patterns) > _MOST_PATTERNS:
            self.forget_patterns()
        self.item_bits, self.time = 0, None
        self.row += 1
        self.boxed_row = self.row

    def relate(self, pattern: Pattern, signature: int, earlier_values: int) -> None:
        """Tell the features and values of a row, or of an item, what company they were in."""
        if not pattern.is_spent:
            pattern.is_spent = not self.recorder.teach_features(signature, self.row)
        while len(self.values) > earlier_values:
            value = self.values.pop()
            if value not in pattern.spent_values:
                if value.company.can_learn(signature):
                    value.company.add(self.recorder.spot(self.row), signature)
                else:
                    pattern.spent_values.add(value)

    def count_value(self, slot: Slot, values: dict[Any, Value], key: object) -> bool:
        """Return whether the field's values of this type are still few."""
        value = values.get(key)
        if value is None:
            company = self.recorder.admit(slot.node, key, self.row)
            if company is None:
                return False
            value = values[key] = Value(company)
        value.count += 1
        self.values.append(value)
        return True

    def count_empty(self, slot: Slot, kind: str) -> None:
        slot.empty += 1
        if kind not in slot.node.firsts:
            self.first(slot, kind)

    def first(self, slot: Slot, kind: str) -> None:
        slot.node.firsts.setdefault(kind, self.recorder.keep(self.row))

    def child(self, slot: Slot, key: str) -> Slot:
        slot.children[key] = self.new_slot(slot, key)
        return slot.children[key]

    def marked(self, slot: Slot, marker: Marker) -> Slot:
        inner = slot.marked.get(marker)
        if inner is None:
            inner = slot.marked[marker] = self.new_slot(slot, marker)
        return inner

    def new_slot(self, holder: Slot, step: str | Marker) -> Slot:
        summary = self.recorder.summary
        node, clock = summary.child(holder.node, step), summary.plan.clock
        slot = Slot(node, node.path in summary.plan.maps, bool(clock and clock.path == node.path))
        self.slots.append(slot)
        return slot

    def hand_over(self, slot: Slot) -> None:
        """At the end of a batch, pass on the values that are best looked at all together."""
        if slot.texts:
            are_few = slot.string_values is not None
            slot.wants_texts = self.recorder.add_texts(
                slot.node, slot.texts, slot.text_rows, are_few
            )
            slot.texts, slot.text_rows = [], []
        if slot.numbers:
            self.recorder.add_numbers(slot.node, slot.numbers, slot.number_rows, slot.floats > 0)
            slot.numbers, slot.number_rows = [], []
        if slot.last_row != slot.node.last_row:
            self.recorder.note_last(slot.node, slot.last_row, slot.present)

    def forget_patterns(self) -> None:
        counts = Counter({variant: pattern.rows for variant, pattern in self.patterns.items()})
        self.recorder.summary.count_variants(counts, {})
        self.patterns, self.item_patterns = {}, {}

    def finish(self) -> None:
        self.forget_patterns()
        for slot in self.slots:
            node = slot.node
            node.null, node.empty = slot.null, slot.empty
            node.types.update(null=slot.nulls, boolean=slot.booleans, integer=slot.integers)
            node.types.update(number=slot.floats, string=slot.strings)
            node.types.update(array=slot.arrays, object=slot.objects)
            for values in (slot.string_values, slot.integer_values, slot.boolean_values):
                for key, value in (values or {}).items():
                    node.values[type(key)].counts[key] = value.count
