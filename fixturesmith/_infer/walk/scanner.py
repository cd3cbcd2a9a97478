"""Counts JSON straight from its text, if it holds nothing that the walk has yet to see.

After the first few thousand rows, nearly every row has only known keys, types and values. Parsing
such a row into objects, and freeing them again, costs several times as much as counting it.

The skim never explains and never learns. At anything new, odd or broken it gives up, having
counted nothing, and the text goes to the parser and the walk. It pays only when compiled.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, cast

from fixturesmith._infer.node import EARLY_ROWS

from .columns import Column
from .patterns import Patterns
from .slots import MAX_COMPARED, Current, Slot, Tally, Value, Values
from .text import (
    Unfamiliar,
    end_of_plain,
    end_of_string,
    expect,
    is_at,
    is_digit,
    is_in_number,
    is_opening,
    is_space,
    json_inside,
    may_hold_json,
    parse,
    read_key,
    skip_spaces,
)

if TYPE_CHECKING:
    from mypy_extensions import i64

_EARLY_ROWS: Final[int] = EARLY_ROWS
# A float holds this many digits exactly, and so dividing them by a power of ten rounds rightly.
_EXACT_DIGITS: Final = 15
_LONGEST_REST: Final = 64


class ByteScanner:
    def __init__(self, current: Current, patterns: Patterns) -> None:
        self.current = current
        self.patterns = patterns
        # The feature bits of the value that was read last.
        self.bits: Any = None
        # What to count if the whole text turns out familiar, and what to take back if not.
        self.tallies: list[Tally] = []
        self.tally_count: i64 = 0
        self.columns: list[Column] = []
        self.column_count: i64 = 0
        # What `undo` puts back.
        self.value_before: Value | None = None
        self.item_bits_before: Any = None
        self.time_before: object = None
        # Numbers the objects, so that a key can tell that it was in this one already.
        self.objects = 0
        self.hits = self.misses = self.rest = self.last_rest = 0

    def start_batch(self) -> bool:
        """Return whether to skim it. After a batch of many misses it rests, longer each time."""
        if self.hits or self.misses:
            is_poor = 3 * self.misses > self.hits
            longer = min(2 * self.last_rest + 1, _LONGEST_REST)
            self.rest = self.last_rest = longer if is_poor else 0
            self.hits = self.misses = 0
        self.rest -= 1
        return self.rest < 0

    def count(self, slot: Slot, text: bytes) -> Any:
        """Count one JSON value and return its feature bits, or count nothing and return None."""
        self.begin()
        try:
            self.read_all(slot, text)
        except (ValueError, IndexError):
            self.undo()
            return None
        self.commit()
        return self.bits

    def begin(self) -> None:
        current = self.current
        self.value_before, self.item_bits_before = current.value, current.item_bits
        self.time_before = current.time
        self.tally_count = self.column_count = 0

    def undo(self) -> None:
        current = self.current
        current.value, current.item_bits = self.value_before, self.item_bits_before
        current.time = self.time_before
        for column in self.columns[: self.column_count]:
            del column.values[-1], column.rows[-1]
        self.misses += 1

    def commit(self) -> None:
        index: i64 = 0
        while index < self.tally_count:
            tally = self.tallies[index]
            tally.count += 1
            if tally.presence is not None:
                tally.presence.add(self.current.row)
            index += 1
        self.hits += 1

    def read_all(self, slot: Slot, text: bytes) -> None:
        at = self.read(slot, text, 0)
        while at < len(text):
            if not is_space(text[at]):
                raise Unfamiliar
            at += 1

    def read(self, slot: Slot, text: bytes, at: i64) -> i64:
        """Read the value that starts at `at`, and return where it ends."""
        at = skip_spaces(text, at)
        opening: i64 = text[at]
        if opening == ord('"'):
            return self.read_string(slot, text, at)
        if opening == ord("{"):
            self.note(slot.objects)
            if not slot.is_map:
                return self.read_object(slot, text, at + 1)
            at = self.read_items(slot.entry, slot.empty_objects, text, at + 1, ord("}"))
        elif opening == ord("["):
            self.note(slot.arrays)
            at = self.read_items(slot.item, slot.empty_arrays, text, at + 1, ord("]"))
        elif opening == ord("n"):
            self.note(slot.nulls)
            self.bits = slot.null_bits
            return expect(text, at, b"null")
        elif opening == ord("t") or opening == ord("f"):
            is_true = opening == ord("t")
            self.note(slot.booleans)
            self.note_value(find(slot.boolean_values, is_true))
            at = expect(text, at, b"true" if is_true else b"false")
        else:
            at = self.read_number(slot, text, at)
        self.bits = slot.filled_bits
        return at

    def read_object(self, slot: Slot, text: bytes, at: i64) -> i64:
        bits = slot.filled_bits
        at = skip_spaces(text, at)
        if text[at] == ord("}"):
            self.note(slot.empty_objects)
        else:
            self.objects += 1
            this_object = self.objects
            likely = slot.first_keys
            while True:
                child = find_child(slot, likely, text, at)
                if child.last_object == this_object:
                    raise Unfamiliar  # a repeated key
                child.last_object = this_object
                at = skip_spaces(text, self.read(child, text, at + len(child.label)))
                bits = child.join(bits, self.bits)
                likely = child.next_keys
                if text[at] != ord(","):
                    break
                at = skip_spaces(text, at + 1)
        self.bits = bits
        return expect(text, at, b"}")

    def read_items(self, slot: Slot | None, empty: Tally, text: bytes, at: i64, end: i64) -> i64:
        """Read the rest of an array, or of a map."""
        at = skip_spaces(text, at)
        if text[at] == end:
            self.note(empty)
            return at + 1
        if slot is None:
            raise Unfamiliar
        keys: set[str] | None = set() if end == ord("}") else None
        while True:
            if keys is not None:
                at = read_map_key(keys, text, at)
            earlier = self.current.value
            at = skip_spaces(text, self.read(slot, text, at))
            self.end_item(earlier)
            if text[at] == end:
                return at + 1
            at = expect(text, at, b",")

    def end_item(self, earlier: Value | None) -> None:
        pattern = self.patterns.of_items.get(self.bits)
        if pattern is None or not pattern.is_spent:
            raise Unfamiliar
        while self.current.value is not earlier:
            if not self.current.pop().has_spent(pattern):
                raise Unfamiliar
        self.current.add_item(self.bits)

    def read_string(self, slot: Slot, text: bytes, at: i64) -> i64:
        stop = end_of_plain(text, at + 1)
        string: str | None = None
        if text[stop] != ord('"'):
            stop = end_of_string(text, stop)
            string = parse(text[at : stop + 1])
        self.note_string(slot, text, at + 1, stop, string)
        return stop + 1

    def note_string(
        self, slot: Slot, text: bytes, start: i64, stop: i64, string: str | None
    ) -> None:
        """Without `string`, it is `text[start:stop]`, which is plain ASCII."""
        self.note(slot.strings)
        self.bits = slot.filled_bits
        is_plain = string is None
        if slot.string_values.are_few:
            value = find_text(slot.string_values, text, start, stop) if is_plain else None
            if value is None:
                string = text[start:stop].decode("ascii") if string is None else string
                value = find(slot.string_values, string)
            self.note_value(value)
            string = cast(str, value.value)
        if start == stop:
            self.note(slot.empty_strings)
        elif slot.wants_texts or slot.is_clock or not is_plain or is_opening(text[start]):
            self.use_string(slot, text[start:stop].decode("ascii") if string is None else string)

    def use_string(self, slot: Slot, string: str) -> None:
        if slot.is_clock:
            self.current.time = string
        if slot.wants_texts:
            self.append(slot.texts, string)
        if not may_hold_json(string):
            return
        if slot.inside is not None:
            self.read_all(slot.inside, string.encode())
            self.bits = slot.filled_bits | self.bits
        elif json_inside(string) is not None:
            raise Unfamiliar

    def read_number(self, slot: Slot, text: bytes, start: i64) -> i64:
        is_negative = text[start] == ord("-")
        at = first = start + 1 if is_negative else start
        digits: i64 = 0
        # 0 before the point, and then 10 to the power of the digits after it.
        scale: i64 = 0
        while at - first < _EXACT_DIGITS:
            byte: i64 = text[at]
            if ord("0") <= byte <= ord("9"):
                digits, scale = 10 * digits + byte - ord("0"), 10 * scale
            elif byte == ord(".") and scale == 0 and at > first:
                scale = 1
            else:
                break
            at += 1
        starts_well = at > first and (text[first] != ord("0") or not is_digit(text[first + 1]))
        if not starts_well or scale == 1 or is_in_number(text[at]):
            return self.read_long_number(slot, text, start)
        if scale:
            size = float(digits) / float(scale)
            self.note_float(slot, -size if is_negative else size)
        else:
            self.note_integer(slot, -digits if is_negative else digits)
        return at

    def read_long_number(self, slot: Slot, text: bytes, start: i64) -> i64:
        at = start
        while is_in_number(text[at]):
            at += 1
        number = parse(text[start:at])
        if isinstance(number, int):
            self.note_integer(slot, number)
        else:
            self.note_float(slot, number)
        return at

    def note_integer(self, slot: Slot, number: int) -> None:
        self.note(slot.integers)
        is_in_range = slot.low_integer <= number <= slot.high_integer
        if not is_in_range or slot.number_values.are_few or slot.is_clock:
            self.use_number(slot, number, is_in_range)

    def note_float(self, slot: Slot, number: float) -> None:
        self.note(slot.floats)
        is_in_range = slot.low <= number <= slot.high
        if not is_in_range or slot.number_values.are_few or slot.is_clock:
            self.use_number(slot, number, is_in_range)

    def use_number(self, slot: Slot, number: object, is_in_range: bool) -> None:
        if slot.is_clock:
            self.current.time = number
        if slot.number_values.are_few:
            self.note_value(find(slot.number_values, number))
        if not is_in_range:
            self.append(slot.numbers, number)

    def note(self, tally: Tally) -> None:
        # The first few rows of each kind are kept, and so are the walk's.
        if tally.count == 0 or (tally.presence is not None and tally.presence.rows < _EARLY_ROWS):
            raise Unfamiliar
        self.defer(tally)

    def note_value(self, value: Value) -> None:
        self.defer(value.tally)
        self.current.push(value)

    def defer(self, tally: Tally) -> None:
        # These lists are written over, never emptied, so they need no new memory for each text.
        if self.tally_count < len(self.tallies):
            self.tallies[self.tally_count] = tally
        else:
            self.tallies.append(tally)
        self.tally_count += 1

    def append(self, column: Column, value: object) -> None:
        column.values.append(value)
        column.rows.append(self.current.boxed_row)
        if self.column_count < len(self.columns):
            self.columns[self.column_count] = column
        else:
            self.columns.append(column)
        self.column_count += 1


def find(values: Values, key: object) -> Value:
    value = values.known.get(key)
    if value is None:
        raise Unfamiliar
    return value


def find_text(values: Values, text: bytes, start: i64, stop: i64) -> Value | None:
    """Comparing with a field's first few strings is quicker than making one to look up."""
    value = values.first
    tries: i64 = MAX_COMPARED
    while value is not None and tries:
        size: i64 = len(value.encoded)
        if size == stop - start and is_at(text, start, value.encoded):
            return value
        value, tries = value.next, tries - 1
    return None


def find_child(slot: Slot, likely: list[Slot], text: bytes, at: i64) -> Slot:
    """The field whose key stands at `at`. Its `label` is then the key as written there."""
    for each in likely:
        if is_at(text, at, each.label):
            return each
    key, stop = read_key(text, at)
    child = slot.children.get(key)
    if child is None:
        raise Unfamiliar
    child.label = text[at:stop]
    child.join_likely(likely)
    return child


def read_map_key(keys: set[str], text: bytes, at: i64) -> i64:
    key, stop = read_key(text, skip_spaces(text, at))
    if key in keys:
        raise Unfamiliar
    keys.add(key)
    return stop
