"""The running counts of a pass."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final

from fixturesmith._fields.cooccurrence import CooccurrenceCounts
from fixturesmith._fields.node import Node

from .columns import PendingValues

if TYPE_CHECKING:
    from mypy_extensions import i64

MAX_COMPARED: Final = 12
NO_MARK: Final = -1


class RowCount:
    """In how many rows something was seen."""

    def __init__(self, implied: RowCount | None = None) -> None:
        self.implied = implied
        self.rows: i64 = 0
        self.last_row: i64 = -1

    def add(self, row: i64) -> None:
        if self.last_row != row:
            self.last_row = row
            self.rows += 1
            if self.implied is not None:
                self.implied.add(row)


class Tally:
    """How often something was seen."""

    def __init__(self, name: str, presence: RowCount | None = None) -> None:
        self.name = name
        self.presence = presence
        self.count: i64 = 0


class Pattern:
    """One signature. Most of its rows teach nothing new, and this remembers that."""

    def __init__(self, number: int) -> None:
        # Its place in `KnownValue.spent`.
        self.byte: i64 = number // 8
        self.bit: i64 = 1 << number % 8
        self.rows = 0
        self.day: object = None
        self.is_spent = False


class KnownValue:
    """One value of a field that has few."""

    def __init__(self, value: object, cooccurrence: CooccurrenceCounts) -> None:
        self.value = value
        self.encoded = value.encode("utf-8", "surrogatepass") if isinstance(value, str) else b""
        self.learn: Any = cooccurrence.learn
        self.tally = Tally("value")
        # One bit for each pattern from which it has nothing more to learn.
        self.spent = b""
        # The one before it in the current row.
        self.earlier: KnownValue | None = None

    def has_spent(self, pattern: Pattern) -> bool:
        size: i64 = len(self.spent)
        return pattern.byte < size and self.spent[pattern.byte] & pattern.bit != 0


class Values:
    """A field's values of one type, for as long as they are few."""

    def __init__(self) -> None:
        self.are_few = True
        self.known: dict[object, KnownValue] = {}
        # Those that the scanner compares a text with: all, or among many only the latest.
        self.likely: list[KnownValue] = []

    def add(self, value: KnownValue) -> None:
        self.known[value.value] = value
        if len(self.known) <= MAX_COMPARED:
            self.likely.append(value)
        else:
            self.likely = [value]

    def overflow(self) -> None:
        self.are_few, self.known, self.likely = False, {}, []


class Numerals:
    """A field's numbers in strings that are only counted, since they lie in a known range."""

    def __init__(self) -> None:
        self.tally = Tally("numeral")
        # The range starts out empty. It leaves out its ends, which may have been rounded.
        self.low, self.high = 0.0, 0.0
        self.mark: i64 = NO_MARK

    def widen(self, low: float, high: float, mark: str | None) -> None:
        self.low, self.high = low, high
        self.mark = NO_MARK if mark is None else ord(mark)


class FieldCounter:
    """The running counts of one field."""

    def __init__(self, node: Node, key: str, is_map: bool, is_clock: bool) -> None:
        self.node = node
        self.key = key
        self.is_map = is_map
        self.is_clock = is_clock
        self.filled_bits: Any = node.there | node.filled
        self.null_bits: Any = node.there | node.nulled
        self.children: dict[str, FieldCounter] = {}
        # Keys mostly come in a few orders, which saves looking them up. These are the ones seen
        # first within this field, and straight after it.
        self.first_keys: list[FieldCounter] = []
        self.next_keys: list[FieldCounter] = []
        # For the items of an array, the entries of a map, and the JSON within a string.
        self.item: FieldCounter | None = None
        self.entry: FieldCounter | None = None
        self.inside: FieldCounter | None = None
        self.present = present = RowCount()
        self.null = RowCount(present)
        self.nulls, self.booleans = Tally("null", self.null), Tally("boolean", present)
        self.integers, self.floats = Tally("integer", present), Tally("number", present)
        self.strings = Tally("string", present)
        self.arrays, self.objects = Tally("array", present), Tally("object", present)
        self.empty_strings, self.empty_arrays = Tally("empty string"), Tally("empty array")
        self.empty_objects, self.non_finite = Tally("empty object"), Tally("non-finite number")
        # These are apart because True == 1.
        self.string_values, self.number_values, self.boolean_values = Values(), Values(), Values()
        self.wants_texts = True
        self.texts, self.numbers = PendingValues(), PendingValues()
        # Numbers in this range, which starts out empty, are only counted.
        self.low, self.high = 1.0, 0.0
        self.low_integer, self.high_integer = 1, 0
        self.numerals = Numerals()
        # For the scanner: the key as last written, with its colon, and the last object that had it.
        # No key starts with a line end.
        self.label = b"\n"
        self.last_object: i64 = 0
        # For `join`.
        self.last_before: Any = None
        self.last_own: Any = None
        self.last_joined: Any = None

    def join_likely(self, likely: list[FieldCounter]) -> None:
        if len(likely) < MAX_COMPARED and self not in likely:
            likely.append(self)

    def join(self, before: Any, own: Any) -> Any:
        """`before | own`. Both are often as last time, and a new long integer is costly."""
        if before is not self.last_before or own is not self.last_own:
            self.last_before, self.last_own, self.last_joined = before, own, before | own
        return self.last_joined


class Current:
    """What has been gathered of the row that is being walked."""

    def __init__(self) -> None:
        self.row: i64 = 0
        # The same number, boxed once for all the columns that it goes into.
        self.boxed_row: object = 0
        # The latest of its values from fields that have few. The others are linked from it.
        self.value: KnownValue | None = None
        self.item_bits: Any = None
        self.time: object = None
        self.position: object = None

    def push(self, value: KnownValue) -> None:
        value.earlier = self.value
        self.value = value

    def pop(self) -> KnownValue:
        value = self.value
        assert value is not None
        # A link left behind could close a cycle, and nothing collects those during a pass.
        self.value, value.earlier = value.earlier, None
        return value

    def add_item(self, signature: Any) -> None:
        self.item_bits = signature if self.item_bits is None else self.item_bits | signature

    def advance(self) -> None:
        self.item_bits = self.time = self.position = None
        self.row += 1
        self.boxed_row = self.row
