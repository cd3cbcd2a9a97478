"""What learning a ledger afresh has proved of its committed shape, and so needs no second look.

In each function, `old` is the committed shape and `new` the ledger's present one.
"""

from collections.abc import Iterator
from dataclasses import replace

from fixturesmith._fields.field import Field
from fixturesmith._invariants.invariant import Invariant
from fixturesmith._invariants.of_fields import KeepsLayout, layout_invariants
from fixturesmith._invariants.on_values import ValueInvariant
from fixturesmith._judge.rows import on_values
from fixturesmith._shape.model import Shape


def are_rows_in_doubt(old: Shape, new: Shape) -> bool:
    """Whether a row may have a new field, type or tag value, or break an invariant on fields."""
    for path, field in new.fields.items():
        if path not in old.fields or _has_widened(old.fields[path], field):
            return True
    proved = _proved(new)
    for invariant in old.invariants:
        is_on_fields = invariant.binding and not isinstance(invariant, ValueInvariant)
        if is_on_fields and _is_in_doubt(old, invariant, proved):
            return True
    return False


def value_invariants_in_doubt(old: Shape, new: Shape) -> Iterator[ValueInvariant]:
    proved = _proved(new)
    for invariant in (*on_values(old), *layout_invariants(old.fields)):
        if not _is_in_doubt(old, invariant, proved):
            continue
        if isinstance(invariant, KeepsLayout):
            before, now = old.fields[invariant.paths[0]], new.fields.get(invariant.paths[0])
            # A layout is learned from some of the values, so a misfit may not be new.
            if now is None or (now.layout == before.layout and not now.misfits):
                continue
        yield invariant


def names_masked_value(shape: Shape, invariant: Invariant) -> bool:
    """Real values can't be compared with stand-ins."""
    return any(side.values and shape.fields[side.path].masked for side in invariant.conditions)


def _has_widened(before: Field, now: Field) -> bool:
    if not now.types.keys() <= before.types.keys():
        return True
    if not before.tag or before.masked:
        return False
    # A field lists all of its values or none.
    return not now.values or not all(before.has_value(value) for value, _ in now.values)


def _proved(new: Shape) -> set[Invariant]:
    return {_unmeasured(each) for each in new.invariants if not each.near and not each.estimated}


def _is_in_doubt(old: Shape, invariant: Invariant, proved: set[Invariant]) -> bool:
    return _unmeasured(invariant) not in proved and not names_masked_value(old, invariant)


def _unmeasured(invariant: Invariant) -> Invariant:
    """The bare fact. A tag's values are listed commonest first, which changes as rows are added."""
    fact = replace(invariant, support=0, of=0, weak=False, estimated=False)
    return fact.with_conditions(
        lambda side: replace(side, values=(*sorted(side.values, key=repr),))
    )
