"""A shape on one screen, or in full."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from typing import Any

from fixturesmith._core.words import counted, cut, inflected, listed
from fixturesmith._fields.field import Field
from fixturesmith._invariants.invariant import Invariant, show_value
from fixturesmith._invariants.relation import Relation
from fixturesmith._report.terminal import table
from fixturesmith._shape.allow import standing_invariants
from fixturesmith._shape.model import Shape
from fixturesmith._shape.overview import FieldGroup, field_groups, ranked, telling
from fixturesmith._shape.traits import StoredTrait
from fixturesmith._traits.stored import notable_traits
from fixturesmith._traits.trait import Trait

_WIDTH = 100
# The lines of each section, which together fill one screen.
_GROUPS, _TAGS, _INVARIANTS, _RELATIONS, _TRAITS, _NEAR = 9, 3, 6, 6, 5, 2


def shape_json(shape: Shape) -> dict[str, Any]:
    return {
        "name": shape.name,
        "rows": shape.rows,
        "clock": shape.clock,
        "skipped": [asdict(skip) for skip in shape.skipped],
        "notes": list(shape.notes),
        "fields": [_field_json(field) for field in shape.fields.values()],
        "traits": [_trait_json(shape, *pair) for pair in notable_traits(shape).items()],
        "variants": [
            {"rows": variant.rows, "example": shape.examples[variant.example]}
            for variant in shape.variants
        ],
        "invariants": [each.to_json() for each in ranked(standing_invariants(shape))],
    }


def _field_json(field: Field) -> dict[str, Any]:
    values = [{"value": value, "count": count} for value, count in field.values]
    return asdict(field) | {"values": values}


def _trait_json(shape: Shape, trait: Trait, stored: StoredTrait) -> dict[str, Any]:
    return {
        "kind": trait.kind,
        "fields": list(dict.fromkeys(trait.paths)),
        "sentence": str(trait),
        "count": stored.count,
        "of": stored.of,
        "rows": [shape.examples[place] for place in stored.examples],
    }


def _trait_section(shape: Shape) -> tuple[str, list[list[str]], int]:
    traits = notable_traits(shape)
    title = "What can trip a count"
    if shape.traits and (rows := shape.traits[0].of) < shape.rows:
        title += f", in {rows:,} of the rows"
    return title, [[f"{each.count:,}", str(trait)] for trait, each in traits.items()], _TRAITS


def headline(shape: Shape) -> str:
    variants = counted(len(shape.variants), "variant")
    if sum(variant.rows or 0 for variant in shape.variants) < shape.rows:
        variants = f"over {variants}"
    parts = [counted(shape.rows, "row"), counted(len(shape.fields), "field"), variants]
    if shape.clock and (clock := shape.fields[shape.clock]).first_day:
        parts.append(" to ".join(dict.fromkeys(filter(None, (clock.first_day, clock.last_day)))))
    return f"{shape.name}: {', '.join(parts)}"


def shape_lines(shape: Shape, *, everything: bool) -> Iterator[str]:
    invariants = standing_invariants(shape)
    groups = field_groups(shape, invariants)
    tags = sorted((f for f in shape.fields.values() if f.tag), key=lambda field: -field.present)
    near = [each for each in ranked(invariants) if each.near]
    exact = [i for i in ranked(invariants) if not i.near] if everything else telling(invariants)
    relations = {each: None for each in exact if isinstance(each, Relation)}
    sections = [
        ("Fields that come together", [_group_row(g, everything) for g in groups], _GROUPS),
        ("Tags", [[f"{tag.present:,}", f"{tag.path}: {_values(tag)}"] for tag in tags], _TAGS),
        ("Invariants", [_invariant_row(i) for i in exact if i not in relations], _INVARIANTS),
        ("Relations", [_invariant_row(each) for each in relations], _RELATIONS),
        _trait_section(shape),
        ("Nearly always", [_invariant_row(each) for each in near], _NEAR),
    ]
    yield headline(shape)
    for title, rows, most in sections:
        if not rows:
            continue
        shown = rows if everything else rows[:most]
        if len(shown) < len(rows):
            title += f" ({len(shown)} of {len(rows):,})"
        yield from ("", title)
        for line in table(shown, right=[0]):
            yield line if everything else cut(line, _WIDTH)
    if everything:
        yield from ("", "Fields", *_field_table(shape))
        yield from ("", "Variants", *_variant_table(shape, groups))
    yield ""
    yield from shape.notes
    if overruled := len(set(shape.invariants) - set(invariants)):
        yield f"The allow setting overrules {counted(overruled, 'invariant')}."
    if not everything:
        weak = sum(each.weak for each in invariants)
        total = counted(len(invariants), "invariant")
        if weak:
            total += f", {weak:,} of them weak"
        yield f"--all shows every field and variant, and {total}."


def _group_row(group: FieldGroup, everything: bool) -> list[str]:
    tail = ""
    if group.inside:
        tail += f" (+{len(group.inside):,} inside)"
    if group.when:
        tail += f"  when {group.when}"
    most = len(group.heads)
    while not everything and most > 1 and len(listed(group.heads, most) + tail) > _WIDTH - 12:
        most -= 1
    return [f"{group.rows:,}", listed(group.heads, most) + tail]


def _invariant_row(invariant: Invariant) -> list[str]:
    return [f"{invariant.support:,} of {invariant.of:,}", f"{invariant}{remark(invariant)}"]


def remark(invariant: Invariant) -> str:
    """What follows an invariant's sentence: its exceptions, or why it is less than sure."""
    if invariant.lines:
        files = {file for file, _ in invariant.lines}
        if len(files) > 1:
            return "; not on " + ", ".join(f"{file}:{line}" for file, line in invariant.lines)
        lines = dict.fromkeys(str(line) for _, line in invariant.lines)
        return f"; not on {inflected(len(lines), 'line')} {', '.join(lines)}"
    if invariant.weak:
        return " (weak)"
    return " (in a sample)" if invariant.estimated else ""


def _values(field: Field, most: int = 6) -> str:
    return listed((f"{show_value(value)} ({count:,})" for value, count in field.values), most)


def describe_values(field: Field) -> str:
    if field.values:
        return _values(field, len(field.values))
    if field.minimum is not None:
        return " to ".join(dict.fromkeys(map(show_value, (field.minimum, field.maximum))))
    return ""


def describe_types(field: Field) -> str:
    types = "|".join(field.types or ["always empty"])
    marks = [field.format] if field.format else []
    marks += [name for name in ("map", "tag", "masked") if getattr(field, name)]
    return f"{types} ({', '.join(marks)})" if marks else types


def _field_table(shape: Shape) -> list[str]:
    rows = []
    for field in shape.fields.values():
        facts = [describe_types(field), describe_values(field)]
        if field.null:
            facts.append(f"{field.null:,} null")
        rows.append([f"{field.present:,}", f"{field.path}: {'; '.join(filter(None, facts))}"])
    return table(rows, right=[0])


def _variant_table(shape: Shape, groups: Sequence[FieldGroup]) -> list[str]:
    optional = [group.heads[0] for group in groups if group.rows < shape.rows]
    rows = []
    for variant in shape.variants:
        pairs = shape.variant_of(shape.examples[variant.example])
        there = {path for path, _ in pairs}
        parts = [path for path in optional if path in there]
        parts += [f"{path} null" for path in telling_nulls(shape, pairs)]
        count = "?" if variant.rows is None else f"{variant.rows:,}"
        rows.append([count, ", ".join(parts) or "only what every row has"])
    return table(rows, right=[0])


def telling_nulls(shape: Shape, variant: Iterable[tuple[str, bool]]) -> list[str]:
    """The fields that are null in a variant, and are not null in every row."""
    nulls = sorted(path for path, is_null in variant if is_null)
    return [path for path in nulls if len(shape.fields[path].types) > 1]
