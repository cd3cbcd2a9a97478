"""One value is spelt in two ways, which differ only in letter case, outer spaces or quotes."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Self

from fixturesmith._core.numbers import parse_number
from fixturesmith._fields.meaning import is_named_like_a_key
from fixturesmith._traits.reading import Reading, RuleProbe, edited
from fixturesmith._traits.roles import Roles
from fixturesmith._traits.table import CellId, Table, per_table, row_of
from fixturesmith._traits.trait import ALL_KINDS, Group, Trait

Spelling = str | int
_PLAIN_NUMBER = re.compile(r"\s*[-+]?\d+(?:[.,]\d+)?(?:[eE][-+]?\d+)?\s*")


def _folded(value: Spelling) -> str:
    return str(value).strip().casefold()


@per_table
def _spellings(table: Table, path: str) -> Mapping[str, Sequence[Spelling]]:
    """For each value that has several spellings, those, the commonest first."""
    cells = table.cells_by_value(path)
    found: dict[str, list[Spelling]] = {}
    for value in cells:
        if type(value) in (str, int):
            found.setdefault(_folded(value), []).append(value)
    several = {folded: texts for folded, texts in found.items() if len(texts) > 1}
    for texts in several.values():
        texts.sort(key=lambda text: (-len(cells[text]), len(str(text))))
    return several


def _usual_spellings(table: Table, path: str) -> dict[str, Spelling]:
    return {folded: texts[0] for folded, texts in _spellings(table, path).items()}


class OtherCase(Trait):
    """Two values differ in letter case. Subclasses look for the other differences."""

    kind = "letter-case"
    per_kind = ALL_KINDS

    @classmethod
    def propose(cls, table: Table, roles: Roles) -> Iterator[Self]:
        return map(cls.of, (*roles.keys, *roles.categories))

    def _is_shown_by(self, one: Spelling, other: Spelling) -> bool:
        return str(one).strip() != str(other).strip()

    def groups(self, table: Table) -> Iterable[Group]:
        cells = table.cells_by_value(self.paths[0])
        for usual, *others in _spellings(table, self.paths[0]).values():
            for other in others:
                if not self._is_shown_by(usual, other):
                    continue
                for cell in cells[other]:
                    yield tuple(sorted({row_of(cells[usual][0]), row_of(cell)}))

    def sentence(self) -> str:
        return f"two values of {self.paths[0]} differ only in letter case"

    def readings(self, table: Table, rule: RuleProbe) -> Iterator[Reading]:
        path = self.paths[0]
        in_ledger = _usual_spellings(table, path)

        def fold(rows: Table) -> Table:
            # The rows may be masked, and then have other values than the ledger.
            usual = _usual_spellings(rows, path) | in_ledger
            changes = {}
            for cell, text in rows.filled(path).items():
                spelling = usual.get(_folded(text), text)
                if spelling != text:
                    changes[cell] = spelling
            return rows.with_values(path, changes)

        if path in rule.reads:
            question = "Your rule takes them for two. Are they one?"
            yield Reading("fold", path, question, 0.95, edited(fold))


class OuterSpaces(OtherCase):
    kind = "outer-spaces"

    def _is_shown_by(self, one: Spelling, other: Spelling) -> bool:
        return str(one).casefold() != str(other).casefold()

    def sentence(self) -> str:
        return f"two values of {self.paths[0]} differ only in outer spaces"


class NumberAsText(OtherCase):
    kind = "number-as-text"

    def _is_shown_by(self, one: Spelling, other: Spelling) -> bool:
        return type(one) is not type(other)

    def sentence(self) -> str:
        return f"one {self.paths[0]} is written both as a number and as text"


@per_table
def _plainly(table: Table, path: str) -> Mapping[CellId, str | float]:
    """The amounts that are not written plainly, each as it would be."""
    mark = table.shape.fields[path].layout or "."
    group_mark = "," if mark == "." else "."
    has_numbers = table.shape.fields[path].types.keys() & {"integer", "number"}
    found: dict[CellId, str | float] = {}
    for text, cells in table.cells_by_value(path).items():
        if not isinstance(text, str):
            continue
        if not has_numbers and group_mark not in text and _PLAIN_NUMBER.fullmatch(text):
            continue
        if (number := parse_number(text, mark)) is None:
            continue
        if has_numbers:
            found |= dict.fromkeys(cells, int(number) if number == int(number) else float(number))
        else:
            found |= dict.fromkeys(cells, f"{number:f}".replace(".", mark))
    if len(found) < len(table.filled(path)):
        return found
    # What every row has, such as a currency sign, can't be overlooked. A separator still can.
    texts = table.filled(path).items()
    return {cell: text.replace(group_mark, "") for cell, text in texts if group_mark in text}


class NumberNotation(Trait):
    """Some amounts are written as `1,150.00`, `(12.50)` or in quotes, which a parser may skip."""

    kind = "number-notation"
    limit = 3

    @classmethod
    def propose(cls, table: Table, roles: Roles) -> Iterator[Self]:
        fields = table.shape.fields
        # An amount that is a number in most rows, and text in some, is among the keys.
        mixed = [key for key in roles.keys if not is_named_like_a_key(key) and table.numbers(key)]
        for path in (*roles.amounts, *mixed):
            if "string" in fields[path].types:
                yield cls.of(path)

    def groups(self, table: Table) -> Iterable[Group]:
        return sorted((row_of(cell),) for cell in _plainly(table, self.paths[0]))

    def sentence(self) -> str:
        return f"{self.paths[0]} is not written as a plain number"

    def readings(self, table: Table, rule: RuleProbe) -> Iterator[Reading]:
        path = self.paths[0]
        if path in rule.reads:
            question = "Your rule does not take it for the same as a plain one. Should it?"
            recount = edited(lambda rows: rows.with_values(path, _plainly(rows, path)))
            yield Reading("plain-numbers", path, question, 0.95, recount)
