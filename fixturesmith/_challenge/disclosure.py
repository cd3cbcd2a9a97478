"""What may be shown of real rows, and of values and words that come from them."""

import re
from collections.abc import Collection

from fixturesmith._invariants.invariant import Condition, show_value
from fixturesmith._rules.caller import Answer
from fixturesmith._search.withholding import without_private_value
from fixturesmith._source import Source
from fixturesmith._traits.table import Table
from fixturesmith._traits.trait import Trait


class Disclosure:
    """It changes nothing with --no-mask, or for a shape file, whose rows are masked already."""

    def __init__(self, source: Source, reads: Collection[str]) -> None:
        self._learned = None if source.settings.no_mask else source.learned
        self._reads = reads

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
        fields = self._learned.raw.fields
        return without_private_value(self._learned, [fields[path] for path in self._reads], answer)

    def replayed(self, answer: Answer) -> Answer:
        """A rival's answer on masked rows, which may hold a real value that it filled in."""
        is_safe = self._learned is None or self._learned.masker.message(str(answer)) == str(answer)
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
