"""Why a row may break an invariant and still be no fault. A false alarm gets a hook uninstalled."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from fixturesmith._check.candidates import Candidate
from fixturesmith._check.common_words import spelt_out
from fixturesmith._check.findings import FEW_ROWS
from fixturesmith._check.identifiers import is_identifier
from fixturesmith._core import paths
from fixturesmith._core.errors import near_match
from fixturesmith._core.rows import Row, same
from fixturesmith._fields.meaning import words_in_name
from fixturesmith._invariants.invariant import Condition
from fixturesmith._judge.rows import Violation
from fixturesmith._ledger.positions import UNKNOWN, is_unknown
from fixturesmith._shape.model import Shape

# In the name of a test, a helper or a data file: its rows are odd on purpose.
_ODD = re.compile(
    r"\b(?:minimal|malformed|invalid|corrupt\w*|incomplete|legacy|edge cases?|garbage"
    r"|unpars\w+|tolera\w+|missing (?:\w+ )?(?:field|key|column)s?)\b"
)
# In a tag's value: it stands for any value that the code does not know.
_MADE_UP = re.compile(r"\b(?:unknown|unsupported|unrecogni[sz]ed|invalid|bogus|future)\b")
# Before or after the name of a field: it is left out on purpose.
_ABSENT = "(?:no|without|missing|blank|empty|null|none|absent|lacks|lacking|omit\\w*)"
# The last word in the name of a field that says what kind of row this is.
_KIND_WORDS = frozenset({"action", "category", "event", "kind", "op", "operation", "type"})
# A shorter ledger gives too little evidence to tell its tags from its other recurring values.
_ROWS_TO_TELL_TAGS = 50
_RARE_COUNT = 2
# If more than this share of rows are of a rare variant, new variants are still turning up.
_LONG_TAIL = 0.05
_VERSION = re.compile(r"\d[-._]\d")


class FalseAlarms:
    """What is doubtful, of another kind or on purpose in one row."""

    def __init__(
        self,
        shape: Shape,
        candidate: Candidate,
        values: Sequence[tuple[str, Any]],
        strange: set[str],
    ) -> None:
        """`values` are the row's. `strange` has its unknown fields that are no misspellings."""
        self._shape, self._candidate = shape, candidate
        self._values = dict(values)
        self._unknown = {path: value for path, value in values if is_unknown(value)}
        self._new_kinds = [
            shape.fields[path] for path, value in values if _is_new_kind(shape, path, value)
        ]
        holders = {paths.parent(path) for path in strange}
        # A row that names its kind is of that kind, whatever else it has.
        if any(_is_known_kind(shape, path, value) for path, value in values):
            holders.discard(paths.ROOT)
        self._new_objects = {path for path in holders if has_open_keys(shape, path)}

    def cover(self, violation: Violation) -> bool:
        return (
            self._needs_running(violation)
            or self._is_of_another_kind(violation)
            or self._is_on_purpose(violation)
        )

    def _needs_running(self, violation: Violation) -> bool:
        """Whether only running the code would tell."""
        path, invariant, candidate = violation.path, violation.invariant, self._candidate
        above = list(paths.ancestors(path))
        if not candidate.unsure.isdisjoint([path, *above]) or self._unknown.keys() & above:
            return True
        if invariant.kind == "type":
            return candidate.is_converted or bool(violation.value == UNKNOWN)
        if invariant.kind == "values":
            return is_unknown(violation.value)
        # A logger stamps each row with what they all have.
        if candidate.is_logged and violation.missing and self._is_in_every_row(path):
            return True
        return invariant.kind != "field" and any(map(self._may_fail, invariant.conditions))

    def _is_in_every_row(self, path: str) -> bool:
        return self._shape.fields[path].present == self._shape.rows

    def _may_fail(self, condition: Condition) -> bool:
        value = self._unknown.get(condition.path)
        if value is None or condition.values:
            return value is not None
        may_be_absent = self._shape.is_tabular or condition.not_null
        field = self._shape.fields[condition.path]
        return value == UNKNOWN and may_be_absent and field.present - field.null < self._shape.rows

    def _is_of_another_kind(self, violation: Violation) -> bool:
        """The ledger says nothing about a kind of row or object that it never had."""
        path, invariant = violation.path, violation.invariant
        if invariant.kind == "values":
            return is_version(self._shape, path)
        # What came with one version of a program or a model came with its time.
        if any(c.values and is_version(self._shape, c.path) for c in invariant.conditions):
            return True
        if violation.missing and self._is_ruled_out(path):
            return True
        for kind in self._new_kinds:
            # A tag that few rows have can't say that a row lacks what they all have.
            is_minor = invariant.kind == "always" and kind.present < self._shape.rows / 2
            is_told = invariant.kind == "field" and paths.parent(path) == paths.parent(kind.path)
            if paths.is_under(path, paths.parent(kind.path)) and not (is_minor or is_told):
                return True
        is_inside = any(paths.is_under(path, holder) for holder in self._new_objects)
        return is_inside and invariant.kind != "field"

    def _is_ruled_out(self, path: str) -> bool:
        """Whether the row's tag never comes with a field. What calls for it is then the odd one."""
        for (tag, value), fields in _fields_by_tag(self._shape).items():
            if same(self._values.get(tag), value) and path not in fields:
                return True
        return False

    def _is_on_purpose(self, violation: Violation) -> bool:
        is_new_value = violation.invariant.kind == "values"
        if is_new_value and _MADE_UP.search(spelt_out(str(violation.value))):
            return True
        field = self._shape.fields.get(violation.path)
        # The first row of a test has no row before it to refer to.
        is_null = violation.value is None and not violation.missing
        if is_null and field and field.null and is_identifier(self._shape, field.path):
            return True
        purpose = self._candidate.purpose
        name = " ?".join(words_in_name(violation.path))
        left_out = rf"\b{_ABSENT} (?:\w+ )?{name}s?\b|\b{name} (?:is )?{_ABSENT}\b"
        return is_odd_on_purpose(purpose) or bool(purpose and name and re.search(left_out, purpose))


def is_odd_on_purpose(purpose: str) -> bool:
    """Whether the words that name a test or a data file say that its rows are not ordinary."""
    return bool(_ODD.search(purpose))


@lru_cache(maxsize=1 << 8)
def _fields_by_tag(shape: Shape) -> dict[tuple[str, Any], set[str]]:
    """For each value of a tag that every row has, the fields that come with it."""
    tags = [p for p, f in shape.fields.items() if f.tag and f.present == shape.rows]
    found: dict[tuple[str, Any], set[str]] = {}
    for example in shape.examples:
        values = dict(shape.walk(example))
        for tag in tags:
            if not paths.scope(tag):
                found.setdefault((tag, values.get(tag)), set()).update(values)
    return {key: fields for key, fields in found.items() if key[1] is not None}


def is_version(shape: Shape, path: str) -> bool:
    """Whether a tag's values are like `2.0.37` or `mini-4-1`. New ones come all the time."""
    values = [value for value, _ in shape.fields[path].values]
    versions = [value for value in values if isinstance(value, str) and _VERSION.search(value)]
    return 2 * len(versions) > len(values)


def is_dump(violations: Sequence[Violation]) -> bool:
    """Whether a row has null for several fields that it lacks, as a saved model object does."""
    impossible = (each for each in violations if each.invariant.kind in ("type", "field"))
    return sum(each.value is None for each in impossible) > 1


def may_be_new_value(shape: Shape, path: str, value: Any) -> bool:
    """Whether a tag's unseen value may be legal. A number is a count that has varied little."""
    if not isinstance(value, str):
        return True
    return _is_new_kind(shape, path, value) and _has_open_values(shape, path)


def may_be_new_type(shape: Shape, path: str, value: Any) -> bool:
    """Whether a value may be legal, although its field has never had that type."""
    if shape.fields[path].types.keys() == {"null"}:
        return True
    # Where a CSV ledger has text, a dict may stand for the row as a loader converts it.
    if shape.is_cell(path) and value is not None:
        return True
    # A field may yet turn out to be optional, or to hold a list in place of one value.
    return not isinstance(value, str | int | float) and _has_long_tail(shape)


def may_be_optional_column(shape: Shape, path: str, row: Row) -> bool:
    """Whether a row has all columns but this one, and only a short example file calls for it."""
    if shape.rows >= FEW_ROWS or not shape.is_cell(path):
        return False
    written = {paths.child(paths.ROOT, key) for key in row}
    return set(filter(shape.is_cell, shape.fields)) - written == {path}


def _has_open_values(shape: Shape, path: str) -> bool:
    """Whether a longer ledger would likely have shown more values."""
    return _is_open(shape, (count for _, count in shape.fields[path].values))


@lru_cache(maxsize=1 << 12)
def has_open_keys(shape: Shape, path: str) -> bool:
    """Whether a longer ledger would likely have shown more fields in this object."""
    if paths.Marker.INSIDE in paths.split(path):  # JSON in a string is a payload of any form
        return True
    return _is_open(shape, (f.count for p, f in shape.fields.items() if paths.parent(p) == path))


def _is_open(shape: Shape, counts: Iterator[int]) -> bool:
    # Where several things turned up only once or twice, others have not turned up yet.
    has_rare = sum(0 < count <= _RARE_COUNT for count in counts) > 1
    return has_rare or shape.rows < FEW_ROWS or _has_long_tail(shape)


@lru_cache(maxsize=1 << 8)
def _has_long_tail(shape: Shape) -> bool:
    """Whether many of a ledger's rows have a set of fields that hardly any other row has."""
    rare = sum(each.rows is None or each.rows <= _RARE_COUNT for each in shape.variants)
    return rare > max(1, _LONG_TAIL * shape.rows)


def _is_known_kind(shape: Shape, path: str, value: Any) -> bool:
    if paths.parent(path) or not isinstance(value, str) or value not in kinds_at(shape, path):
        return False
    return shape.fields[path].tag and shape.fields[path].present == shape.rows


def _is_new_kind(shape: Shape, path: str, value: Any) -> bool:
    """Whether a value names a kind of row that the ledger never had, and is no misspelling."""
    if not isinstance(value, str) or is_unknown(value):
        return False
    seen = kinds_at(shape, path)
    if not seen or value in seen:
        return False
    meant = near_match(value, seen)
    if meant is None or not _has_open_values(shape, path):
        return meant is None
    # Among many kinds, `TaskStop` is near `TaskList`. A slip is nearer, or only adds an ending.
    written, meant = value.lower(), meant.lower()
    return not written.startswith(meant) and near_match(written, [meant], cutoff=0.85) is None


@lru_cache(maxsize=1 << 12)
def kinds_at(shape: Shape, path: str) -> frozenset[str]:
    """The values of a field that says what kind of row this is; none for any other field."""
    field = shape.fields.get(path)
    if field is None or field.masked or field.format or is_version(shape, path):
        return frozenset()
    values = [value for value, _ in field.values]
    if not field.tag:
        is_named = not _KIND_WORDS.isdisjoint(words_in_name(path)[-1:])
        may_be_tag = is_named or (len(values) > 1 and shape.rows < _ROWS_TO_TELL_TAGS)
        if paths.parent(path) or field.present < shape.rows / 2 or not may_be_tag:
            return frozenset()
        values += paths.values_in(list(shape.examples), path)
    return frozenset(value for value in values if isinstance(value, str) and value)
