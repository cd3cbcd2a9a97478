"""Putting breaches and stretches into words. This is where real values meet the masker."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from fixturesmith._core import paths
from fixturesmith._core.errors import near_match
from fixturesmith._core.rows import TYPE_NAMES
from fixturesmith._core.words import counted, listed
from fixturesmith._drift import changes
from fixturesmith._drift.changes import Change
from fixturesmith._drift.stretches import Stretch
from fixturesmith._drift.survey import Breach, Sign
from fixturesmith._mask.masker import Masker
from fixturesmith._shape.invariants import show_value
from fixturesmith._shape.model import Shape

_MOST_VALUES_SHOWN = 6


@dataclass(frozen=True)
class Wording:
    shape: Shape
    masker: Masker
    file_names: Sequence[str]

    def of_breaches(self, breaches: Sequence[Breach]) -> Iterator[Change]:
        """One change for each cause: a tag's new values, or all that the same rows lack or gain."""
        groups: dict[object, list[Breach]] = defaultdict(list)
        for each in breaches:
            violation, kind = each.violation, each.violation.invariant.kind
            if kind == "values":
                groups[kind, violation.path].append(each)
            elif violation.missing or kind == "field":
                cause = violation.missing, violation.invariant.when
                groups[cause, each.record.file, each.record.line, each.rows].append(each)
            else:
                groups[each].append(each)
        return map(self._change, groups.values())

    def _change(self, group: list[Breach]) -> Change:
        first = group[0]
        invariant, rows = first.violation.invariant, first.rows
        fields = tuple(dict.fromkeys(self.masker.path(each.violation.path) for each in group))
        if invariant.kind == "field":
            verb = "are" if fields[1:] else f"{self._likeness(first.violation.path)}is"
            code, what = changes.NEW_FIELD, f"{listed(fields)} {verb}"
        elif invariant.kind == "type":
            was = " or ".join(self.shape.fields[first.violation.path].types)
            now = TYPE_NAMES[type(first.violation.value)]
            code, what = changes.NEW_TYPE, f"{fields[0]} was always {was}, and is now {now}"
        elif invariant.kind == "values":
            shown = [self._masked_value(each) for each in group[:_MOST_VALUES_SHOWN]]
            more = f" and {len(group) - len(shown):,} more" if len(group) > len(shown) else ""
            code, what = changes.NEW_VALUE, f"{fields[0]}={'|'.join(shown)}{more}"
            rows = sum(each.rows for each in group)
        else:
            also = f" (and {listed(fields[1:])})" if fields[1:] else ""
            code = changes.BROKEN_INVARIANT
            held = f"held in {counted(invariant.support, 'row')}"
            what = f"`{invariant}`{also} {held}, and now fails"
        message = f"{what} in {counted(rows, 'row')}, first on this line."
        file, line = self.file_names[first.record.file], first.record.line
        broken = invariant if code == changes.BROKEN_INVARIANT else None
        return Change(code, file, line, fields, rows, message, broken)

    def _likeness(self, path: str) -> str:
        siblings = (each for each in self.shape.fields if paths.parent(each) == paths.parent(path))
        match = near_match(paths.name(path), map(paths.name, siblings))
        return f"(like {match}) " if match else ""

    def _masked_value(self, breach: Breach) -> str:
        row, path = breach.record.row, breach.violation.path
        real = paths.values_at(row, path)
        masked = paths.values_at(self.masker.rows([row])[0], self.masker.path(path))
        if len(masked) != len(real):
            return "(masked)"
        return show_value(masked[real.index(breach.violation.value)])

    def of_stretch(self, stretch: Stretch) -> Change:
        """Signs come from the committed shape, so they are masked already."""
        file, line = stretch.place or (0, 1)
        chance = stretch.history.plain_chance(stretch.length)
        shown = f"{chance:.0e}".replace("e-0", "e-")
        odds = f"a chance of {shown}" if chance > 1e-99 else "next to no chance"
        others = [sign for sign in stretch.followers if not _is_inside(sign, stretch)]
        also = f" Gone with it: {listed(map(str, others))}." if others else ""
        message = (
            f"{stretch.sign} is in 0 of the newest {counted(stretch.length, 'row')}, "
            f"against a usual {stretch.history.rate:.1%}: {odds}.{also}"
        )
        fields = tuple(dict.fromkeys(sign.path for sign in (stretch.sign, *others)))
        name = self.file_names[file]
        return Change(changes.STOPPED, name, line, fields, stretch.length, message, chance=chance)


def _is_inside(sign: Sign, stretch: Stretch) -> bool:
    """Whether it goes without saying that this stopped too."""
    gone = {each.path for each in (stretch.sign, *stretch.followers) if not each.values}
    return not gone.isdisjoint([*paths.ancestors(sign.path), *[sign.path] * bool(sign.values)])
