"""A rule that names a field which no row has, beside a like one that it does not read.

`row.get("cached_tokens", 0)` is 0 for ever once the writer calls it `cache_tokens`.
"""

from collections.abc import Iterator
from functools import partial

from fixturesmith._challenge.probe import Probe
from fixturesmith._core import paths
from fixturesmith._shape.model import Shape
from fixturesmith._traits.reading import Reading, edited
from fixturesmith._traits.table import Table
from fixturesmith._traits.vocabulary import misspelling_of


def name_readings(probe: Probe, table: Table, shape: Shape) -> Iterator[Reading]:
    """`shape` is the masked one, so that only names that may be shown are offered."""
    mentioned = probe.rule.hints.strings
    known = set(map(paths.name, table.shape.fields))
    unknown = [text for text in mentioned if text not in known]
    for path in shape.fields:
        key = paths.split(path)[-1]
        if not isinstance(key, str) or key in mentioned or path not in table.shape.fields:
            continue
        if wanted := misspelling_of(key, unknown):
            question = f"Your rule names {wanted}, which no row has. Should it read {path}?"
            recount = edited(partial(_copied, path, paths.child(paths.parent(path), wanted)))
            yield Reading("misspelt", path, question, 0.95, recount)


def _copied(path: str, to: str, table: Table) -> Table:
    return table.with_values(to, table.values(path))
