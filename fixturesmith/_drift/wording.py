"""Putting breaches and stretches into words. This is where real values meet the masker."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from fixturesmith._core import paths
from fixturesmith._core.errors import near_match
from fixturesmith._core.rows import TYPE_NAMES
from fixturesmith._core.words import counted, listed
from fixturesmith._drift import changes
from fixturesmith._drift.changes import Change
from fixturesmith._drift.columns import Sign
from fixturesmith._drift.scan import MAX_VALUES_SHOWN, Breach
from fixturesmith._drift.stretches import Stretch
from fixturesmith._invariants.invariant import show_value
from fixturesmith._ledger.ledger import Ledger
from fixturesmith._ledger.records import Record
from fixturesmith._mask.masker import Masker
from fixturesmith._shape.model import Shape


def describe_changes(
    ledger: Ledger,
    shape: Shape,
    masker: Masker,
    breaches: Sequence[Breach],
    stretches: Sequence[Stretch],
) -> list[Change]:
    rows = {each.newest_row for each in stretches if each.newest_row}
    for breach in breaches:
        rows.update((breach.first_row, *breach.values.values()))
    # A scan keeps only the numbers of rows, so the few that a message needs are read again.
    records = ledger.records_at(row - 1 for row in rows)
    words = _Wording(shape, masker, ledger.file_names, {n + 1: r for n, r in records.items()})
    return [*map(words.of_breaches, _by_cause(breaches)), *map(words.of_stretch, stretches)]


def _by_cause(breaches: Sequence[Breach]) -> Iterable[list[Breach]]:
    """All the fields that the same rows lack for one reason, or gain, are one change."""
    groups: dict[object, list[Breach]] = defaultdict(list)
    for each in breaches:
        missing, invariant = each.violation.missing, each.violation.invariant
        if missing or invariant.kind == "field":
            groups[missing, invariant.when, each.first_row, each.rows].append(each)
        else:
            groups[each].append(each)
    return groups.values()


class _Wording:
    def __init__(
        self, shape: Shape, masker: Masker, file_names: Sequence[str], records: dict[int, Record]
    ) -> None:
        self._shape, self._masker = shape, masker
        self._file_names, self._records = file_names, records

    def of_breaches(self, group: list[Breach]) -> Change:
        first = group[0]
        path, invariant = first.violation.path, first.violation.invariant
        fields = tuple(dict.fromkeys(self._masker.path(each.violation.path) for each in group))
        broken = None
        if invariant.kind == "field":
            verb = "are" if fields[1:] else f"{self._aside(path)}is"
            code, what = changes.NEW_FIELD, f"{listed(fields)} {verb}"
        elif invariant.kind == "type":
            was = " or ".join(self._shape.fields[path].types)
            now = TYPE_NAMES[type(first.violation.value)]
            code, what = changes.NEW_TYPE, f"{fields[0]} was always {was}, and is now {now}"
        elif invariant.kind == "values":
            values = list(first.values.items())
            shown = [self._masked_value(path, *each) for each in values[:MAX_VALUES_SHOWN]]
            more = " and more" if len(values) > len(shown) else ""
            code, what = changes.NEW_VALUE, f"{fields[0]}={'|'.join(shown)}{more}"
        else:
            code, broken = changes.BROKEN_INVARIANT, invariant
            also = f" (and {listed(fields[1:])})" if fields[1:] else ""
            what = f"`{invariant}`{also} held in {counted(invariant.support, 'row')}, and now fails"
        message = f"{what} in {counted(first.rows, 'row')}, first on this line."
        return Change(code, *self._place(first.first_row), fields, first.rows, message, broken)

    def of_stretch(self, stretch: Stretch) -> Change:
        """Signs come from the committed shape, so they are masked already."""
        chance = stretch.history.plain_chance(stretch.length)
        shown = f"{chance:.0e}".replace("e-0", "e-")
        odds = f"a chance of {shown}" if chance > 1e-99 else "next to no chance"
        others = [sign for sign in stretch.followers if not _goes_without_saying(sign, stretch)]
        also = f" Gone with it: {listed(map(str, others))}." if others else ""
        message = (
            f"{stretch.sign} is in 0 of the newest {counted(stretch.length, 'row')}, "
            f"against a usual {stretch.history.rate:.1%}: {odds}.{also}"
        )
        fields = tuple(dict.fromkeys(sign.path for sign in (stretch.sign, *others)))
        file, line = self._place(stretch.newest_row)
        return Change(changes.STOPPED, file, line, fields, stretch.length, message, chance=chance)

    def _place(self, row: int | None) -> tuple[str, int]:
        if row is None:
            return self._file_names[0], 1
        record = self._records[row]
        return self._file_names[record.file], record.line

    def _aside(self, path: str) -> str:
        if path in self._shape.fields:  # a CSV column
            return "(always empty before) "
        siblings = (each for each in self._shape.fields if paths.parent(each) == paths.parent(path))
        match = near_match(paths.name(path), map(paths.name, siblings))
        return f"(like {match}) " if match and not path.endswith("*") else ""

    def _masked_value(self, path: str, value_repr: str, number: int) -> str:
        row = self._records[number].row
        real = list(map(repr, paths.values_at(row, path)))
        masked = paths.values_at(self._masker.rows([row])[0], self._masker.path(path))
        if len(masked) != len(real):
            return "(masked)"
        return show_value(masked[real.index(value_repr)])


def _goes_without_saying(sign: Sign, stretch: Stretch) -> bool:
    """Whether it lies inside a field that stopped too, or is a value of one."""
    gone = {each.path for each in (stretch.sign, *stretch.followers) if not each.values}
    return not gone.isdisjoint(paths.ancestors(sign.path)) or bool(
        sign.values and sign.path in gone
    )
