"""Invariants across rows: keys that are unique or repeat, and order."""

from collections.abc import Sequence
from functools import partial
from math import exp, perm

from fixturesmith._core import paths
from fixturesmith._fields.field import Field
from fixturesmith._fields.meaning import is_named_like_a_key
from fixturesmith._fields.node import Node
from fixturesmith._fields.span import ValueRange
from fixturesmith._infer.survey import Survey
from fixturesmith._invariants.chance import is_near, is_weak
from fixturesmith._invariants.invariant import Condition, Invariant
from fixturesmith._invariants.tags import FEW_VALUES

_KEY_FORMATS = ("uuid", "hex", "id", "email", "url")


def key_invariant(field: Field, node: Node, survey: Survey) -> Invariant | None:
    """That a field which may be a key is unique, or that it repeats."""
    if not _may_be_a_key(field):
        return None
    if field.path in survey.early_repeats:
        again, of = survey.early_repeats[field.path]
        estimated = survey.first_rows < survey.summary.rows
    elif node.distinct:
        again, of = node.distinct.repeated()
        estimated = node.distinct.level > 0
    else:
        return None
    fact = partial(Invariant, of=of, then=Condition(field.path), estimated=estimated)
    if again and _is_worth_repeating(field, distinct=of - again):
        return fact("repeats", again, weak=is_weak(of, 0))
    if not again and of > 1:
        return fact("unique", of, weak=is_weak(of, _chance_of_no_repeat(field, of)))
    return None


def _may_be_a_key(field: Field) -> bool:
    types = field.types.keys() - {"null"}
    if field.is_time or field.tag or not types <= {"string", "integer"}:
        return False
    # Without a name to go by, a number is an amount and a closed set is a vocabulary.
    is_text = types == {"string"} and field.format not in ("number", "json")
    return is_named_like_a_key(field.path) or (is_text and not field.values)


def _is_worth_repeating(field: Field, distinct: int) -> bool:
    """Any varied text at the top may be a key to someone; deeper down, it has to look like one."""
    if is_named_like_a_key(field.path) or field.format in ("uuid", "email"):
        return True
    is_top_level = not paths.parent(field.path)
    return is_top_level and (distinct > FEW_VALUES or field.format in _KEY_FORMATS)


def _chance_of_no_repeat(field: Field, values: int) -> float:
    """Sentences and titles differ by luck. Only what looks like a key is meant to be unique."""
    if is_named_like_a_key(field.path):
        return 0
    return exp(-values / 4) if field.format in _KEY_FORMATS else 1


def order_invariant(field: Field, span: ValueRange, files: Sequence[str]) -> Invariant | None:
    if not (field.is_time or is_named_like_a_key(field.path)) or field.values:
        return None
    is_ascending = len(span.rises) >= len(span.falls)
    steps, slips = (span.rises, span.falls) if is_ascending else (span.falls, span.rises)
    kind, rows = "ascending" if is_ascending else "descending", span.count
    then = Condition(field.path)
    if steps and not slips:
        # Of all orders of the rows, few are sorted, unless nearly all the values are equal.
        chance = 2 / perm(rows, len(steps))
        return Invariant(kind, rows, rows, then=then, weak=is_weak(rows, chance))
    if len(steps) > len(slips) and is_near(len(slips), rows):
        lines = tuple((files[position.file], position.line) for position in slips)
        return Invariant(kind, rows - len(slips), rows, then=then, lines=lines)
    return None
