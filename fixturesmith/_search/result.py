"""What a search found, with the evidence that explains its witness."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from fixturesmith._core import paths
from fixturesmith._edit.edited_row import EditedRow, find
from fixturesmith._edit.templates import TemplateIndex
from fixturesmith._generate.realism import UNSEEN
from fixturesmith._generate.unseen import presence_changes, unseen_values
from fixturesmith._judge.ledgers import ledger_violations
from fixturesmith._rules.comparer import Comparer, Comparison
from fixturesmith._search.candidates.focus import Focus
from fixturesmith._search.fixture import GivenFixture
from fixturesmith._search.witness import Witness
from fixturesmith._shape.model import Shape


@dataclass(frozen=True)
class SearchResult:
    """A witness, if one was found, and what explains it."""

    witness: Witness | None
    # How many ledgers the rules were called on, and how many rows the longest had.
    tried: int
    longest: int
    # The fields that the difference depends on.
    fields: Sequence[str] = ()
    # The `allow` lines that make an unseen witness legal.
    allow: Sequence[str] = ()
    # The rules on the fixture as it was given, and on all of a real ledger.
    on_fixture: Comparison | None = None
    on_whole: Comparison | None = None
    # One sentence for each thing that was capped or left out.
    notes: Sequence[str] = ()


def allow_lines(shape: Shape, witness: Witness) -> list[str]:
    if witness.realism != UNSEEN:
        return []
    ledger = witness.comparison.ledger
    added = {id(edited.row) for edited in witness.edited_rows}
    lines = []
    for fault in ledger_violations(shape, ledger):
        # A field that one of the fixture's own rows lacks is no fault of the witness.
        is_fixtures_own = fault.missing and id(ledger[fault.row]) not in added
        if fault.invariant in witness.label.breaks and not is_fixtures_own:
            lines.append(fault.allow)
    return list(dict.fromkeys(lines))


def fields_that_matter(
    witness: Witness, focus: Focus, comparer: Comparer, fixture: GivenFixture
) -> list[str]:
    """The fields that a rule reads and whose loss or change alters what a rule gives."""
    rows, before = witness.edited_rows, witness.comparison

    def alters(other: Sequence[EditedRow]) -> bool:
        ledger = fixture.with_rows([edited.row for edited in other], at_end=witness.at_end)
        now = comparer.compare(ledger)
        return not (now.a.agrees_with(before.a) and now.b.agrees_with(before.b))

    def matters(path: str) -> bool:
        # A change to every row alike would leave equal values equal, so also change just one.
        return any(
            alters(changed) or alters([*changed[:1], *rows[1:]])
            for changed in _with_field_changed(focus.template_index, rows, path)
        )

    read = focus.mentioned or [field.path for field in focus.fields]
    found = paths.innermost([path for path in read if matters(path)])
    for holder, key in focus.unknown:
        path = paths.child(holder, key)
        if any(paths.values_at(edited.row, path) for edited in rows):
            found.append(path)
    return found


def _with_field_changed(
    index: TemplateIndex, rows: Sequence[EditedRow], path: str
) -> Iterator[list[EditedRow]]:
    """The rows with the field taken out or put in, with other values, and with its real one."""
    field = index.shape.fields[path]

    def replaced(new: Callable[[Any], Any]) -> list[EditedRow]:
        changed = []
        for edited in rows:
            found = index.find(edited.row, path)
            changed.append(edited.changed((address, new(old)) for address, old in found))
        return changed

    yield [edited.changed(islice(presence_changes(index, edited.row, path), 1)) for edited in rows]
    yield replaced(lambda old: next(unseen_values(field, old), old))
    for seen, _ in field.values:
        yield replaced(lambda _: seen)  # noqa: B023 - it is called at once
    if any(edited.changes for edited in rows):
        yield [edited.changed(find(edited.base, path)) for edited in rows]
