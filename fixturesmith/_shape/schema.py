"""A shape as a JSON Schema that every real row fits, with the binding invariants."""

from collections import defaultdict
from typing import Any

from fixturesmith._core import paths
from fixturesmith._core.paths import Marker
from fixturesmith._core.rows import TYPE_NAMES, Scalar
from fixturesmith._fields.field import Field
from fixturesmith._invariants.invariant import Condition, Invariant
from fixturesmith._invariants.presence import Always, Exclusion, Requirement
from fixturesmith._invariants.tags import OnlyWith
from fixturesmith._shape.allow import parse_allow
from fixturesmith._shape.model import Shape

Schema = dict[str, Any]

_DRAFTS = {
    "2020-12": "https://json-schema.org/draft/2020-12/schema",
    "7": "http://json-schema.org/draft-07/schema#",
}
_FORMATS = {"uuid": "uuid", "email": "email"}
_FILLED_CELL = {"pattern": r"\S"}


def to_schema(shape: Shape, draft: str) -> Schema:
    builder = _SchemaBuilder(shape, draft)
    for field in shape.fields.values():
        builder.add_field(field)
    for invariant in shape.invariants:
        # A schema has no way to relate what is inside a string to anything else.
        is_inside = any(Marker.INSIDE in paths.split(side.path) for side in invariant.conditions)
        if invariant.binding and (invariant.kind == "always" or not is_inside):
            builder.add_invariant(invariant)
    title = {"$schema": _DRAFTS[draft], "title": f"A row of {shape.name}"}
    return title | builder.schemas[paths.ROOT]


def _unless_exempt(rule: Schema, exemptions: list[Schema]) -> Schema:
    return {"anyOf": [rule, *exemptions]} if exemptions else rule


class _SchemaBuilder:
    """The schema of each field by path, nested so that that of ROOT holds them all."""

    def __init__(self, shape: Shape, draft: str) -> None:
        self.shape = shape
        self.dependencies = "dependencies" if draft == "7" else "dependentRequired"
        self.schemas: dict[str, Schema] = defaultdict(dict, {paths.ROOT: {"type": "object"}})
        self.allowances = parse_allow(shape)

    def add_field(self, field: Field) -> None:
        schema, holder = self.schemas[field.path], self.schemas[paths.parent(field.path)]
        allowed: list[Scalar] = []
        for allowance in self.allowances:
            if allowance.verb in ("is", "with") and allowance.subject.path == field.path:
                allowed += allowance.subject.values
        schema |= self._values(field, allowed)
        step = paths.split(field.path)[-1]
        if isinstance(step, str):
            holder.setdefault("properties", {})[step] = schema
            if self.shape.is_cell(field.path):
                holder.setdefault("required", []).append(step)
        elif step is Marker.INSIDE:
            holder |= {"contentMediaType": "application/json", "contentSchema": schema}
        else:
            holder["items" if step is Marker.ITEM else "additionalProperties"] = schema

    def _values(self, field: Field, allowed: list[Scalar]) -> Schema:
        names = {*field.types, *(TYPE_NAMES[type(value)] for value in allowed)} or {"string"}
        types = sorted(names - {"integer"} if "number" in names else names)
        schema: Schema = {"type": types[0] if len(types) == 1 else types}
        seen = [value for value, _ in field.values]
        if field.tag and not field.masked and not self.shape.is_cell(field.path):
            nulls = [None] if "null" in field.types else []
            schema["enum"] = seen + [v for v in (*nulls, *allowed) if not field.has_value(v)]
        elif field.tag and not field.masked:
            schema["anyOf"] = [{"enum": seen + allowed}, {"not": _FILLED_CELL}]
        elif seen:
            schema["examples"] = seen
        is_uniform = not (field.misfits or field.empty or self.shape.is_cell(field.path))
        if is_uniform and field.format in _FORMATS:
            schema["format"] = _FORMATS[field.format]
        return schema

    def add_invariant(self, invariant: Invariant) -> None:
        """Only those on which fields a row has. A schema can't compare two values."""
        first, last = invariant.conditions[0], invariant.conditions[-1]
        if isinstance(invariant, Always):
            self._require(first)
        elif isinstance(invariant, Requirement):
            for other in invariant.conditions[1:]:
                self._need(first, other)
                if other in invariant.triggers:
                    self._need(other, first)
        elif isinstance(invariant, OnlyWith):
            tag = self.shape.fields[last.path]
            rest = tuple(value for value, _ in tag.values if not last.has_value(value))
            if not tag.masked:
                self._exclude(first, last, self._has(Condition(tag.path, values=rest)))
        elif isinstance(invariant, Exclusion):
            self._exclude(first, last, self._has(last))

    def _require(self, field: Condition) -> None:
        holder, key = paths.parent(field.path), paths.split(field.path)[-1]
        if exemptions := self._exemptions(field):
            if paths.scope(holder) != holder:
                exemptions.append({"not": self._has(Condition(holder, not_null=True))})
            self._add_rule(field, {"anyOf": [self._has(field), *exemptions]})
        elif self.shape.is_cell(field.path):
            self.schemas[field.path] |= _FILLED_CELL
        else:
            self.schemas[holder].setdefault("required", []).append(key)

    def _need(self, when: Condition, then: Condition) -> None:
        if when.values and self.shape.fields[when.path].masked:
            return  # real rows have other values
        holder, exemptions = paths.parent(then.path), self._exemptions(then)
        is_on_values = when.values or when.not_null or then.not_null
        is_on_keys = not is_on_values and not self.shape.is_cell(then.path)
        if is_on_keys and not exemptions and holder == paths.parent(when.path):
            needs = self.schemas[holder].setdefault(self.dependencies, {})
            needs.setdefault(paths.split(when.path)[-1], []).append(paths.split(then.path)[-1])
        else:
            met = _unless_exempt(self._has(then), exemptions)
            self._add_rule(then, {"if": self._has(when), "then": met})

    def _exclude(self, when: Condition, other: Condition, excluded: Schema) -> None:
        exemptions = []
        for allowance in self.allowances:
            if allowance.verb != "with" or not allowance.when:
                continue
            if {allowance.when.path, allowance.subject.path} == {when.path, other.path}:
                both = [self._has(allowance.when), self._has(allowance.subject)]
                exemptions.append({"allOf": both})
        apart = _unless_exempt({"not": excluded}, exemptions)
        self._add_rule(when, {"if": self._has(when), "then": apart})

    def _exemptions(self, field: Condition) -> list[Schema]:
        """The rows on which `allow` lets a field be missing, or null."""
        exemptions: list[Schema] = []
        scope = paths.scope(field.path)
        holders = [p for p in paths.ancestors(field.path) if paths.scope(p) == scope != p]
        for allowance in self.allowances:
            if allowance.subject.path not in (field.path, *holders):
                continue
            when = allowance.when
            is_in_reach = when and paths.scope(when.path) == scope
            has_when = self._has(when) if when and is_in_reach else {}
            if allowance.verb == "without":
                is_own = allowance.subject.path == field.path
                lacks_holder = {"not": self._has(allowance.subject)}
                exemptions.append(has_when if is_own else {"allOf": [has_when, lacks_holder]})
            elif allowance.verb == "with" and allowance.subject.values == (None,):
                exemptions.append({"allOf": [has_when, self._has(allowance.subject)]})
        return exemptions

    def _add_rule(self, about: Condition, rule: Schema) -> None:
        self.schemas[paths.scope(about.path)].setdefault("allOf", []).append(rule)

    def _has(self, condition: Condition) -> Schema:
        """A schema for a row, or an item, of which the condition is true."""
        schema: Schema = {}
        if condition.values:
            schema = {"enum": list(condition.values)}
        elif self.shape.is_cell(condition.path):
            schema = dict(_FILLED_CELL)
        elif condition.not_null:
            schema = {"not": {"type": "null"}}
        steps = paths.split(condition.path)[len(paths.split(paths.scope(condition.path))) :]
        for key in reversed(steps):
            if key is Marker.INSIDE:
                schema = {}
            else:
                inner = {"properties": {key: schema}} if schema else {}
                schema = {"type": "object", "required": [key], **inner}
        return schema
