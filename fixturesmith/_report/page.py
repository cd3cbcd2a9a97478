"""A shape as HTML: one self-contained page, or a plain summary for a notebook."""

import json
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import Any

from fixturesmith._core.errors import Error
from fixturesmith._fields.field import Field
from fixturesmith._invariants.invariant import Invariant
from fixturesmith._invariants.relation import Relation
from fixturesmith._report.shape import (
    describe_types,
    describe_values,
    headline,
    remark,
    shape_lines,
    telling_nulls,
)
from fixturesmith._report.terminal import printable
from fixturesmith._shape.allow import standing_invariants
from fixturesmith._shape.model import Shape
from fixturesmith._shape.overview import FieldGroup, field_groups, ranked
from fixturesmith._shape.traits import StoredTrait
from fixturesmith._traits.stored import notable_traits
from fixturesmith._traits.trait import Trait

_GENERATOR = b'<meta name="generator" content="fixturesmith">'


def page(shape: Shape) -> bytes:
    invariants = standing_invariants(shape)
    data = {
        "rows": shape.rows,
        **_matrix(shape, field_groups(shape, invariants)),
        "invariants": [_invariant(each) for each in ranked(invariants)],
        "arrows": list(_arrows(ranked(invariants))),
        "traits": [_trait(*pair) for pair in notable_traits(shape).items()],
        "fields": [_field(field) for field in shape.fields.values()],
    }
    template = files("fixturesmith._report").joinpath("page.html").read_text("utf-8")
    html = Template(template).substitute(
        title=_text(headline(shape)),
        notes="".join(f"<p>{_text(note)}</p>" for note in shape.notes),
        # With no "<" in it, the data can't end its script element.
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
    )
    return html.encode()


def check_replaceable(path: Path) -> None:
    """A page may replace an earlier one, but never a ledger or anything else."""
    try:
        with path.open("rb") as file:
            start = file.read(200)
    except OSError:
        return  # it is not there, or writing it will say what is wrong
    if start and _GENERATOR not in start:
        raise Error(
            "would-overwrite", f"{path} is not a page that fixturesmith wrote. Use another."
        )


def notebook_html(shape: Shape) -> str:
    lines = list(shape_lines(shape, everything=False))[:-1]
    return "<pre>" + "\n".join(map(_text, lines)).rstrip() + "</pre>"


def _text(text: str) -> str:
    return escape(printable(text))


def _shown(texts: Iterable[str]) -> list[str]:
    return [printable(text) for text in texts]


def _matrix(shape: Shape, groups: Sequence[FieldGroup]) -> dict[str, Any]:
    places: dict[str, int] = {}
    for place, group in enumerate(groups):
        places |= dict.fromkeys((*group.heads, *group.inside), place)
    variants = []
    for variant in shape.variants:
        pairs = shape.variant_of(shape.examples[variant.example])
        nulls = telling_nulls(shape, pairs)
        variants.append(
            {
                "rows": variant.rows,
                "groups": sorted({places[path] for path, _ in pairs}),
                "nullGroups": sorted({places[path] for path in nulls}),
                "nulls": _shown(nulls),
            }
        )
    shown = [
        {
            "rows": group.rows,
            "heads": _shown(group.heads),
            "inside": _shown(group.inside),
            "when": printable(str(group.when or "")),
        }
        for group in groups
    ]
    return {"groups": shown, "variants": variants}


def _invariant(invariant: Invariant) -> dict[str, Any]:
    return {
        "support": f"{invariant.support:,} of {invariant.of:,}",
        "text": printable(f"{invariant}{remark(invariant)}"),
        "kind": _strength(invariant),
        "paths": _shown(side.path for side in invariant.conditions),
    }


def _trait(trait: Trait, stored: StoredTrait) -> dict[str, Any]:
    return {
        "count": f"{stored.count:,} in {stored.of:,} rows",
        "text": printable(str(trait)),
        "paths": _shown(trait.paths),
    }


def _strength(invariant: Invariant) -> str:
    if invariant.near:
        return "near"
    return "weak" if invariant.weak else "strong"


def _arrows(invariants: Sequence[Invariant]) -> Iterator[dict[str, Any]]:
    for relation in invariants:
        if isinstance(relation, Relation) and not relation.weak:
            for source, target in relation.arrows():
                yield {
                    "from": printable(source),
                    "to": printable(target),
                    "text": printable(str(relation)),
                    "spansRows": relation.SPANS_ROWS,
                }


def _field(field: Field) -> dict[str, Any]:
    first = field.first_day or f"row {field.first_row:,}"
    last = field.last_day or f"row {field.last_row:,}"
    return {
        "path": printable(field.path),
        "present": field.present,
        "null": field.null,
        "types": describe_types(field),
        "values": printable(describe_values(field)),
        "span": [field.first_row, field.last_row] if field.present else None,
        "seen": " to ".join(dict.fromkeys((first, last))) if field.present else "never",
    }
