"""Invariants across rows: keys that are unique or repeat, and order."""

from collections.abc import Iterator, Sequence
from math import exp, perm

from fixturesmith._core import paths
from fixturesmith._infer.groups import is_near, is_weak
from fixturesmith._infer.meaning import is_named_like_a_key
from fixturesmith._infer.node import Node
from fixturesmith._infer.span import Span
from fixturesmith._infer.survey import Survey
from fixturesmith._infer.tags import FEW_VALUES
from fixturesmith._shape.fields import Field
from fixturesmith._shape.invariants import Condition, Invariant

_KEY_FORMATS = ("uuid", "hex", "id", "email", "url")


def _is_key_like(field: Field) -> bool:
    return is_named_like_a_key(field.path) or field.format in _KEY_FORMATS


def key_invariant(field: Field, node: Node, survey: Survey) -> Invariant | None:
    types = field.types.keys() - {"null"}
    is_text = types == {"string"} and field.format not in ("number", "json")
    is_vocabulary = field.tag or (field.values and not is_named_like_a_key(field.path))
    if field.is_time or is_vocabulary or not types <= {"string", "integer"}:
        return None
    if not is_text and not is_named_like_a_key(field.path):
        return None  # an amount or a measurement
    then = Condition(field.path)
    if field.path in survey.early_repeats:
        again, of = survey.early_repeats[field.path]
        estimated = survey.first_rows < survey.summary.rows
    elif node.distinct:
        again, of = node.distinct.repeated()
        estimated = node.distinct.level > 0
    else:
        return None
    if again:
        # Any varied text at the top may be a key to someone; deeper down, it has to look like one.
        may_be_key = not paths.parent(field.path) and (
            of - again > FEW_VALUES or _is_key_like(field)
        )
        if not (may_be_key or is_named_like_a_key(field.path) or field.format in ("uuid", "email")):
            return None
        return Invariant("repeats", again, of, then=then, weak=is_weak(of, 0), estimated=estimated)
    # Sentences and titles differ by luck. Only what looks like a key is meant to be unique.
    chance = 0 if is_named_like_a_key(field.path) else exp(-of / 4) if _is_key_like(field) else 1
    weak = is_weak(of, chance)
    return (
        Invariant("unique", of, of, then=then, weak=weak, estimated=estimated) if of > 1 else None
    )


def order_invariant(field: Field, span: Span, files: Sequence[str]) -> Iterator[Invariant]:
    if not (field.is_time or is_named_like_a_key(field.path)) or field.values:
        return
    is_ascending = len(span.rises) >= len(span.falls)
    steps, slips = (span.rises, span.falls) if is_ascending else (span.falls, span.rises)
    kind, rows = "ascending" if is_ascending else "descending", span.count
    then = Condition(field.path)
    if steps and not slips:
        # Of all orders of the rows, few are sorted, unless nearly all the values are equal.
        chance = 2 / perm(rows, len(steps))
        yield Invariant(kind, rows, rows, then=then, weak=is_weak(rows, chance))
    elif len(steps) > len(slips) and is_near(len(slips), rows):
        lines = tuple((files[spot.file], spot.line) for spot in slips)
        yield Invariant(kind, rows - len(slips), rows, then=then, lines=lines)
