"""At most four real rows on which a rule and a rival give different values."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice

from fixturesmith._challenge.probe import Probe
from fixturesmith._challenge.proposals import Proposal
from fixturesmith._challenge.values import are_close
from fixturesmith._search.shrink import fewest_rows
from fixturesmith._traits.table import Table
from fixturesmith._traits.trait import Group, groups_of

MAX_ROWS = 4
_GROUPS_TRIED = 20
_CONTEXT_ROWS_TRIED = 40


class WitnessFinder:
    def __init__(self, probe: Probe, table: Table) -> None:
        self._probe, self._table = probe, table

    def separates(self, proposal: Proposal, rows: Table) -> bool:
        """Whether both give a value on these rows, and not the same."""
        own = self._probe.answer(rows)
        if own.error is not None or not rows:
            return False
        rival = self._probe.rival_answer(proposal.reading.recount, rows)
        return rival.error is None and not are_close(own, rival)

    def find(self, proposal: Proposal) -> Group | None:
        """The trait's own rows if they will do, since they teach most. Otherwise the fewest."""
        for group in self.candidates(proposal):
            if self.separates(proposal, rows := self._table.only(group)):
                return self._with_context(proposal, rows)
        for start in (self._probe.table, self._table):
            if self.separates(proposal, start):
                return self._shrunk(proposal, list(start.rows))
        return None

    def candidates(self, proposal: Proposal) -> Iterator[Group]:
        """The first of a trait's groups, some from further on, and the first beside another row."""
        groups = groups_of(self._table, proposal.trait) if proposal.trait else []
        yield from groups[:_GROUPS_TRIED]
        later = groups[_GROUPS_TRIED:]
        yield from later[:: max(1, len(later) // _GROUPS_TRIED)]
        for group in groups[:3]:
            yield from (tuple(sorted({*group, other}))[:MAX_ROWS] for other in self._context)

    @cached_property
    def _context(self) -> list[int]:
        """Two rows that the rule makes something of."""
        numbers = islice(self._table.rows, _CONTEXT_ROWS_TRIED)
        counted = (n for n in numbers if self._probe.answer(self._table.only([n])).snapshot)
        return list(islice(counted, 2))

    def _with_context(self, proposal: Proposal, rows: Table) -> Group:
        """An average of no rows says little, so it gets an ordinary row too."""
        rival = self._probe.rival_answer(proposal.reading.recount, rows)
        if len(rows) < MAX_ROWS and any(
            a.snapshot is None for a in (self._probe.answer(rows), rival)
        ):
            for other in self._context:
                if self.separates(proposal, more := self._table.only({*rows.rows, other})):
                    return tuple(more.rows)
        return tuple(rows.rows)

    def _shrunk(self, proposal: Proposal, numbers: list[int]) -> Group | None:
        def still_separates(kept: Sequence[int]) -> bool:
            has_time = not self._probe.caller.is_out_of_time
            return has_time and self.separates(proposal, self._table.only(kept))

        fewest = fewest_rows(numbers, still_separates)
        return tuple(fewest) if len(fewest) <= MAX_ROWS else None
