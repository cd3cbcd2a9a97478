"""Counts JSON straight from its text, if it holds nothing that the walk has yet to see.

After the first few thousand rows, nearly every row has only known keys, types and values. Parsing
such a row into objects, and freeing them again, costs several times as much as counting it.

The scanner never explains and never learns. At anything new, odd or broken it gives up, having
counted nothing, and the text goes to the parser and the walk. It pays only when compiled.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, cast

from fixturesmith._fields.node import EARLY_ROWS

from .columns import PendingValues
from .counters import MAX_COMPARED, Current, FieldCounter, KnownValue, Numerals, Tally, Values
from .patterns import Patterns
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
    read_digits,
    read_key,
    skip_spaces,
)

if TYPE_CHECKING:
    from mypy_extensions import i64

_EARLY_ROWS: Final[int] = EARLY_ROWS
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
        self.columns: list[PendingValues] = []
        self.column_count: i64 = 0
        # What `undo` puts back.
        self.value_before: KnownValue | None = None
        self.item_bits_before: Any = None
        self.time_before: object = None
        # Numbers the objects, so that a key can tell that it was in this one already.
        self.objects: i64 = 0
        self.hits = self.misses = self.rest = self.last_rest = 0

    def start_batch(self) -> bool:
        """Return whether to scan it. After a batch of many misses it rests, longer each time."""
        if self.hits or self.misses:
            is_poor = 3 * self.misses > self.hits
            longer = min(2 * self.last_rest + 1, _LONGEST_REST)
            self.rest = self.last_rest = longer if is_poor else 0
            self.hits = self.misses = 0
        self.rest -= 1
        return self.rest < 0

    def count(self, counter: FieldCounter, text: bytes) -> Any:
        """Count one JSON value and return its feature bits, or count nothing and return None."""
        self.begin()
        try:
            self.read_all(counter, text)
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

    def read_all(self, counter: FieldCounter, text: bytes) -> None:
        at = self.read(counter, text, 0)
        while at < len(text):
            if not is_space(text[at]):
                raise Unfamiliar
            at += 1

    def read(self, counter: FieldCounter, text: bytes, at: i64) -> i64:
        """Read the value that starts at `at`, and return where it ends."""
        at = skip_spaces(text, at)
        opening: i64 = text[at]
        if opening == ord('"'):
            return self.read_string(counter, text, at)
        if opening == ord("{"):
            self.note(counter.objects)
            if not counter.is_map:
                return self.read_object(counter, text, at + 1)
            at = self.read_items(counter.entry, counter.empty_objects, text, at + 1, ord("}"))
        elif opening == ord("["):
            self.note(counter.arrays)
            at = self.read_items(counter.item, counter.empty_arrays, text, at + 1, ord("]"))
        elif opening == ord("n"):
            self.note(counter.nulls)
            self.bits = counter.null_bits
            return expect(text, at, b"null")
        elif opening == ord("t") or opening == ord("f"):
            is_true = opening == ord("t")
            self.note(counter.booleans)
            self.note_value(find(counter.boolean_values, is_true))
            at = expect(text, at, b"true" if is_true else b"false")
        else:
            at = self.read_number(counter, text, at)
        self.bits = counter.filled_bits
        return at

    def read_object(self, counter: FieldCounter, text: bytes, at: i64) -> i64:
        bits = counter.filled_bits
        at = skip_spaces(text, at)
        if text[at] == ord("}"):
            self.note(counter.empty_objects)
        else:
            self.objects += 1
            this_object = self.objects
            likely = counter.first_keys
            while True:
                child = find_child(counter, likely, text, at)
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

    def read_items(
        self, counter: FieldCounter | None, empty: Tally, text: bytes, at: i64, end: i64
    ) -> i64:
        """Read the rest of an array, or of a map."""
        at = skip_spaces(text, at)
        if text[at] == end:
            self.note(empty)
            return at + 1
        if counter is None:
            raise Unfamiliar
        keys: set[str] | None = set() if end == ord("}") else None
        while True:
            if keys is not None:
                at = read_map_key(keys, text, at)
            earlier = self.current.value
            at = skip_spaces(text, self.read(counter, text, at))
            self.end_item(earlier)
            if text[at] == end:
                return at + 1
            at = expect(text, at, b",")

    def end_item(self, earlier: KnownValue | None) -> None:
        pattern = self.patterns.of_items.get(self.bits)
        if pattern is None or not pattern.is_spent:
            raise Unfamiliar
        while self.current.value is not earlier:
            if not self.current.pop().has_spent(pattern):
                raise Unfamiliar
        self.current.add_item(self.bits)

    def read_string(self, counter: FieldCounter, text: bytes, at: i64) -> i64:
        stop = end_of_plain(text, at + 1, ord("\\"))
        string: str | None = None
        if text[stop] != ord('"'):
            stop = end_of_string(text, stop)
            string = parse(text[at : stop + 1])
        self.note_string(counter, text, at + 1, stop, string)
        return stop + 1

    def note_string(
        self, counter: FieldCounter, text: bytes, start: i64, stop: i64, string: str | None
    ) -> None:
        """Without `string`, it is `text[start:stop]`, which is plain ASCII."""
        self.note(counter.strings)
        self.bits = counter.filled_bits
        is_plain = string is None
        if counter.string_values.are_few:
            value = find_text(counter.string_values, text, start, stop) if is_plain else None
            if value is None:
                string = text[start:stop].decode("ascii") if string is None else string
                value = find(counter.string_values, string)
                if len(counter.string_values.known) > MAX_COMPARED:
                    counter.string_values.likely[0] = value
            self.note_value(value)
            string = cast(str, value.value)
        if start == stop:
            self.note(counter.empty_strings)
        elif counter.wants_texts and is_plain and is_known(counter.numerals, text, start, stop):
            self.defer(counter.numerals.tally)
        elif counter.wants_texts or counter.is_clock or not is_plain or is_opening(text[start]):
            self.use_string(counter, text[start:stop].decode("ascii") if string is None else string)

    def use_string(self, counter: FieldCounter, string: str) -> None:
        if counter.is_clock:
            self.current.time = string
        if counter.wants_texts:
            self.append(counter.texts, string)
        if not may_hold_json(string):
            return
        if counter.inside is not None:
            self.read_all(counter.inside, string.encode())
            self.bits = counter.filled_bits | self.bits
        elif json_inside(string) is not None:
            raise Unfamiliar

    def read_number(self, counter: FieldCounter, text: bytes, start: i64) -> i64:
        is_negative = text[start] == ord("-")
        first = start + 1 if is_negative else start
        digits, scale, at = read_digits(text, first, ord("."))
        starts_well = at > first and (text[first] != ord("0") or not is_digit(text[first + 1]))
        if not starts_well or scale == 1 or is_in_number(text[at]):
            return self.read_long_number(counter, text, start)
        if scale:
            size = float(digits) / float(scale)
            self.note_float(counter, -size if is_negative else size)
        else:
            self.note_integer(counter, -digits if is_negative else digits)
        return at

    def read_long_number(self, counter: FieldCounter, text: bytes, start: i64) -> i64:
        at = start
        while is_in_number(text[at]):
            at += 1
        number = parse(text[start:at])
        if isinstance(number, int):
            self.note_integer(counter, number)
        else:
            self.note_float(counter, number)
        return at

    def note_integer(self, counter: FieldCounter, number: int) -> None:
        self.note(counter.integers)
        is_in_range = counter.low_integer <= number <= counter.high_integer
        if not is_in_range or counter.number_values.are_few or counter.is_clock:
            self.use_number(counter, number, is_in_range)

    def note_float(self, counter: FieldCounter, number: float) -> None:
        self.note(counter.floats)
        is_in_range = counter.low <= number <= counter.high
        if not is_in_range or counter.number_values.are_few or counter.is_clock:
            self.use_number(counter, number, is_in_range)

    def use_number(self, counter: FieldCounter, number: object, is_in_range: bool) -> None:
        if counter.is_clock:
            self.current.time = number
        if counter.number_values.are_few:
            self.note_value(find(counter.number_values, number))
        if not is_in_range:
            self.append(counter.numbers, number)

    def note(self, tally: Tally) -> None:
        # The first few rows of each kind are kept, and so are the walk's.
        if tally.count == 0 or (tally.presence is not None and tally.presence.rows < _EARLY_ROWS):
            raise Unfamiliar
        self.defer(tally)

    def note_value(self, value: KnownValue) -> None:
        self.defer(value.tally)
        self.current.push(value)

    def defer(self, tally: Tally) -> None:
        # These lists are written over, never emptied, so they need no new memory for each text.
        if self.tally_count < len(self.tallies):
            self.tallies[self.tally_count] = tally
        else:
            self.tallies.append(tally)
        self.tally_count += 1

    def append(self, column: PendingValues, value: object) -> None:
        column.values.append(value)
        column.rows.append(self.current.boxed_row)
        if self.column_count < len(self.columns):
            self.columns[self.column_count] = column
        else:
            self.columns.append(column)
        self.column_count += 1


def is_known(numerals: Numerals, text: bytes, start: i64, stop: i64) -> bool:
    """Whether a string is a plain number in the range. A zero is always looked at."""
    if numerals.low >= numerals.high:
        return False
    is_negative = text[start] == ord("-")
    digits, scale, at = read_digits(text, start + 1 if is_negative else start, numerals.mark)
    if at != stop or digits == 0 or scale == 1:
        return False
    size = float(digits) / float(scale or 1)
    return numerals.low < (-size if is_negative else size) < numerals.high


def find(values: Values, key: object) -> KnownValue:
    value = values.known.get(key)
    if value is None:
        raise Unfamiliar
    return value


def find_text(values: Values, text: bytes, start: i64, stop: i64) -> KnownValue | None:
    """Comparing with a few strings is quicker than making one to look up."""
    for value in values.likely:
        size: i64 = len(value.encoded)
        if size == stop - start and is_at(text, start, value.encoded):
            return value
    return None


def find_child(
    counter: FieldCounter, likely: list[FieldCounter], text: bytes, at: i64
) -> FieldCounter:
    """The field whose key stands at `at`. Its `label` is then the key as written there."""
    for each in likely:
        if is_at(text, at, each.label):
            return each
    key, stop = read_key(text, at)
    child = counter.children.get(key)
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
