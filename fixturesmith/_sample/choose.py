"""Choosing the rows of a fixture, and saying why each is there."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from fixturesmith._sample.candidates import CandidateRow, Need
from fixturesmith._sample.cover import cover
from fixturesmith._sample.selection import Selection
from fixturesmith._traits.catalogue import FoundTraits
from fixturesmith._traits.kinds.categories import CategoryValue
from fixturesmith._traits.kinds.references import Reference, named_rows
from fixturesmith._traits.trait import NOTABLE, Trait

# A fixture may always have this many rows. A wide ledger's may have more: see `_row_limit`.
_NARROW_LIMIT = 30
_NARROW_FIELDS = 20
_MAX_ADDED = 60
_MAX_NAMED_ROWS = 3
_MAX_SPARES_TRIED = 50
# Among more rows than this a tie is rare, and looking for one is slow.
_MAX_PADDED_WITH_CARE = 150


@dataclass(frozen=True)
class Why:
    """What a row was chosen for. With none of these, it only fills the size that was asked for."""

    # What no other row of the fixture shows.
    shows: Sequence[Need] = ()
    # A trait that the fixture would lack without it.
    trait: Trait | None = None
    # The field by which another row of the fixture names it.
    named_by: str | None = None


@dataclass(frozen=True)
class Choice:
    # By row number, in order.
    rows: dict[int, Why]
    # What the ledger has and these rows lack.
    unmet: list[Need]
    unshown: list[Trait]


def choose(found: FoundTraits, pool: Sequence[CandidateRow], size: int | None = None) -> Choice:
    """Few rows that show every field and trait or, given a size, the best rows of that many."""
    covering = cover(pool)
    limit = size or _row_limit(len(found.table.shape.fields), len(covering))
    if len(covering) > limit:
        covering = cover(pool, limit)
    selection = Selection(found, pool, [row.number for row in covering])
    selection.show_traits(limit)
    named = _add_named_rows(selection, limit)
    reasons = {number: _why(selection, number) for number in selection.rows}
    reasons |= {number: Why(named_by=path) for number, path in named.items()}
    if size is not None:
        _pad(selection, _spare_rows(pool, selection.rows), size)
    needs: set[Need] = set()
    for outline in {row.outline for row in pool}:
        needs |= outline.shows
    return Choice(
        rows={number: reasons.get(number, Why()) for number in sorted(selection.rows)},
        unmet=sorted(needs - (+selection.times_shown).keys()),
        unshown=selection.unshown(),
    )


def _row_limit(fields: int, covering: int) -> int:
    """Traits get about two rows for each field, beside the rows that show the fields."""
    if fields <= _NARROW_FIELDS and covering < _NARROW_FIELDS:
        return _NARROW_LIMIT
    return covering + min(_MAX_ADDED, max(_NARROW_FIELDS, min(fields, 3 * covering)))


def _add_named_rows(selection: Selection, limit: int) -> dict[int, str]:
    """Add the rows that the chosen ones name, where a few rows leave no reference dangling."""
    added = {}
    for trait in selection.found.traits:
        if isinstance(trait, Reference):
            links = named_rows(selection.found.table, *trait.paths[:2])
            wanted = {links[number] for number in selection.rows if number in links}
            wanted.difference_update(selection.rows)
            is_cheap = len(wanted) <= min(_MAX_NAMED_ROWS, limit - len(selection.rows))
            if is_cheap and wanted.isdisjoint(links):
                for number in sorted(wanted):
                    if selection.add_if_harmless(number):
                        added[number] = trait.paths[0]
    return added


def _why(selection: Selection, number: int) -> Why:
    own = (need for need in selection.needs[number] if selection.times_shown[need] == 1)
    shows = sorted(own, key=lambda need: (need.rank, len(need.path), need))
    # A trait teaches more than a count that is kept apart, or than a value that is shown anyway.
    telling = [
        trait
        for trait in selection.found.traits
        if trait.evidence >= NOTABLE and trait.importance > CategoryValue.importance
    ]
    trait = next(selection.relying_on(number, telling), None)
    if trait is None and not shows:
        trait = next(selection.relying_on(number), None)
    return Why(shows, trait and trait.most_telling(selection.without(number)))


def _pad(selection: Selection, spare: list[int], size: int) -> None:
    """Add rows to reach a size, passing over those that would make two tallies tie again."""
    while spare and len(selection.rows) < min(size, _MAX_PADDED_WITH_CARE):
        number = next(filter(selection.add_if_harmless, spare[:_MAX_SPARES_TRIED]), None)
        if number is None:
            number = spare[0]
            selection.add([number])
        spare.remove(number)
    selection.add(spare[: size - len(selection.rows)])


def _spare_rows(pool: Sequence[CandidateRow], chosen: Collection[int]) -> list[int]:
    """The other rows: one of each variant that is not shown yet, then the rest in order."""
    variants = Counter(row.outline.variant for row in pool if row.number in chosen)
    novel: list[int] = []
    rest: list[int] = []
    for row in pool:
        if row.number not in chosen:
            if variants[row.outline.variant]:
                rest.append(row.number)
            else:
                novel.append(row.number)
            variants[row.outline.variant] += 1
    return novel + rest
