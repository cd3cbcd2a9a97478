"""Traits on their way into a shape file, masked, and out of one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from fixturesmith._invariants.invariant import Condition
from fixturesmith._shape.file import SUFFIX, damaged
from fixturesmith._shape.model import Shape
from fixturesmith._shape.traits import StoredTrait
from fixturesmith._traits.catalogue import KINDS
from fixturesmith._traits.table import Table
from fixturesmith._traits.trait import NOTABLE, Trait, groups_of

AnyTrait = TypeVar("AnyTrait", bound=Trait)


def store(trait: Trait, table: Table, examples: Sequence[int]) -> StoredTrait:
    count = trait.count(table)
    evidence = round(trait.evidence, 2)
    return StoredTrait(
        trait.kind, trait.sides, count, len(table), evidence, trait.detail, tuple(examples)
    )


def restore(shape: Shape) -> dict[Trait, StoredTrait]:
    """A shape's traits, in order. A kind that only a later release knows is passed over."""
    traits = {}
    for stored in shape.traits:
        if stored.kind in KINDS:
            trait = KINDS[stored.kind](stored.sides, stored.evidence, stored.detail)
            try:
                # Only the kind knows how many sides it has, and of what sort.
                str(trait), groups_of(Table(shape, ()), trait)
            except (LookupError, ValueError, TypeError):
                cause = f"a {stored.kind} trait has the wrong fields"
                raise damaged(shape.name + SUFFIX, cause) from None
            traits[trait] = stored
    return traits


def notable_traits(shape: Shape) -> dict[Trait, StoredTrait]:
    """Those that are worth pointing out."""
    return {trait: each for trait, each in restore(shape).items() if trait.evidence >= NOTABLE}


@dataclass(frozen=True)
class TraitMasker:
    """Gives traits the paths and values that masking gave a shape's examples."""

    real: Table
    masked: Table
    mask_path: Callable[[str], str]

    def trait(self, trait: AnyTrait) -> AnyTrait:
        sides, when = tuple(map(self.side, trait.sides)), tuple(map(self.side, trait.when))
        return replace(trait, sides=sides, when=when)

    def side(self, side: Condition) -> Condition:
        path = self.mask_path(side.path)
        values = []
        for value in side.values:
            cells = self.real.cells_by_value(side.path).get(value, [None])
            values.append(None if value is None else self.masked.filled(path).get(cells[0], "..."))
        return replace(side, path=path, values=tuple(values))
