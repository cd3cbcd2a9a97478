"""Every kind of invariant that a shape file can hold."""

from typing import Any

from fixturesmith._invariants.invariant import Invariant
from fixturesmith._invariants.keys import Repeats, Unique, UniqueWhen
from fixturesmith._invariants.order import AscendingPerKey, Ordered
from fixturesmith._invariants.presence import Always, Implies, NeverTogether, Together
from fixturesmith._invariants.relation import Relation
from fixturesmith._invariants.relations.at_most import AtMost
from fixturesmith._invariants.relations.chains import Chain
from fixturesmith._invariants.relations.determines import Determines
from fixturesmith._invariants.relations.durations import Duration
from fixturesmith._invariants.relations.equal import Equal
from fixturesmith._invariants.relations.products import Product
from fixturesmith._invariants.relations.references import RefersTo
from fixturesmith._invariants.relations.running_totals import RunningTotal
from fixturesmith._invariants.relations.signs import KeepsSign
from fixturesmith._invariants.relations.sums import Sum
from fixturesmith._invariants.tags import Brings, Excludes, OnlyWith

# In the order in which a made row is repaired: its keys, its free values, and what follows.
RELATIONS: tuple[type[Relation], ...] = (
    *(UniqueWhen, Chain, RefersTo, Determines, KeepsSign, AscendingPerKey, AtMost),
    *(Equal, Duration, Product, Sum, RunningTotal),
)

_CLASSES: dict[str, type[Invariant]] = {
    "always": Always,
    "together": Together,
    "implies": Implies,
    "never-together": NeverTogether,
    "brings": Brings,
    "excludes": Excludes,
    "only-with": OnlyWith,
    "unique": Unique,
    "repeats": Repeats,
    "ascending": Ordered,
    "descending": Ordered,
    **{relation.KIND: relation for relation in RELATIONS},
}


def invariant_from_json(document: dict[str, Any]) -> Invariant:
    return _CLASSES[document["kind"]].from_json(document)
