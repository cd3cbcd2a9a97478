"""A fixture: the chosen rows, masked unless the user says otherwise."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from fixturesmith._core.rows import Row
from fixturesmith._core.words import listed
from fixturesmith._invariants.relation import Relation
from fixturesmith._judge.ledgers import value_violations
from fixturesmith._ledger.records import Record
from fixturesmith._ledger.writing import encode_rows
from fixturesmith._sample.choose import Choice, choose
from fixturesmith._sample.learn import Learned, learn
from fixturesmith._sample.where import Narrowed
from fixturesmith._traits.catalogue import FoundTraits
from fixturesmith._traits.table import Table
from fixturesmith._traits.trait import NOTABLE, groups_of


@dataclass(frozen=True)
class Fixture:
    choice: Choice
    # The real rows, in the order of `choice.rows`, and what is written for each.
    records: Sequence[Record]
    rows: Sequence[Row]
    notes: Sequence[str]
    # The real rows again, as the traits see them.
    table: Table


def make_fixture(learned: Learned, where: Sequence[str] = ()) -> Fixture:
    settings, source = learned.settings, learned
    if where:
        # The part has to be read as the whole was, or its fields would have other names.
        raw = learned.raw
        objects = tuple(p for p, f in raw.fields.items() if "object" in f.types and not f.map)
        alike = replace(settings, map=tuple(raw.maps), record=objects)
        source = learn(Narrowed(learned, where), alike)
    size = settings.rows
    choice = source.choice if size is None else choose(source.found, source.pool, size)
    records = [source.numbered[number] for number in choice.rows]
    rows = [record.row for record in records]
    notes = []
    if size is not None and size > len(rows):
        is_all = len(rows) == source.raw.rows
        cause = "there are no more" if is_all else "it is chosen from the first and the rare rows"
        notes.append(f"The fixture has {len(rows):,} rows, not {size:,}: {cause}.")
    table = source.found.table.only(choice.rows)
    notes += _broken_links(learned, rows)
    if left_out := source.found.roles.left_out:
        names = listed(map(learned.masker.path, left_out), 3)
        notes.append(f"The ledger is wide, so traits were not looked for in {names}.")
    if not settings.no_mask:
        rows = learned.masker.rows(rows)
        notes += _masked_away(learned, source.found, table, Table(learned.shape, rows))
    return Fixture(choice, records, rows, notes, table)


def _broken_links(learned: Learned, rows: Sequence[Row]) -> Iterator[str]:
    """A note on the chains, running totals and references that the rows no longer keep."""
    linking = [
        each
        for each in learned.raw.invariants
        if isinstance(each, Relation) and each.NEEDS_EVERY_ROW and each.binding
    ]
    broken = {violation.invariant for violation in value_violations(learned.raw, rows, linking)}
    mask = learned.trait_masker.side
    if cut := [str(each.with_conditions(mask)) for each in linking if each in broken]:
        yield f"With rows left out, this no longer holds in the fixture: {listed(cut, 3)}."


def _masked_away(learned: Learned, found: FoundTraits, real: Table, masked: Table) -> Iterator[str]:
    """A note on the traits that the real rows show and the masked ones don't."""
    lost = []
    for trait in found.traits:
        if trait.evidence >= NOTABLE and trait.is_stored and groups_of(real, trait):
            as_masked = learned.trait_masker.trait(trait)
            if not groups_of(masked, as_masked):
                lost.append(as_masked)
    if lost:
        keep = lost[0].paths[0]
        yield f"Masking hides that {listed(map(str, lost), 2)}. --keep {keep} would show it."


def encode_fixture(learned: Learned, fixture: Fixture) -> tuple[bytes, list[str]]:
    """The fixture in the ledger's own form, and a sentence for each departure from that form."""
    notes: list[str] = []
    pairs = list(zip(fixture.records, fixture.rows, strict=True))
    return encode_rows(learned.ledger, pairs, learned.title, notes.append), notes
