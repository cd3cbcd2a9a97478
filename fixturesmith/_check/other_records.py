"""Telling a ledger's rows from a project's other records, which share many of its field names.

An order, a reply, another export and a row of the ledger may all have `symbol` and `price`.
"""

from collections.abc import Mapping

from fixturesmith._check.candidates import Candidate
from fixturesmith._check.common_words import HOLDERS, TAGS, is_coined, is_common, spelt_out
from fixturesmith._check.false_alarms import kinds_at
from fixturesmith._core import paths
from fixturesmith._core.errors import near_match
from fixturesmith._fields.field import Field
from fixturesmith._ledger.positions import is_unknown
from fixturesmith._shape.model import Shape

# A dict with this many fields in place of the ledger's is another record.
_MIN_REPLACED = 3
# A fragment lacks at least this many of the usual fields.
_MIN_LACKING_IN_FRAGMENT = 4


def usual_keys(shape: Shape, columns: Mapping[str, Field]) -> set[str]:
    """The keys that nearly all rows have."""
    return {key for key, field in columns.items() if field.present > 0.9 * shape.rows}


class KeyOverlap:
    """A candidate's keys beside a ledger's."""

    def __init__(self, shape: Shape, columns: Mapping[str, Field], candidate: Candidate) -> None:
        self._shape, self._columns, self._candidate = shape, columns, candidate
        row = self._row = candidate.row
        self._known = {key: columns[key] for key in row if key in columns}
        self._foreign = [key for key in row if key not in columns]
        self._required = {key for key, field in columns.items() if field.present == shape.rows}
        self._lacking = self._required - row.keys()

    def is_other_record(self) -> bool:
        is_other = self._is_other_export if self._shape.is_tabular else self._has_other_fields
        return (
            is_other()
            or self._has_other_name()
            or self._is_part_of_other_record()
            or (self._is_fragment() and not self._looks_like_entry())
        )

    def _has_other_name(self) -> bool:
        """Whether it has keys of its own, and another text where all real rows have the same."""
        if len(self._foreign) < 2:
            return False
        for key, field in self._known.items():
            value = self._row[key]
            is_constant = [count for _, count in field.values] == [self._shape.rows]
            is_text = isinstance(value, str) and not is_unknown(value)
            if is_constant and is_text and not field.masked and not field.has_value(value):
                return True
        return False

    def _is_other_export(self) -> bool:
        """A later version of an export has more columns. Another has some in place of others."""
        is_table = self._candidate.is_tabular
        foreign = [key for key in self._foreign if not key.startswith("column_")]
        lacking = self._columns.keys() - self._row.keys() if is_table else self._lacking
        if len(foreign) == 1 and near_match(foreign[0], lacking):
            return False
        return bool(foreign and lacking) or (len(foreign) > 1 and not is_table)

    def _has_other_fields(self) -> bool:
        """Whether it has its own fields in place of the ledger's, like an order or another log."""
        if len(self._lacking) < _MIN_REPLACED:
            return False
        own = sum(not near_match(key, self._lacking) for key in self._foreign)
        return own >= _MIN_REPLACED or (own > 1 and self._lacks_time())

    def _is_part_of_other_record(self) -> bool:
        """Whether it is listed under a key such as `"drafts"`, and could not stand alone."""
        holder = spelt_out(self._candidate.listed_under or "")
        is_ledger_name = holder == spelt_out(self._shape.name)
        if not holder or is_ledger_name or HOLDERS.intersection(holder.split()):
            return False
        lacks_all = bool(self._required) and self._lacking == self._required
        return lacks_all or self._lacks_time()

    def _lacks_time(self) -> bool:
        return any(self._columns[key].is_time for key in self._lacking)

    def _is_fragment(self) -> bool:
        """Whether it lacks most of the usual fields, so that its few keys prove little."""
        usual = usual_keys(self._shape, self._columns)
        lacking = usual - self._row.keys() - self._candidate.unsure
        return len(lacking) >= max(_MIN_LACKING_IN_FRAGMENT, len(usual) / 2)

    def _looks_like_entry(self) -> bool:
        """Whether it has something peculiar to this ledger, and is dated or stands in a list."""
        kinds = [self._row[key] for key in self._known if self._names_kind(key)]
        is_dated = any(field.path == self._shape.clock for field in self._known.values())
        is_unmistakable = any(map(is_coined, kinds)) or any(map(self._holds_fields, self._known))
        if is_unmistakable or (is_dated and kinds):
            return True
        if self._foreign:
            return False
        if is_dated:
            return not all(map(is_common, self._known))
        is_listed = self._candidate.group is not None or self._candidate.is_logged
        return is_listed and (bool(kinds) or any(map(is_coined, self._known)))

    def _names_kind(self, key: str) -> bool:
        """Whether a key has one of the values by which the ledger sorts its rows."""
        field, value = self._known[key], self._row[key]
        if not isinstance(value, str):
            return False
        is_status = key.lower() in TAGS and field.has_value(value)
        return is_status or value in kinds_at(self._shape, field.path)

    def _holds_fields(self, key: str) -> bool:
        """Whether a key has an object with some of the fields that the ledger has there."""
        path, value = self._known[key].path, self._row[key]
        inner_keys = value if isinstance(value, dict) else ()
        return any(paths.child(path, inner) in self._shape.fields for inner in inner_keys)
