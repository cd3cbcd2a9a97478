"""Telling a ledger's rows from other dicts, by weighing the evidence in their keys and values.

A false alarm gets a hook uninstalled, so a few common keys are never enough on their own.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from fixturesmith._check import common_words
from fixturesmith._check.candidates import Candidate
from fixturesmith._check.common_words import is_coined, is_common, letters_of
from fixturesmith._check.other_records import KeyOverlap, usual_keys
from fixturesmith._core import paths
from fixturesmith._core.errors import near_match
from fixturesmith._core.settings import Settings
from fixturesmith._core.times import parse_time
from fixturesmith._fields.field import Field
from fixturesmith._ledger.positions import UNKNOWN, KnownFields, KnownTable, is_unknown
from fixturesmith._shape.model import Shape

# The evidence that makes a row.
_ENOUGH = 2.5
# What each key adds.
_COMMON_KEY = 0.5  # a word that every program uses, such as `name`
_RARE_WORD = 1.25
_COINED_KEY = 2.0  # such as `link_card`
_STRANGE_KEY = -1.6  # the ledger lacks it
# What each value adds, if the ledger has it too.
_COMMON_VALUE = 0.25  # such as "ok"
_COMMON_TAG_VALUE = 1.0
_RARE_VALUE = 1.5
_COINED_VALUE = 2.0  # in a tag, such as "CodeReview"
# What any other value adds.
_SAME_FORMAT = 0.5
_MAX_FROM_INSIDE = 2.0  # for an object, from its own keys and values
_UNSEEN_TAG_VALUE = -0.5
_WRONG_KIND = -1.0
# What the dict as a whole adds.
_LISTED = 0.5
_AMONG_ROWS = 1.5  # its list has a sure row of the same ledger
_NEARLY_WHOLE = 1.0  # it has most of the fields that nearly all rows have
_NOTHING_USUAL = -1.0  # it has none of them


@dataclass(frozen=True, eq=False)
class FakeRow:
    candidate: Candidate
    shape: Shape


class Recogniser:
    """Tells the rows of some shapes. Each comes with the settings that read its fixtures."""

    def __init__(self, readings: Mapping[Shape, Settings]) -> None:
        self._columns = {shape: top_fields(shape) for shape in readings}
        fields: list[tuple[str, Field]] = []
        tables = []
        for shape, columns in self._columns.items():
            fields += columns.items()
            if shape.is_tabular:
                layouts = {key: f.layout if f.is_time else None for key, f in columns.items()}
                tables.append(KnownTable(layouts, readings[shape].delimiter))
        self.known = KnownFields(
            names=frozenset(key for key, _ in fields),
            containers=frozenset(key for key, f in fields if f.types.keys() & {"object", "array"}),
            tables=tables,
            title_lines=max((each.title_lines or 0 for each in readings.values()), default=0),
            footer_lines=max((each.footer_lines or 0 for each in readings.values()), default=0),
        )
        self.encodings = [each.encoding for each in readings.values() if each.encoding]

    def rows_among(self, candidates: Sequence[Candidate]) -> list[FakeRow]:
        """The candidates that are rows, each with the shape that it fits best."""
        weights = {each: dict(self._weights(each)) for each in candidates}
        shapes_in_group: dict[Hashable, set[Shape]] = defaultdict(set)
        for candidate, by_shape in weights.items():
            if candidate.group is not None and by_shape:
                best = max(by_shape, key=by_shape.__getitem__)
                if by_shape[best] >= _ENOUGH:
                    shapes_in_group[candidate.group].add(best)
        rows = []
        for candidate, by_shape in weights.items():
            for shape in shapes_in_group[candidate.group].intersection(by_shape):
                by_shape[shape] += _AMONG_ROWS
            if by_shape and max(by_shape.values()) >= _ENOUGH:
                rows.append(FakeRow(candidate, max(by_shape, key=by_shape.__getitem__)))
        return rows

    def could_make_row(self, keys: set[str], text: str) -> bool:
        """Whether these keys, with the best values that `text` has, weigh enough."""
        for shape, columns in self._columns.items():
            known = {key: columns[key] for key in keys & columns.keys()}
            total = _LISTED + max(_wholeness(shape, columns, known), 0)
            total += sum(_key_weight(k) + _best_value_weight(f, text) for k, f in known.items())
            if total >= _ENOUGH:
                return True
        return False

    def _weights(self, candidate: Candidate) -> Iterator[tuple[Shape, float]]:
        for shape, columns in self._columns.items():
            known = {key: columns[key] for key in candidate.row if key in columns}
            if not known or (candidate.is_tabular and not shape.is_tabular):
                continue
            if _is_about_fields(shape, known, candidate):
                continue
            if not KeyOverlap(shape, columns, candidate).is_other_record():
                yield shape, _weight(shape, columns, known, candidate)


def top_fields(shape: Shape) -> dict[str, Field]:
    """The fields that are keys of a row, by key."""
    steps = ((paths.split(path), field) for path, field in shape.fields.items())
    return {key: field for (key, *rest), field in steps if isinstance(key, str) and not rest}


def _is_about_fields(shape: Shape, known: dict[str, Field], candidate: Candidate) -> bool:
    """Whether the keys name fields for another purpose: columns, counts, labels, types."""
    row = candidate.row
    if 2 * len(known) < len(row) - 1:
        return True
    written = [key for key in known if row[key] != UNKNOWN and row[key] is not None]
    misfits = sum(not _is_same_kind(known[key], row[key]) for key in written)
    if 2 * misfits > len(written):
        return True
    if len(written) > 1 and all(letters_of(key) == letters_of(str(row[key])) for key in written):
        return True
    # One key alone is a row only among others, as a tag, or where real rows are as bare.
    if len(row) > 1 or candidate.group is not None or any(each.tag for each in known.values()):
        return False
    return all(len(example) > 1 for example in shape.examples[:20])


def _weight(
    shape: Shape, columns: dict[str, Field], known: dict[str, Field], candidate: Candidate
) -> float:
    row = candidate.row
    total = _LISTED if candidate.group is not None else 0
    for key, field in known.items():
        total += _key_weight(key) + _value_weight(shape, field, row[key])
    strange = [key for key in row if key not in known]
    for key in strange:
        is_misspelt = near_match(key, columns.keys() - known.keys())
        total += 0 if is_misspelt else _STRANGE_KEY
    wholeness = _wholeness(shape, columns, known)
    # A listed dict may be bare. A table with none of the usual columns is likelier a report.
    may_be_bare = candidate.group is not None and not candidate.is_tabular
    return total + (max(wholeness, 0) if may_be_bare else wholeness)


def _wholeness(shape: Shape, columns: dict[str, Field], known: dict[str, Field]) -> float:
    usual = usual_keys(shape, columns)
    had = len(usual.intersection(known))
    if had >= max(3, 0.7 * len(usual)):
        return _NEARLY_WHOLE
    return _NOTHING_USUAL if usual and not had else 0


@lru_cache(maxsize=1 << 12)
def _key_weight(key: str) -> float:
    """How surely a key points to one ledger: `link_card` does, `name` does not."""
    if is_common(key):
        # Capitals are how one particular program spelt the word.
        return _COMMON_KEY * (1.5 if key != key.lower() else 1)
    return _COINED_KEY if is_coined(key) else _RARE_WORD


def _value_weight(shape: Shape, field: Field, value: Any) -> float:
    if value is None or is_unknown(value):
        return 0
    if not _is_same_kind(field, value):
        return _WRONG_KIND
    if isinstance(value, dict):
        inside = 0.0
        for key, item in value.items():
            if inner := shape.fields.get(paths.child(field.path, key)):
                inside += _key_weight(key) + max(_value_weight(shape, inner, item), 0)
        return min(inside, _MAX_FROM_INSIDE)
    if value != "" and not isinstance(value, bool) and field.has_value(value):
        return _seen_value_weight(field, value)
    if not isinstance(value, str) or not value:
        return 0
    if field.is_time and field.layout:
        return _SAME_FORMAT if parse_time(value, field.layout) else 0
    if field.tag:  # a slip of the pen, or else a hint of another kind of dict
        meant = near_match(value, (seen for seen, _ in field.values if isinstance(seen, str)))
        return _seen_value_weight(field, meant) if meant else _UNSEEN_TAG_VALUE
    return 0


def _seen_value_weight(field: Field, value: Any) -> float:
    text = str(value).lower()
    if text not in common_words.VALUES and len(text) > 1 and not text.replace(".", "").isdigit():
        return _COINED_VALUE if field.tag and is_coined(str(value)) else _RARE_VALUE
    is_telling = field.tag and paths.name(field.path).lower() not in common_words.TAGS
    return _COMMON_TAG_VALUE if is_telling and isinstance(value, str) else _COMMON_VALUE


def _best_value_weight(field: Field, text: str) -> float:
    if "object" in field.types:
        return _MAX_FROM_INSIDE
    # The start of a value is enough, since a near match counts too.
    written = (value for value, _ in field.values if str(value)[:4] in text)
    weights = (_seen_value_weight(field, value) for value in written)
    return max(weights, default=_SAME_FORMAT * field.is_time)


def _is_same_kind(field: Field, value: Any) -> bool:
    if field.types.keys() <= {"null"} or field.takes_type_of(value):
        return True
    if isinstance(value, bool | dict | list):
        return False
    if isinstance(value, str):
        is_numeric = "integer" in field.types or "number" in field.types
        return is_numeric and (is_unknown(value) or value.replace(".", "").isdigit())
    return "integer" in field.types or field.format == "number"
