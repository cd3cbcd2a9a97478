"""From a ledger to its shape. Values leave through the masker that is made here."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from fixturesmith._core.collector import collector_paused, exempt_survivors
from fixturesmith._core.settings import Settings
from fixturesmith._fields.field import Variant, in_row_order
from fixturesmith._infer.describe import describe
from fixturesmith._infer.survey import Survey, survey
from fixturesmith._ledger.ledger import Ledger
from fixturesmith._ledger.records import Record
from fixturesmith._mask.masker import Masker
from fixturesmith._sample.candidates import CandidateRow, candidates
from fixturesmith._sample.choose import Choice, choose
from fixturesmith._shape.model import Shape
from fixturesmith._traits.catalogue import FoundTraits, find_traits
from fixturesmith._traits.stored import TraitMasker, store
from fixturesmith._traits.table import Table
from fixturesmith._traits.trait import Group, Trait, groups_of

Progress = Callable[[float], None]

# Keeps an ordinary shape file under a megabyte.
_EXAMPLE_CHARACTERS = 500_000
_MAX_EXAMPLES = 1_500
_MAX_SKIPS = 1_000


@dataclass(frozen=True)
class Learned:
    """A real ledger with its shape, the rows that were kept of it, and the masker for both."""

    ledger: Ledger
    settings: Settings
    # With real values: it must not be shown or written.
    raw: Shape
    # The first rows and every rare one, by row number from 0, in order.
    numbered: Mapping[int, Record]
    pool: Sequence[CandidateRow]
    found: FoundTraits
    choice: Choice

    @cached_property
    def records(self) -> list[Record]:
        return list(self.numbered.values())

    @cached_property
    def masker(self) -> Masker:
        return self._masked[0]

    @cached_property
    def shape(self) -> Shape:
        mask = self.trait_masker.side
        traits = (replace(each, sides=tuple(map(mask, each.sides))) for each in self.raw.traits)
        return replace(self._masked[1], traits=tuple(traits))

    @cached_property
    def trait_masker(self) -> TraitMasker:
        real, masked = (Table(shape, shape.examples) for shape in (self.raw, self._masked[1]))
        return TraitMasker(real, masked, self.masker.path)

    def title(self, text: str) -> str:
        """A line above or below a CSV table, as it may be written."""
        return text if self.settings.no_mask else self.masker.title(text)

    @cached_property
    def _masked(self) -> tuple[Masker, Shape]:
        # Stand-ins are numbered as they appear, so the shape always goes first.
        with collector_paused():
            masker = Masker(self.raw, [record.row for record in self.records], self.settings)
            return masker, masker.shape()


@collector_paused()
def learn(ledger: Ledger, settings: Settings, on_progress: Progress | None = None) -> Learned:
    found = survey(ledger, settings, on_progress or (lambda share: None))
    description = describe(found, ledger.file_names)
    found.summary.nodes.clear()  # most of the memory, and of no further use
    rows = {number: record.row for number, record in found.records.items()}
    notes = list(description.notes)
    if len(ledger.skipped) > _MAX_SKIPS:
        notes.append(f"Only the first {_MAX_SKIPS:,} lines that were set aside are listed.")
    clock = found.summary.plan.clock
    bare = Shape(
        name=ledger.name,
        kind=ledger.kind,
        reading=ledger.reading,
        rows=found.summary.rows,
        fields=description.fields,
        invariants=description.invariants,
        variants=(),
        examples=(),
        clock=clock.path if clock and description.fields[clock.path].is_time else None,
        skipped=tuple(ledger.skipped[:_MAX_SKIPS]),
        notes=tuple(notes),
        allow=settings.allow,
    )
    traits = find_traits(Table(bare, rows))
    pool = candidates(bare, rows, traits.roles.open_kind)
    choice = choose(traits, pool)
    raw = _with_examples(bare, found, pool, choice, traits)
    exempt_survivors()
    return Learned(ledger, settings, raw, found.records, pool, traits, choice)


def _with_examples(
    shape: Shape, found: Survey, pool: Sequence[CandidateRow], choice: Choice, traits: FoundTraits
) -> Shape:
    """The fixture's rows, and one row of each other variant for as long as there is room."""
    summary = found.summary
    variant_of = {candidate.number: candidate.outline.variant for candidate in pool}
    counts = {
        variant_of[row]: summary.variant_counts[signature]
        for signature, row in summary.variant_rows.items()
    }
    firsts = {variant: number for number, variant in reversed(variant_of.items())}
    shown_by = {variant_of[number]: number for number in reversed(choice.rows)}
    ranked = sorted(firsts, key=lambda variant: (-counts.get(variant, 0), firsts[variant]))
    room = _EXAMPLE_CHARACTERS - sum(len(found.records[n].text.rstrip()) for n in choice.rows)
    for variant in ranked:
        if variant in shown_by:
            continue
        size = len(found.records[firsts[variant]].text.rstrip())
        if size <= room and len(shown_by) < _MAX_EXAMPLES:
            shown_by[variant] = firsts[variant]
            room -= size
    notes = shape.notes
    if len(shown_by) < len(counts):
        notes += (
            f"Of {len(counts):,} variants, {len(shown_by):,} are kept, to keep the shape small.",
        )
    groups = _groups_to_store(traits, choice)
    numbers = sorted({*choice.rows, *shown_by.values()}.union(*groups.values()))
    places = {number: place for place, number in enumerate(numbers)}
    variants = (Variant(places[shown_by[v]], counts.get(v)) for v in ranked if v in shown_by)
    examples = tuple(found.records[number].row for number in numbers)
    # A shape file has only the examples to order its fields by, and should show the same.
    fields = in_row_order(shape.fields.values(), examples)
    stored = []
    for trait, group in groups.items():
        stored.append(store(trait, traits.table, [places[number] for number in group]))
    return replace(
        shape,
        fields=fields,
        variants=tuple(variants),
        examples=examples,
        notes=notes,
        traits=tuple(stored),
    )


def _groups_to_store(found: FoundTraits, choice: Choice) -> dict[Trait, Group]:
    """For each trait, rows that show it: the fixture's if it has them."""
    stored = {}
    for trait in found.traits:
        if trait.is_stored:
            groups = groups_of(found.table, trait)
            in_fixture = (group for group in groups if choice.rows.keys() >= set(group))
            stored[trait] = next(in_fixture, groups[0])
    return stored
