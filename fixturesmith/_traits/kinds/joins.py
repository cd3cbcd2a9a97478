"""Two kinds of row share a key. A join repeats a parent for each child, and drops the unmatched."""

from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import pairwise, permutations
from typing import Self

from fixturesmith._invariants.invariant import Condition
from fixturesmith._traits.reading import Reading, RuleProbe, edited
from fixturesmith._traits.roles import Roles, values_by_count
from fixturesmith._traits.runs import FIRST, LAST, keep_one_of_each
from fixturesmith._traits.table import Table
from fixturesmith._traits.trait import Group, Tallies, Trait

_MAX_KINDS = 6
_MIN_MATCHES = 3

RowsByKey = Mapping[Hashable, Sequence[int]]


class Join(Trait):
    """Rows of one kind, the children, name rows of another by a key.

    Sides: the children's key, their kind, the parents' key, and their kind.
    """

    limit = 2
    # The share of the parents that have a key of their own.
    min_unique = 0.95

    @classmethod
    def propose(cls, table: Table, roles: Roles) -> Iterator[Self]:
        if not roles.row_categories or roles.row_categories[0] in roles.amounts:
            return
        kinds = values_by_count(table, roles.row_categories[0])[:_MAX_KINDS]
        for child, parent in permutations(kinds, 2):
            children, parents = table.where((child,)), table.where((parent,))
            for child_key, parent_key in cls._shared_keys(children, parents, roles.keys):
                yield cls((Condition(child_key), child, Condition(parent_key), parent))

    @classmethod
    def _shared_keys(
        cls, children: Table, parents: Table, keys: Sequence[str]
    ) -> Iterator[tuple[str, str]]:
        """Each key of the children with a key of the parents that has mostly the same values."""
        for parent_key in keys:
            owners = parents.cells_by_value(parent_key)
            if len(owners) < max(_MIN_MATCHES, cls.min_unique * len(parents)):
                continue
            for child_key in keys:
                if child_key != parent_key and parents.filled(child_key):
                    continue  # a chain through rows of every kind
                named = children.cells_by_value(child_key).keys()
                matches = len(named & owners.keys())
                if matches >= max(_MIN_MATCHES, 0.5 * len(named), 0.4 * len(owners)):
                    yield child_key, parent_key

    def _children(self, table: Table) -> RowsByKey:
        return table.where((self.sides[1],)).cells_by_value(self.paths[0])

    def _parents(self, table: Table) -> RowsByKey:
        return table.where((self.sides[3],)).cells_by_value(self.paths[2])


class TwoChildren(Join):
    """A parent has two children. A parent that stands twice is the same, the other way round."""

    kind = "two-children"
    limit = 3
    min_unique = 0.8

    @classmethod
    def propose(cls, table: Table, roles: Roles) -> Iterator[Self]:
        for trait in super().propose(table, roles):
            yield from (trait, cls(trait.sides[2:] + trait.sides[:2]))

    def groups(self, table: Table) -> Iterable[Group]:
        parents = self._parents(table)
        for key, children in self._children(table).items():
            if key in parents:
                yield from (tuple(sorted((parents[key][0], *pair))) for pair in pairwise(children))

    def sentence(self) -> str:
        key, child, _, parent = self.sides
        return f"two rows with {child} share the {key} of one with {parent}"

    def readings(self, table: Table, rule: RuleProbe) -> Iterator[Reading]:
        key, child, _, parent = self.sides
        children, parents = table.where((child,)), table.where((parent,))
        amounts = [path for path in rule.reads if parents.numbers(path)]
        if key.path not in rule.reads:
            return
        # The parent's own amount is what a join multiplies.
        reads_parents = any(not children.filled(path) for path in amounts)
        question = f"Your rule counts more for each. Should the row with {parent} count only once?"
        recount = edited(partial(self._keep_one_child, FIRST))
        yield Reading("one-child", key.path, question, 0.95 if reads_parents else 0.5, recount)
        question = f"Should only the last with {child} count?"
        recount = edited(partial(self._keep_one_child, LAST))
        yield Reading("last-child", key.path, question, 0.2, recount)

    def _keep_one_child(self, end: int, table: Table) -> Table:
        return keep_one_of_each(self._children(table).values(), end, table)


class Orphan(Join):
    """A child whose parent is not in the ledger."""

    kind = "orphan"

    def _ends(self) -> tuple[Condition, ...]:
        """The key and the kind of the unmatched rows, then those of the rows that they lack."""
        return self.sides

    def _split(self, table: Table) -> tuple[list[int], list[Group]]:
        """The rows without a match, and the others, each with its match."""
        key, kind, other_key, other_kind = self._ends()
        others = table.where((other_kind,)).cells_by_value(other_key.path)
        unmatched: list[int] = []
        matched: list[Group] = []
        for number, value in table.where((kind,)).filled(key.path).items():
            if value in others:
                matched.append(tuple(sorted((number, others[value][0]))))
            else:
                unmatched.append(number)
        return unmatched, matched

    def groups(self, table: Table) -> Iterable[Group]:
        return [(number,) for number in self._split(table)[0]]

    def tallies(self, table: Table) -> Tallies:
        unmatched, matched = self._split(table)
        return {"unmatched": (0, len(unmatched)), "matched": (0, len(matched))}

    def additions(self, table: Table, chosen: Collection[int]) -> Iterable[Group]:
        return [*self.groups(table), *self._split(table)[1]]

    def sentence(self) -> str:
        key, kind, _, other_kind = self._ends()
        return f"a row with {kind} has a {key} that no row with {other_kind} has"

    def readings(self, table: Table, rule: RuleProbe) -> Iterator[Reading]:
        key, kind, other_key, other_kind = self._ends()
        subject = f"{key},{kind}"

        def drop_unmatched(rows: Table) -> Table:
            return rows.without(self._split(rows)[0])

        question = "Should such rows be left out?"
        yield Reading("drop-unmatched", subject, question, 0.3, edited(drop_unmatched))
        models = table.where((other_kind,))
        if key.path not in rule.reads or not models:
            return
        # The match that is made up must add nothing of its own.
        model = models.only([min(models.rows)])
        for path in set(rule.reads) - set(self.paths):
            model = model.with_numbers(path, dict.fromkeys(model.numbers(path), 0))

        def match_all(rows: Table) -> Table:
            keys = rows.filled(key.path)
            lacking = dict.fromkeys(keys[number] for number in self._split(rows)[0])
            made = rows.like([*model.rows.values()] * len(lacking))
            made = made.with_values(other_key.path, dict(enumerate(lacking)))
            return rows.like([*made.rows.values(), *rows.rows.values()])

        if not rule.is_changed_by(drop_unmatched):
            question = "Your rule leaves such rows out. Should they count?"
            yield Reading("keep-unmatched", subject, question, 0.8, edited(match_all))


class Childless(Orphan):
    """A parent that no child names."""

    kind = "childless"
    importance = 0.7

    def _ends(self) -> tuple[Condition, ...]:
        return self.sides[2:] + self.sides[:2]
