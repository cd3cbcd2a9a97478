"""The rows that relations are proposed from, by column."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from functools import cached_property
from typing import Any

from fixturesmith._core import paths
from fixturesmith._core.rows import Row
from fixturesmith._fields.field import Field
from fixturesmith._fields.meaning import ID_FORMATS, is_named_like_a_key
from fixturesmith._invariants.entries import Entry, EntryReader, Number
from fixturesmith._invariants.invariant import MIN_ROWS, Condition

# Past these, a field is compared only with its neighbours, so that a wide ledger costs no more
# for each field than a narrow one.
_MAX_PAIRS, _MIN_NEIGHBOURS = 1_600, 3
_MAX_KEYS = 16
_MAX_HOLDERS = 8
# Longer text is a sentence, and no key.
_MAX_WORDS = 6
_MAX_TAGS, _MAX_TAG_VALUES = 4, 40
# For the whole search, in tests of one entry. It is about a second's work.
_BUDGET = 300_000
# Entries with one value of a tag. More would add time, and no evidence that is needed.
_MAX_OF_A_VALUE = 200


class EntryColumn:
    """The entries that have a value in one field."""

    def __init__(self, field: Field) -> None:
        self.field = field
        self.path = field.path
        self.entries: list[Entry] = []
        self.values: list[Any] = []

    @cached_property
    def rows(self) -> set[int]:
        return {entry.row for entry in self.entries}

    @cached_property
    def counts(self) -> Counter[Any]:
        return Counter(self.values)

    @cached_property
    def firsts(self) -> dict[Any, Entry]:
        """The first entry with each value."""
        return dict(zip(reversed(self.values), reversed(self.entries), strict=True))

    @cached_property
    def numbers(self) -> list[Number]:
        numbers = (entry.number(self.path) for entry in self.entries)
        return [number for number in numbers if number is not None]

    @cached_property
    def ends(self) -> tuple[Number, Number]:
        return min(self.numbers, default=0), max(self.numbers, default=0)

    @cached_property
    def is_sorted(self) -> bool:
        in_order = sorted(self.numbers)
        return self.numbers in (in_order, in_order[::-1])

    @cached_property
    def places(self) -> int:
        """The most decimals that a number is written with."""
        exponents = [n.as_tuple().exponent for n in self.numbers if isinstance(n, Decimal)]
        return max([0, *(-int(exponent) for exponent in exponents)])

    @property
    def is_numeric(self) -> bool:
        """Whether it holds numbers or times."""
        return self.field.minimum is not None and not self.field.tag

    @cached_property
    def is_quantity(self) -> bool:
        """Whether it holds numbers that can be added, as ids and times can't."""
        return self.is_numeric and not self.field.is_time and not is_named_like_a_key(self.path)

    @cached_property
    def is_id(self) -> bool:
        """Whether its name or format says that its values name things."""
        if not self.field.can_be_a_key:
            return False
        return self.field.format in ID_FORMATS or is_named_like_a_key(self.path)

    @cached_property
    def can_group_rows(self) -> bool:
        """Whether it is an id, or short text that recurs. Amounts and times repeat by chance."""
        field = self.field
        if self.is_id:
            return True
        if "string" not in field.types or field.format in ("timestamp", "number", "json"):
            return False
        is_recurring = 3 * len(self.counts) <= 2 * len(self.entries)
        return is_recurring and len(str(self.values[-1]).split()) <= _MAX_WORDS


class EntryTable:
    """The entries of one scope: all of them, or those with one value of a tag."""

    def __init__(
        self, sample: "RowSample", scope: str, entries: list[Entry], when: Condition | None = None
    ) -> None:
        self.sample = sample
        self.scope = scope
        self.entries = entries
        self.when = when
        fields = sample.fields
        columns: dict[str, EntryColumn] = {}
        for entry in entries:
            holder: Entry | None = entry
            while holder:
                for path, value in holder.values.items():
                    if value is not None:
                        column = columns.get(path)
                        if column is None:
                            column = columns[path] = EntryColumn(fields[path])
                        column.entries.append(entry)
                        column.values.append(value)
                holder = holder.outer
        self.by_path = {
            path: columns[path] for path in sorted(columns, key=sample.order.__getitem__)
        }
        # Those that relations are proposed for.
        self.columns = list(filter(self._is_worth_searching, self.by_path.values()))

    def _is_worth_searching(self, column: EntryColumn) -> bool:
        if len(column.entries) < MIN_ROWS:
            return False
        if self.when is None:
            return True
        # What holds for a field that only these rows have was found in the whole table.
        everywhere = self.whole.by_path[column.path]
        if everywhere not in self.whole.columns or column.path == self.when.path:
            return False
        tag_values = (entry.value(self.when.path) for entry in everywhere.entries)
        return not all(map(self.when.has_value, tag_values))

    @property
    def whole(self) -> "EntryTable":
        """The table of this scope with all tag values."""
        return self.sample.tables[self.scope]

    def is_own(self, column: EntryColumn) -> bool:
        """Whether a field is in this scope itself, and not in the row around it."""
        return paths.scope(column.path) == self.scope

    def having(self, *fields: str) -> Iterator[Entry]:
        """The entries that have a value in each of the fields."""
        rarest = min(fields, key=lambda path: len(self.by_path[path].entries))
        # A field that every entry has needs no look.
        others = [
            path
            for path in fields
            if path != rarest and len(self.by_path[path].entries) < len(self.entries)
        ]
        for entry in self.by_path[rarest].entries:
            if not others or None not in map(entry.value, others):
                yield entry

    def pairs(self, columns: Sequence[EntryColumn]) -> Iterator[tuple[EntryColumn, EntryColumn]]:
        """The pairs of the columns that share a row, each in row order."""
        reach = max(_MIN_NEIGHBOURS, _MAX_PAIRS // max(1, len(columns)))
        self.sample.is_capped |= reach + 1 < len(columns)
        for index, first in enumerate(columns):
            for second in columns[index + 1 : index + 1 + reach]:
                is_here = self.is_own(first) or self.is_own(second)
                if is_here and not first.rows.isdisjoint(second.rows):
                    yield first, second

    @cached_property
    def repeating_keys(self) -> list[EntryColumn]:
        """The keys that repeat, those that look like ids first."""
        keys = []
        for column in self.columns:
            # Among the few rows of one kind, any word goes with much else.
            is_key = column.is_id if self.when else column.can_group_rows
            if is_key and 1 < len(column.counts) < len(column.entries) - 1:
                keys.append(column)
        keys.sort(key=lambda column: (not column.is_id, -len(column.entries)))
        self.sample.is_capped |= len(keys) > _MAX_KEYS
        return keys[:_MAX_KEYS]

    @cached_property
    def tags(self) -> list[EntryColumn]:
        """The fields that say what kind of row this is, though they may decide no other field."""
        tags = []
        for column in self.by_path.values():
            field = column.field
            is_label = field.tag or (field.values and not column.is_numeric and not column.is_id)
            if is_label and self.is_own(column) and len(column.counts) > 1:
                tags.append(column)
        tags.sort(key=lambda each: (not each.field.tag, -len(each.entries), len(each.counts)))
        return tags[:_MAX_TAGS]

    def by_tag_value(self) -> Iterator["EntryTable"]:
        room = _MAX_TAG_VALUES
        for tag in self.tags:
            groups: dict[Any, list[Entry]] = defaultdict(list)
            for entry, value in zip(tag.entries, tag.values, strict=True):
                groups[value].append(entry)
            for value, _ in tag.field.values:
                if len(groups[value]) >= MIN_ROWS and room:
                    room -= 1
                    when = Condition(tag.path, values=(value,))
                    yield EntryTable(self.sample, self.scope, groups[value][:_MAX_OF_A_VALUE], when)


class RowSample:
    """Some rows of a ledger as entries, with a table for each scope."""

    def __init__(self, fields: Mapping[str, Field], rows: Mapping[int, Row]) -> None:
        """`rows` are by their numbers in the ledger, in order. `fields` are in row order."""
        self.fields = fields
        self.order = {path: place for place, path in enumerate(fields)}
        reader = EntryReader(fields, fields)
        self.rows = [reader.read(row, number) for number, row in rows.items()]
        # The first rows, up to the first gap.
        self.unbroken = [row for place, row in enumerate(self.rows) if row.row == place]
        # Whether some fields were not compared.
        self.is_capped = False
        self._budget = _BUDGET
        scopes: dict[str, list[Entry]] = {paths.ROOT: self.rows}
        for row in self.rows:
            for scope, items in row.items.items():
                scopes.setdefault(scope, []).extend(items)
        self.tables = {scope: EntryTable(self, scope, each) for scope, each in scopes.items()}

    def spend(self, work: int) -> bool:
        """Count work, in tests of one entry. Return whether there was room for it."""
        self._budget -= work
        self.is_capped |= self._budget < 0
        return self._budget >= 0

    def columns_with(self, value: Any) -> list[EntryColumn]:
        """The columns of any scope that may name things, and that have this value."""
        return self._columns_by_value.get(value, [])

    @cached_property
    def _columns_by_value(self) -> dict[Any, list[EntryColumn]]:
        index: dict[Any, list[EntryColumn]] = defaultdict(list)
        for table in self.tables.values():
            for column in table.columns:
                if table.is_own(column) and not column.field.values:
                    for value in column.counts:
                        # A value that very many fields have, as a small number is, names nothing.
                        if len(index[value]) < _MAX_HOLDERS or column.is_id:
                            index[value].append(column)
        return index
