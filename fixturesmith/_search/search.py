"""The order of the search: each level in turn, quickly; then all of them again, at length."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from fixturesmith._core.errors import Error
from fixturesmith._core.rows import Row
from fixturesmith._generate.drafts import Draft
from fixturesmith._generate.realism import LEVELS, REAL, RECOMBINED, UNSEEN, Labeller
from fixturesmith._search.candidates import real, recombined, unseen
from fixturesmith._search.candidates.at_random import RandomLedgers
from fixturesmith._search.candidates.drawn import draw_ledgers
from fixturesmith._search.candidates.editor import Editor
from fixturesmith._search.candidates.focus import Focus
from fixturesmith._search.candidates.keys_asked import keys_asked
from fixturesmith._search.candidates.turns import Ledgers, in_turns
from fixturesmith._search.describe import describe
from fixturesmith._search.fixture import Fixture
from fixturesmith._search.rules.comparer import Call, Comparer
from fixturesmith._search.rules.hints import Hints
from fixturesmith._search.rules.rule import DEFAULT_TRIES, ROWS
from fixturesmith._search.separation import Separation
from fixturesmith._search.tracker import Tracker, Witness
from fixturesmith._shape.model import Shape

_MOST_WATCHED = 40
_LONGEST_IMPROVED = 150
_KEYS_AT_FULL_SPEED = 4
_MOST_CLASSES_STREAMED = 2_000
# Hypothesis draws one ledger in the time that this many others take.
_TRIES_PER_DRAW = 500


@dataclass(frozen=True)
class Request:
    hints: Hints
    # A fixture. The witness is then the fewest rows to add to it.
    start: Sequence[Row]
    # The last level to search.
    realism: str
    tries: int


def find_witness(
    shape: Shape,
    a: Call,
    b: Call,
    *,
    hints: Hints | None = None,
    start: Sequence[Row] = (),
    realism: str = UNSEEN,
    tries: int | None = None,
    seconds: float | None = None,
) -> Separation:
    """The fewest rows to add to `start` so that the rules differ, from the shape's examples."""
    request = Request(hints or Hints(), start, realism, tries or DEFAULT_TRIES[ROWS])
    with Comparer(a, b, seconds).running() as comparer:
        search = Search(shape, comparer, request)
        search.run()
        return search.result()


def always_raise_error(shape: Shape, comparer: Comparer) -> Error:
    outcome = comparer.compare(shape.examples[:1])
    return Error(
        "rules-always-raise",
        f"Both rules raise on every ledger of real rows. On one row, the first {outcome.a} and "
        f"the second {outcome.b}. If they take a DataFrame or a path, add --takes.",
    )


class Search:
    def __init__(
        self,
        shape: Shape,
        comparer: Comparer,
        request: Request,
        rows: Sequence[Draft] = (),
        streamed: Iterable[Sequence[Draft]] = (),
    ) -> None:
        """`rows` are the real rows at hand, in order; `streamed` gives stretches of more."""
        self.shape = shape
        self.comparer = comparer
        self.request = request
        self.levels = LEVELS[: LEVELS.index(request.realism) + 1]
        self.tries = request.tries
        self._streamed = streamed
        start = request.start
        labeller = Labeller(shape, [draft.row for draft in rows], start)
        stock = labeller.stock
        self.tracker = Tracker(
            comparer, labeller, Fixture(stock, start), request.realism, self.tries
        )
        self._held = set(map(repr, start))
        shown = [template.row for template in stock.templates[:_MOST_WATCHED]]
        asked = keys_asked(shape, comparer, [*([row] for row in shown), shown, start])
        self.focus = Focus(stock, self._unused(rows or stock.real), request.hints, asked)
        self.at_random = RandomLedgers(Editor(self.focus, labeller, start))
        self.editor = self.at_random.editor

    def _unused(self, rows: Sequence[Draft]) -> Sequence[Draft]:
        """A row that the fixture already holds is not real a second time."""
        return [d for d in rows if repr(d.row) not in self._held] if self._held else rows

    def run(self) -> Witness | None:
        tracker, comparer = self.tracker, self.comparer
        comparer.confirm(comparer.compare(self.shape.examples[:_MOST_WATCHED]))
        tracker.offer([])
        if tracker.best is None or (tracker.best.outcome.raised and not tracker.fixture.rows):
            self._search()
        elif not comparer.returned:
            # A difference on the empty ledger alone says nothing of rules that can't read a row.
            raise always_raise_error(self.shape, comparer)
        if tracker.best:
            comparer.confirm(tracker.best.outcome)
        return tracker.best

    def _search(self) -> None:
        self._quick_real()
        if not self.comparer.returned:
            raise always_raise_error(self.shape, self.comparer)
        # A rule that never returns has no values to compare.
        if len(self.comparer.returned) < 2:
            return
        quick = {RECOMBINED: self._quick_recombined, UNSEEN: self._quick_unseen}
        for level in self.levels[1:]:
            if not self.tracker.has(LEVELS[LEVELS.index(level) - 1]):
                quick[level]()
        for level in self.levels:
            self._at_length(level)
        self._improve()

    def _try(self, level: str, share: float, ledgers: Ledgers) -> None:
        self.tracker.at_end = level == UNSEEN
        self.tracker.run(ledgers, self._share(level, share), until=level)

    def _share(self, level: str, share: float) -> float:
        """Making rows takes longer the more fields the rules read, so fewer are made."""
        width = 1 if level == REAL else max(1, len(self.editor.keys) / _KEYS_AT_FULL_SPEED)
        return share * self.tries / width

    def _quick_real(self) -> None:
        focus = self.focus
        self._try(REAL, 0.05, real.single_rows(focus))
        self._try(REAL, 0.001, iter([focus.real]))
        if self.tracker.has(REAL):
            return
        self._try(REAL, 0.04, real.pairs(focus))
        self._try(REAL, 0.04, real.parts(focus))
        self._try(REAL, 0.01, real.random_parts(focus, self.at_random.random))
        if self.comparer.returned:
            self._try(REAL, math.inf, self._stretches())

    def _stretches(self) -> Ledgers:
        """Each stretch of a long ledger, after its rows of a class that has not come up yet."""
        seen = {self.focus.signature_of(rows[0]) for rows in self.focus.classes}
        for stretch in map(self._unused, self._streamed):
            for draft in stretch if len(seen) < _MOST_CLASSES_STREAMED else ():
                if (signature := self.focus.signature_of(draft)) not in seen:
                    seen.add(signature)
                    yield [draft]
            yield stretch

    def _quick_recombined(self) -> None:
        self._try(RECOMBINED, 0.02, recombined.single_rows(self.editor))
        self._try(RECOMBINED, 0.02, recombined.pairs(self.editor))
        self._try(RECOMBINED, 0.02, recombined.plain_runs(self.editor))
        self._try(RECOMBINED, 0.02, recombined.runs(self.editor))
        self._try(RECOMBINED, 0.015, self.at_random.ledgers(outside=False))

    def _quick_unseen(self) -> None:
        if self.request.start:
            # In its place by time, a plain row breaks nothing but a key that the fixture has.
            self.tracker.run(
                ([template] for template in self.focus.templates), self.tries, until=UNSEEN
            )
        self._try(UNSEEN, 0.03, unseen.single_rows(self.editor))
        self._try(UNSEEN, 0.03, unseen.pairs(self.editor))
        self._try(UNSEEN, 0.02, unseen.runs(self.editor))

    def _at_length(self, level: str) -> None:
        """Spend the rest of the tries, unless there is a witness already."""
        if self.tracker.has(UNSEEN):
            return
        if level == REAL:
            self._try(REAL, 0.15, self._again(REAL, longest=200))
        elif level == RECOMBINED:
            self._try(
                RECOMBINED,
                0.15,
                in_turns(recombined.pairs(self.editor), recombined.runs(self.editor)),
            )
            self._try(RECOMBINED, 0.2, self._again(RECOMBINED, longest=14))
            if not self.tracker.has(UNSEEN) and not self.comparer.is_out_of_time:
                draw_ledgers(self.editor.stock, self.tries // _TRIES_PER_DRAW, self._ends_search)
        else:
            self._try(UNSEEN, 0.15, self._again(UNSEEN, longest=8))

    def _ends_search(self, drafts: Sequence[Draft]) -> bool:
        self.tracker.offer(drafts)
        return self.tracker.has(RECOMBINED) or self.comparer.is_out_of_time

    def _again(self, level: str, longest: int) -> Ledgers:
        if level != REAL:
            return self.at_random.ledgers(outside=level == UNSEEN, longest=longest)
        return real.random_parts(self.focus, self.at_random.random, longest)

    def _improve(self) -> None:
        """No row of the witness can go, but other rows may make a shorter one."""
        tracker = self.tracker
        if (
            not tracker.best
            or tracker.best.outcome.raised
            or len(tracker.best.drafts) > _LONGEST_IMPROVED
        ):
            return
        level = tracker.best.label.realism
        tracker.at_end = level == UNSEEN
        if level == UNSEEN and tracker.best.strangeness > 2:
            alike = unseen.pairs if len(tracker.best.drafts) > 1 else unseen.single_rows
            tracker.run(alike(self.editor), 0.003 * self.tries, until=RECOMBINED)
        if level == REAL:
            self._shorten(3, 0.04, real.pairs(self.focus))
            self._shorten(3, 0.03, real.parts(self.focus), restart=True)
        elif level == RECOMBINED:
            self._shorten(3, 0.01, recombined.runs(self.editor))
        if level != REAL:
            self._shorten(2, 0.005, self._again(level, longest=1))
            self._shorten(
                3, 0.01, self._again(level, longest=min(len(tracker.best.drafts) - 1, 14))
            )
        self._shorten(3, 0.02, self._again(level, 200 if level == REAL else 14), restart=True)
        self._shorten(3, 0.02, self._neighbours(level), restart=True)

    def _shorten(self, size: int, share: float, ledgers: Ledgers, *, restart: bool = False) -> None:
        """While the best witness has `size` rows or more, try shorter ledgers, or shrink any."""
        tracker, comparer = self.tracker, self.comparer
        limit = comparer.spent + share * self.tries
        while tracker.best and len(tracker.best.drafts) >= size and comparer.spent < limit:
            if comparer.is_out_of_time or (drafts := next(ledgers, None)) is None:
                return
            if restart or len(drafts) < len(tracker.best.drafts):
                tracker.offer(drafts, restart=restart)
            if tracker.best.label.realism != REAL or not restart:
                comparer.spent += len(drafts) // 2  # for making and labelling it

    def _neighbours(self, level: str) -> Ledgers:
        """A random walk among the witnesses of the best size."""
        while best := self.tracker.best:
            last = self.tracker.latest
            is_level = last is not None and last.rank[:2] == best.rank[:2]
            current = last if last and is_level else best
            yield self.at_random.neighbour(current.drafts, real=level == REAL)

    def result(self) -> Separation:
        return describe(self.shape, self.tracker, self.focus)
