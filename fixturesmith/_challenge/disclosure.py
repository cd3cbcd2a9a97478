"""What may be shown of real rows, and of values and words that come from them."""

import re
from functools import cached_property

from fixturesmith._challenge.probe import Probe
from fixturesmith._challenge.values import is_number
from fixturesmith._fields.field import Field
from fixturesmith._invariants.invariant import Condition, show_value
from fixturesmith._rules.caller import Answer
from fixturesmith._search.withholding import without_private_value
from fixturesmith._source import Source
from fixturesmith._traits.table import Table
from fixturesmith._traits.trait import Trait


class Disclosure:
    """It changes nothing with --no-mask, or for a shape file, whose rows are masked already."""

    def __init__(self, source: Source, probe: Probe) -> None:
        self._learned = None if source.settings.no_mask else source.learned
        self._probe = probe
        self._reads = probe.reads

    @cached_property
    def _sources(self) -> list[Field]:
        """The fields that a total may be made of.

        A count of private ids is the same on masked rows, so no id is in it.
        """
        assert self._learned
        raw, masked = self._learned.raw, self._learned.shape
        real, shown = (self._probe.answer(Table(each, each.examples)) for each in (raw, masked))
        is_a_count = type(real.snapshot) is int and real.snapshot > 0 and real.agrees_with(shown)
        return [] if is_a_count else [raw.fields[path] for path in self._reads]

    def rows(self, table: Table) -> Table:
        if self._learned is None:
            return table
        masked = self._learned.masker.rows(table.rows.values())
        return table.like(dict(zip(table.rows, masked, strict=True)))

    def path(self, path: str) -> str:
        return self._learned.masker.path(path) if self._learned else path

    def total(self, answer: Answer) -> Answer:
        """An answer on real rows."""
        if self._learned is None:
            return answer
        return without_private_value(self._learned, self._sources, answer)

    def replayed(self, answer: Answer) -> Answer:
        """A rival's answer on masked rows, which may hold a real value that it filled in."""
        if self._learned is None or is_number(answer.snapshot):
            return answer
        is_safe = self._learned.masker.message(str(answer)) == str(answer)
        return answer if is_safe else self.total(answer)

    def text(self, text: str, trait: Trait | None) -> str:
        """A question or an id, which may name fields, and values of the trait's categories."""
        if self._learned is None or trait is None:
            return text
        learned = self._learned
        stand_ins = {path: self.path(path) for path in (*trait.paths, *self._reads)}
        for side in (side for side in trait.sides if side.values):
            for value in learned.found.table.cells_by_value(side.path):
                masked = learned.trait_masker.side(Condition(side.path, values=(value,)))
                stand_ins[show_value(value)] = show_value(masked.values[0])
        private = sorted((real for real, shown in stand_ins.items() if real != shown), key=len)
        if not private:
            return text
        pattern = "|".join(map(re.escape, reversed(private)))
        return re.sub(rf"(?<!\w)(?:{pattern})(?!\w)", lambda match: stand_ins[match[0]], text)
