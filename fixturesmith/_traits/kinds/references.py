"""A row names another, as a refund, a void, a correction or a retry does."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Self

from fixturesmith._core import paths
from fixturesmith._fields.meaning import is_named_like_a_key
from fixturesmith._traits.reading import Count, Reading, RuleProbe, combined, edited
from fixturesmith._traits.roles import Roles
from fixturesmith._traits.runs import compared
from fixturesmith._traits.table import Table, per_table
from fixturesmith._traits.trait import NOTABLE, Group, Tallies, Trait
from fixturesmith._traits.vocabulary import suggests_an_ancestor

# Where more of the rows than this are named, they are parents or links of a chain.
_MAX_SHARE_NAMED = 0.25


@per_table
def named_rows(table: Table, reference: str, key: str) -> Mapping[int, int]:
    """For each row whose reference is the key of another row, that row."""
    owners = table.cells_by_value(key)
    found = {}
    for number, value in table.filled(reference).items():
        if value in owners and owners[value][0] != number:
            found[number] = owners[value][0]
    return found


class Reference(Trait):
    """Most values of a field are keys of other rows.

    The relation `refers-to` is stricter: every value must name an earlier row. A ledger that begins
    after the first payment still has refunds, and they trip a count all the same.

    Sides: the field that names a row, the key that it names it by, and some categories.
    """

    kind = "reference"

    @classmethod
    def propose(cls, table: Table, roles: Roles) -> Iterator[Self]:
        for key in roles.keys:
            rows = len(table.filled(key))
            if len(table.cells_by_value(key)) < 0.9 * rows:
                continue
            for reference in dict.fromkeys((*roles.keys, *roles.row_amounts)):
                if reference != key and _names_rows(table, reference, key):
                    named = set(named_rows(table, reference, key).values())
                    is_exception = len(named) <= max(1, _MAX_SHARE_NAMED * rows)
                    is_once = len(named) >= 0.6 * len(table.filled(reference))
                    evidence = 1 if is_exception and is_once else 0.2
                    yield cls.of(reference, key, *roles.row_categories[:2], evidence=evidence)

    def groups(self, table: Table) -> Iterable[Group]:
        return [tuple(sorted(pair)) for pair in named_rows(table, *self.paths[:2]).items()]

    def tallies(self, table: Table) -> Tallies:
        """A rule may count only one kind of row, so a fixture names a row of each kind."""
        found = dict(super().tallies(table))
        named = named_rows(table, *self.paths[:2]).values()
        if self.evidence >= NOTABLE:
            for path in self.paths[2:]:
                found |= compared(table, path, (), named)
        return found

    @property
    def shown_paths(self) -> Sequence[str]:
        return self.paths[:2]

    def sentence(self) -> str:
        return f"{self.paths[0]} names the {self.paths[1]} of another row"

    def readings(self, table: Table, rule: RuleProbe) -> Iterator[Reading]:
        reference = self.paths[0]
        # A rule that reads the reference has thought of it.
        likelihood = self.evidence * (0.4 if reference in rule.reads else 1)
        if suggests_an_ancestor(paths.name(self.paths[1])):
            likelihood *= 0.3  # both rows name a third
        question = "Should the row that is named be left out?"
        recount = edited(partial(self._without, naming=False, named=True))
        yield Reading("drop-named", reference, question, 0.9 * likelihood, recount)
        question = "Do the two cancel, so that neither should count?"
        recount = edited(partial(self._without, naming=True, named=True))
        yield Reading("drop-both", reference, question, 0.7 * likelihood, recount)
        # In a tree, a parent may already hold what its children do.
        is_tree = self._is_a_tree(table) and reference not in rule.reads
        question = f"Should the rows with {reference} be left out?"
        recount = edited(partial(self._without, naming=True, named=False))
        of_naming = 0.5 if is_tree else 0.4 * likelihood
        yield Reading("drop-naming", reference, question, of_naming, recount)
        amounts = [path for path in rule.reads if table.numbers(path) and not paths.scope(path)]
        amounts = [path for path in amounts if path not in self.paths[:2]]
        if rule.is_additive and amounts:
            question = "Should its amount be taken off the row that it names?"

            def net(count: Count, rows: Table) -> object:
                others = count(self._without(rows, naming=True, named=False))
                return combined([others, count(self._taken_back(rows, amounts))], sign=-1)

            yield Reading("net-named", reference, question, 0.8 * likelihood, net)

    def _is_a_tree(self, table: Table) -> bool:
        """Whether many rows name others, but not as in a chain, where nearly all do."""
        return self.evidence < 1 and len(named_rows(table, *self.paths[:2])) < 0.8 * len(table)

    def _without(self, table: Table, *, naming: bool, named: bool) -> Table:
        links = named_rows(table, *self.paths[:2])
        dropped: list[int] = []
        if naming:
            dropped += links.keys()
        if named:
            dropped += links.values()
        return table.without(dropped)

    def _taken_back(self, table: Table, amounts: Iterable[str]) -> Table:
        """Each named row, with the amounts of the row that names it, but its own sign."""
        links = named_rows(table, *self.paths[:2])
        copies = table.like({naming: table.rows[named] for naming, named in links.items()})
        for path in amounts:
            own, theirs = table.numbers(path), copies.numbers(path)
            sizes = {n: abs(own[n]) * (-1 if theirs[n] < 0 else 1) for n in theirs if n in own}
            copies = copies.with_numbers(path, sizes)
        return copies


def _names_rows(table: Table, reference: str, key: str) -> bool:
    links, rows = named_rows(table, reference, key), len(table.filled(reference))
    if not links or len(links) < 0.5 * rows:
        return False
    if not table.numbers(reference):
        return True
    # Small numbers match serial numbers by chance, but then as often those of later rows.
    looks_back = all(named < naming for naming, named in links.items())
    is_sparse = rows < 0.5 * len(table) and not table.shape.fields[reference].values
    return looks_back and (is_named_like_a_key(reference) or is_sparse)
