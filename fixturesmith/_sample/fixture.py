"""A fixture: the chosen rows, masked unless the user says otherwise."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from fixturesmith._core.rows import Row
from fixturesmith._ledger.records import Record
from fixturesmith._ledger.writing import encode_rows
from fixturesmith._sample.choose import Choice, choose
from fixturesmith._sample.learn import Learned, learn
from fixturesmith._sample.where import Narrowed


@dataclass(frozen=True)
class Fixture:
    choice: Choice
    # The real rows, in the order of `choice.rows`, and what is written for each.
    records: Sequence[Record]
    rows: Sequence[Row]
    notes: Sequence[str]


def make_fixture(learned: Learned, where: Sequence[str] = ()) -> Fixture:
    settings, source = learned.settings, learned
    if where:
        # The part has to be read as the whole was, or its fields would have other names.
        raw = learned.raw
        objects = tuple(p for p, f in raw.fields.items() if "object" in f.types and not f.map)
        alike = replace(settings, map=tuple(raw.maps), record=objects)
        source = learn(Narrowed(learned, where), alike)
    size = settings.rows
    choice = source.choice if size is None else choose(source.raw, source.pool, size)
    records = [source.numbered[number] for number in choice.rows]
    rows = [record.row for record in records]
    notes = []
    if size is not None and size > len(rows):
        is_all = len(rows) == source.raw.rows
        cause = "there are no more" if is_all else "it is chosen from the first and the rare rows"
        notes.append(f"The fixture has {len(rows):,} rows, not {size:,}: {cause}.")
    return Fixture(choice, records, rows if settings.no_mask else learned.masker.rows(rows), notes)


def encode_fixture(learned: Learned, fixture: Fixture) -> tuple[bytes, list[str]]:
    """The fixture in the ledger's own form, and a sentence for each departure from that form."""
    notes: list[str] = []
    title = str if learned.settings.no_mask else learned.masker.title
    pairs = list(zip(fixture.records, fixture.rows, strict=True))
    return encode_rows(learned.ledger, pairs, title, notes.append), notes
