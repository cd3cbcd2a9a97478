"""Trying ledgers, and keeping the best witness so far."""

from collections.abc import Collection, Iterable, Sequence

from fixturesmith._edit.edited_row import EditedRow
from fixturesmith._generate.realism import LEVELS, Labeller
from fixturesmith._rules.caller import Answer
from fixturesmith._rules.comparer import Comparer
from fixturesmith._search.fixture import GivenFixture
from fixturesmith._search.shrink import Shrinker
from fixturesmith._search.witness import Grade, Witness

_MIN_TRIES_TO_SHRINK = 20_000


class Tracker:
    """Takes candidate ledgers, shrinks those that separate the rules, and keeps the best."""

    def __init__(
        self,
        comparer: Comparer,
        labeller: Labeller,
        fixture: GivenFixture,
        last: str,
        tries: int,
        read: Collection[str],
    ) -> None:
        """A witness that is less real than the level `last` is passed over."""
        self._comparer = comparer
        self._labeller = labeller
        self._fixture = fixture
        self._read = read
        self._last = LEVELS.index(last)
        self._tries_to_shrink = max(3 * tries, _MIN_TRIES_TO_SHRINK)
        self._last_answer = Answer()
        # Whether the rows that are offered follow the fixture's, or are placed among them by time.
        self.at_end = False
        self.best: Witness | None = None
        self.latest: Witness | None = None
        # The best witness on which a rule raises, kept even when one in values replaces it.
        self.raising: Witness | None = None
        # Whether the best witness took too many tries to shrink all the way.
        self.is_cut_short = False

    def has(self, level: str) -> bool:
        """Whether the rules' values differ on a witness of this level or a more real one."""
        return self.best is not None and self.best.grade <= Grade(False, LEVELS.index(level))

    def run(self, ledgers: Iterable[Sequence[EditedRow]], tries: float, until: str) -> None:
        """Offer ledgers until the tries are spent, or there is a witness of the level `until`."""
        comparer = self._comparer
        limit = comparer.spent + tries
        remaining = iter(ledgers)
        while comparer.spent < limit and not comparer.is_out_of_time:
            if self.has(until) or (rows := next(remaining, None)) is None:
                return
            self.offer(rows)

    def last_answer(self) -> Answer:
        """What the right rule did with the ledger that was offered last."""
        return self._last_answer

    def offer(self, edited: Sequence[EditedRow], *, restart: bool = False) -> None:
        """Try a ledger. With `restart`, shrink it even if it is longer than the best."""
        rows = [each.row for each in edited]
        comparison = self._comparer.compare(self._fixture.with_rows(rows, at_end=self.at_end))
        self._last_answer = comparison.a
        if not comparison.differs:
            return
        if comparison.raised and self.raising and len(edited) >= len(self.raising.edited_rows):
            return
        label = self._labeller.label(edited, at_end=self.at_end)
        shrinker = Shrinker(
            Witness(edited, comparison, label, self.at_end),
            self._comparer,
            self._labeller,
            self._fixture,
            self._tries_to_shrink,
            self._read,
        )
        shrinker.repair()
        if shrinker.witness.grade.level > self._last:
            return
        is_first_raise = comparison.raised and not self.raising
        is_restart = restart and self.best and shrinker.witness.grade == self.best.grade
        if self._beats_best(shrinker.witness) or is_first_raise or is_restart:
            shrinker.delete_rows()
            if self._beats_best(shrinker.witness) or shrinker.witness.raised:
                shrinker.undo_changes()
        self.latest = witness = shrinker.witness
        if self._beats_best(witness):
            self.best, self.is_cut_short = witness, shrinker.is_out_of_tries
        if witness.raised and (not self.raising or witness.rank < self.raising.rank):
            self.raising = witness

    def _beats_best(self, witness: Witness) -> bool:
        return self.best is None or witness.rank < self.best.rank
