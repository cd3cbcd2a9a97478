"""What may be shown of real rows, and of values and words that come from them."""

import re
from functools import cached_property

from fixturesmith._challenge.probe import Probe
from fixturesmith._challenge.proposals import Proposal
from fixturesmith._challenge.values import are_close
from fixturesmith._fields.field import Field
from fixturesmith._invariants.invariant import Condition, show_value
from fixturesmith._rules.caller import Answer
from fixturesmith._search.withholding import without_private_value
from fixturesmith._source import Source
from fixturesmith._traits.reading import Count
from fixturesmith._traits.table import Table
from fixturesmith._traits.trait import Trait


class Disclosure:
    """Masks the rows, values, ids and questions of one challenge.

    It changes nothing with --no-mask, or for a shape file, whose rows are masked already.
    """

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

    def replayed(self, proposal: Proposal, rows: Table) -> tuple[Answer, Answer] | None:
        """The rule's and a rival's answers on real rows once they are masked, if they differ."""
        masked = self.rows(rows)

        def recount(count: Count, table: Table) -> object:
            if proposal.trait is None:
                return proposal.reading.recount(count, masked)
            # A trait knows the real values, so its edit comes first.
            return proposal.reading.recount(lambda edited: count(self.rows(edited)), rows)

        own, other = self._probe.answer(masked), self._probe.rival_answer(recount, masked)
        has_values = own.error is None and other.error is None
        return (own, other) if has_values and not are_close(own, other) else None

    def id(self, proposal: Proposal) -> str:
        """A stand-in may change as the ledger grows, so a private value goes by its place."""
        return self._text(proposal.id, proposal.trait, by_place=True)

    def question(self, proposal: Proposal) -> str:
        return self._text(proposal.question, proposal.trait, by_place=False)

    def _text(self, text: str, trait: Trait | None, *, by_place: bool) -> str:
        """Text that may name fields, and values of the trait's categories."""
        if self._learned is None:
            return text
        learned, sides = self._learned, trait.sides if trait else ()
        stand_ins = {path: self.path(path) for path in (*(s.path for s in sides), *self._reads)}
        for side in sides:
            if not side.values:
                continue
            for place, value in enumerate(learned.found.table.cells_by_value(side.path), 1):
                (masked,) = learned.trait_masker.side(Condition(side.path, values=(value,))).values
                if masked != value:
                    stand_ins[show_value(value)] = f"#{place}" if by_place else show_value(masked)
        private = sorted((real for real, shown in stand_ins.items() if real != shown), key=len)
        if not private:
            return text
        pattern = "|".join(map(re.escape, reversed(private)))
        return re.sub(rf"(?<!\w)(?:{pattern})(?!\w)", lambda match: stand_ins[match[0]], text)
