"""The traits of a ledger that a hand-written fixture lacks."""

from collections.abc import Sequence

from fixturesmith._core import paths
from fixturesmith._core.rows import Row, to_json
from fixturesmith._core.words import counted
from fixturesmith._ledger.positions import is_unknown
from fixturesmith._shape.model import Shape
from fixturesmith._traits.stored import notable_traits
from fixturesmith._traits.table import Table
from fixturesmith._traits.trait import Trait, groups_of

_MAX_NAMED = 3
_HAVE_OWN_FINDINGS = ("repeat", "like-amounts")


def missing_traits(shape: Shape, rows: Sequence[Row]) -> tuple[str, list[str]] | None:
    """A message that names them, with real rows to add, and the fields that they are about."""
    table = Table(shape, rows)
    lacking = [
        (trait, stored)
        for trait, stored in notable_traits(shape).items()
        if _can_be_judged(table, trait) and not groups_of(table, trait)
    ]
    if not lacking:
        return None
    parts = []
    for trait, stored in lacking[:_MAX_NAMED]:
        examples = " and ".join(
            _cut(shape.examples[place], trait.shown_paths) for place in stored.examples
        )
        parts.append(f"{trait} ({counted(stored.count, 'time')}): add {examples}")
    if more := len(lacking[_MAX_NAMED:]):
        parts.append(f"`fixturesmith shape` lists {more:,} more")
    message = f"real rows can trip a count where these can't. {'; '.join(parts)}."
    return message, list(dict.fromkeys(trait.paths[0] for trait, _ in lacking))


def _can_be_judged(table: Table, trait: Trait) -> bool:
    """False where another finding says it, or where a test works the values out as it runs."""
    if trait.kind in _HAVE_OWN_FINDINGS or not table.values(trait.paths[0]):
        return False
    return not any(any(map(is_unknown, table.values(path).values())) for path in trait.paths)


def _cut(row: Row, fields: Sequence[str]) -> str:
    """A row by the fields that matter: `{amount: 0}`."""
    cells = []
    for path in fields:
        values = paths.values_at(row, path)
        if values and isinstance(values[0], list):
            cells.append(f"{path}: {counted(len(values[0]), 'item')}")
        else:
            cells.append(
                f"{path}: {', '.join(map(to_json, values[:3]))}" if values else f"no {path}"
            )
    return "{" + ", ".join(cells) + "}"
