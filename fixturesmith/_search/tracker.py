"""Trying ledgers, and keeping the best witness so far."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from fixturesmith._generate.drafts import Draft
from fixturesmith._generate.realism import LEVELS, REAL, Label, Labeller
from fixturesmith._generate.settle import settle
from fixturesmith._search.fixture import Fixture
from fixturesmith._search.rules.comparer import Comparer, Outcome
from fixturesmith._search.shrink import fewest_changes, fewest_rows

_FEWEST_TRIES_TO_SHRINK = 20_000


@dataclass(frozen=True)
class Witness:
    drafts: Sequence[Draft]
    outcome: Outcome
    label: Label
    # Whether its rows follow the fixture's, rather than being placed among them by time.
    at_end: bool = False

    @property
    def grade(self) -> tuple[bool, int]:
        """A difference in values is better than a raise; then the more real, the better."""
        return self.outcome.raised is not None, LEVELS.index(self.label.realism)

    @property
    def rank(self) -> tuple[tuple[bool, int], int, int]:
        return self.grade, len(self.drafts), self.strangeness

    @property
    def strangeness(self) -> int:
        """A new value or a repeated key is a smaller step than a hole where there never was one."""
        return sum(3 if each.kind in ("always", "type") else 2 for each in self.label.breaks)


class Tracker:
    def __init__(
        self, comparer: Comparer, labeller: Labeller, fixture: Fixture, last: str, tries: int
    ) -> None:
        self.comparer = comparer
        self.labeller = labeller
        self.fixture = fixture
        self.at_end = False
        self.best: Witness | None = None
        self.latest: Witness | None = None
        # The best witness on which a rule raises, kept even when one in values replaces it.
        self.raising: Witness | None = None
        # Whether the best witness took too many tries to shrink all the way.
        self.is_cut_short = False
        self._last = LEVELS.index(last)
        self._tries_to_shrink = max(3 * tries, _FEWEST_TRIES_TO_SHRINK)
        self._shrink_until = 0

    def has(self, level: str) -> bool:
        """Whether the rules' values differ on a witness of this level or a more real one."""
        return self.best is not None and self.best.grade <= (False, LEVELS.index(level))

    def run(self, ledgers: Iterable[Sequence[Draft]], tries: float, until: str) -> None:
        """Offer ledgers until the tries are spent, or there is a witness of the level `until`."""
        limit = self.comparer.spent + tries
        remaining = iter(ledgers)
        while self.comparer.spent < limit and not self.comparer.is_out_of_time:
            if self.has(until) or (drafts := next(remaining, None)) is None:
                return
            self.offer(drafts)

    def offer(self, drafts: Sequence[Draft], *, restart: bool = False) -> None:
        """Try a ledger. With `restart`, shrink it even if it is longer than the best."""
        outcome = self._compare(drafts)
        best = self.best
        if not outcome.differs:
            return
        if outcome.raised and self.raising and len(drafts) >= len(self.raising.drafts):
            return
        self._shrink_until = self.comparer.spent + self._tries_to_shrink
        witness = self._settled(drafts, outcome)
        if witness.grade[1] > self._last:
            return
        is_first_raise = outcome.raised and not self.raising
        if (
            best is None
            or witness.rank < best.rank
            or is_first_raise
            or (restart and witness.grade == best.grade)
        ):
            witness = self._shrunk(witness)
        if best is None or witness.rank < best.rank:
            self.best, self.is_cut_short = witness, self.comparer.spent > self._shrink_until
        if witness.outcome.raised and (not self.raising or witness.rank < self.raising.rank):
            self.raising = witness
        self.latest = witness

    def _compare(self, drafts: Sequence[Draft]) -> Outcome:
        rows = [draft.row for draft in drafts]
        return self.comparer.compare(self.fixture.holding(rows, at_end=self.at_end))

    def _witness(self, drafts: Sequence[Draft], outcome: Outcome) -> Witness:
        label = self.labeller.label(drafts, at_end=self.at_end)
        return Witness(drafts, outcome, label, self.at_end)

    def _still(self, drafts: Sequence[Draft], before: Outcome) -> Outcome | None:
        """The outcome, if the rules still differ and no worse than before."""
        if self.comparer.is_out_of_time or self.comparer.spent > self._shrink_until:
            return None
        outcome = self._compare(drafts)
        return outcome if outcome.differs and (before.raised or not outcome.raised) else None

    def _settled(self, drafts: Sequence[Draft], outcome: Outcome) -> Witness:
        """Mend every invariant across rows whose breach the difference does not need."""
        witness = self._witness(drafts, outcome)
        stock = self.labeller.stock
        broken = [each.conditions[0].path for each in witness.label.breaks if each.conditions]
        fields = [path for path in stock.across if path in broken]
        for some in [fields, *([path] for path in fields if len(fields) > 1)] if fields else ():
            mended = settle(stock, witness.drafts, some, self.fixture.rows)
            if again := self._still(mended, outcome):
                witness = self._witness(mended, again)
                if some is fields:
                    break
        return witness

    def _shrunk(self, witness: Witness) -> Witness:
        latest = witness.outcome

        def separates(drafts: Sequence[Draft]) -> bool:
            nonlocal latest
            outcome = self._still(drafts, latest)
            latest = outcome or latest
            return outcome is not None

        def is_no_worse(drafts: Sequence[Draft]) -> bool:
            nonlocal witness
            outcome = self._still(drafts, witness.outcome)
            plainer = outcome and self._witness(drafts, outcome)
            if plainer and plainer.rank <= witness.rank:
                witness = plainer
            return witness is plainer

        def shortened(longer: Witness) -> Witness:
            nonlocal latest
            latest = longer.outcome
            # Deleting rows can't make a ledger less real, so only the last one needs a label.
            drafts = fewest_rows(longer.drafts, separates)
            return self._witness(drafts, latest)

        witness = shortened(witness)
        if self.best and self.best.rank <= witness.rank and not witness.outcome.raised:
            return witness
        while witness.label.realism != REAL:
            before = witness
            fewest_changes(witness.drafts, is_no_worse)
            if witness is before:
                break
            witness = shortened(witness)
            if len(witness.drafts) == len(before.drafts):
                break
        return witness
