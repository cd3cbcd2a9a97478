"""Trying each proposal on the real rows, and ranking those that give another answer."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from time import monotonic

from fixturesmith._challenge.from_rule.sums import EACH_ALONE
from fixturesmith._challenge.probe import Probe
from fixturesmith._challenge.proposals import Proposal
from fixturesmith._challenge.values import are_close, is_number, plausibility
from fixturesmith._challenge.witness import WitnessFinder
from fixturesmith._rules.caller import Answer
from fixturesmith._traits.table import Table
from fixturesmith._traits.trait import Group

# A rival that is less likely than this waits for --all.
FLOOR = 0.3
# Each further rival of one kind, from one kind of trait or about one field is so much less likely.
_FAMILY_DISCOUNT = 0.75
_BROKEN_DISCOUNT = 0.3
# A rule that merges more of the rows than this does so on purpose.
_MAX_MERGED = 0.25
# A total with decimals that changes by less than this share was only rounded.
_MAX_ROUNDING = 0.001
# These give a row a value that others have, for which a loader may well mean to skip it.
_RELABELLING = frozenset({"treat-as", "alike-as", "others-as", "fold", "misspelt"})


@dataclass
class Contender:
    """A proposal that gives another answer. Its values are real, and not yet fit to show."""

    proposal: Proposal
    total: Answer
    witness: Group
    likelihood: float
    # How long its total took.
    seconds: float
    # Its own id, and those of the proposals that came to the same question.
    ids: list[str]


@dataclass
class Contest:
    """The proposals that were tried on one table, and those of them that are rivals."""

    probe: Probe
    table: Table
    finder: WitnessFinder
    contenders: list[Contender] = field(default_factory=list)
    # The ids of the proposals that were tried, and of those that differ only on many rows.
    tried: list[str] = field(default_factory=list)
    without_witness: list[str] = field(default_factory=list)
    is_complete: bool = True

    def run(
        self,
        proposals: Sequence[Proposal],
        floor: float,
        named: Collection[str],
        on_progress: Callable[[float], object],
    ) -> None:
        """Try the proposals above the floor, and those that the user has `named`."""
        wanted = [p for p in proposals if p.reading.likelihood >= floor or p.id in named]
        for place, proposal in enumerate(wanted):
            if self.probe.caller.is_out_of_time:
                break
            self._try(proposal)
            on_progress(place / len(wanted))
        self.is_complete = not self.probe.caller.is_out_of_time
        self._discount_families()
        self.contenders.sort(key=lambda each: -each.likelihood)

    def _try(self, proposal: Proposal) -> None:
        self.tried.append(proposal.id)
        own, start = self.probe.answer(self.table), monotonic()
        total = self.probe.rival_answer(proposal.reading.recount, self.table)
        seconds = monotonic() - start
        if total.error is not None or are_close(own, total):
            return
        for earlier in self.contenders:
            if self._is_same_question(proposal, total, earlier):
                earlier.ids.append(proposal.id)
                return
        witness = self.finder.find(proposal)
        if witness is None:
            self.without_witness.append(proposal.id)
            return
        reading, rows = proposal.reading, self.table.only(witness)
        if reading.kind not in _RELABELLING and self.probe.loses_rows(reading.recount, rows):
            return  # the difference is that a made-up value was refused
        likelihood = reading.likelihood * plausibility(own, total)
        if self._is_empty_summary(total) or _is_idle_merging(proposal, own, total):
            likelihood *= _BROKEN_DISCOUNT
        self.contenders.append(
            Contender(proposal, total, witness, likelihood, seconds, [proposal.id])
        )

    def _is_empty_summary(self, total: Answer) -> bool:
        """Whether a result of several counts is what the rule gives for no rows."""
        if is_number(total.snapshot):
            return False
        return are_close(total, self.probe.answer(self.table.only([])))

    def _is_same_question(self, proposal: Proposal, total: Answer, earlier: Contender) -> bool:
        """Small totals can be equal by chance, so the earlier rows must show this one too."""
        rows = self.table.only(earlier.witness)
        return are_close(total, earlier.total) and self.finder.separates(proposal, rows)

    def _discount_families(self) -> None:
        seen: Counter[object] = Counter()
        for contender in sorted(self.contenders, key=lambda each: -each.likelihood):
            reading, trait = contender.proposal.reading, contender.proposal.trait
            families = {reading.kind, trait.kind, trait.paths[:1]} if trait else {reading.kind}
            contender.likelihood *= _FAMILY_DISCOUNT ** max(seen[family] for family in families)
            seen.update(families)


def _is_idle_merging(proposal: Proposal, own: Answer, total: Answer) -> bool:
    """Whether each row alone gives so much more that it is meant, or so little that it is noise."""
    if proposal.reading.kind != EACH_ALONE or not is_number(own.snapshot):
        return False
    size, change = abs(float(own.snapshot)), abs(float(total.snapshot) - float(own.snapshot))
    is_rounding = not isinstance(own.snapshot, int) and change < _MAX_ROUNDING * size
    return is_rounding or change > _MAX_MERGED * size
