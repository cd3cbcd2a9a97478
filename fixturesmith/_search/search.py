"""The order of the search: each level in turn, quickly; then all of them again, at length."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from fixturesmith._core.errors import Error
from fixturesmith._core.rows import Row
from fixturesmith._generate.drafts import Draft
from fixturesmith._generate.realism import LEVELS, REAL, RECOMBINED, UNSEEN, Assessor
from fixturesmith._search import real, recombined, unseen
from fixturesmith._search.describe import describe
from fixturesmith._search.explore import explore
from fixturesmith._search.focus import Focus
from fixturesmith._search.hints import Hints
from fixturesmith._search.hunt import Hunt, Witness
from fixturesmith._search.placing import Fixture
from fixturesmith._search.reading import keys_asked
from fixturesmith._search.referee import Call, Referee
from fixturesmith._search.rules import DEFAULT_TRIES, ROWS
from fixturesmith._search.separation import Separation
from fixturesmith._search.turns import Ledgers, in_turns
from fixturesmith._search.wander import Wanderer
from fixturesmith._search.workshop import Workshop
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
    with Referee(a, b, seconds).in_session() as referee:
        search = Search(shape, referee, request)
        search.run()
        return search.result()


def always_raise_error(shape: Shape, referee: Referee) -> Error:
    outcome = referee.compare(shape.examples[:1])
    return Error(
        "rules-always-raise",
        f"Both rules raise on every ledger of real rows. On one row, the first {outcome.a} and "
        f"the second {outcome.b}. If they take a DataFrame or a path, add --takes.",
    )


class Search:
    def __init__(
        self,
        shape: Shape,
        referee: Referee,
        request: Request,
        rows: Sequence[Draft] = (),
        streamed: Iterable[Sequence[Draft]] = (),
    ) -> None:
        """`rows` are the real rows at hand, in order; `streamed` gives stretches of more."""
        self.shape = shape
        self.referee = referee
        self.request = request
        self.levels = LEVELS[: LEVELS.index(request.realism) + 1]
        self.tries = request.tries
        self._streamed = streamed
        start = request.start
        assessor = Assessor(shape, [draft.row for draft in rows], start)
        stock = assessor.stock
        self.hunt = Hunt(referee, assessor, Fixture(stock, start), request.realism, self.tries)
        self._held = set(map(repr, start))
        shown = [template.row for template in stock.templates[:_MOST_WATCHED]]
        asked = keys_asked(shape, referee, [*([row] for row in shown), shown, start])
        self.focus = Focus(stock, self._unused(rows or stock.real), request.hints, asked)
        self.wanderer = Wanderer(Workshop(self.focus, assessor, start))
        self.shop = self.wanderer.shop

    def _unused(self, rows: Sequence[Draft]) -> Sequence[Draft]:
        """A row that the fixture already holds is not real a second time."""
        return [d for d in rows if repr(d.row) not in self._held] if self._held else rows

    def run(self) -> Witness | None:
        hunt, referee = self.hunt, self.referee
        referee.confirm(referee.compare(self.shape.examples[:_MOST_WATCHED]))
        hunt.offer([])
        if hunt.best is None or (hunt.best.outcome.raised and not hunt.fixture.rows):
            self._search()
        elif not referee.returned:
            # A difference on the empty ledger alone says nothing of rules that can't read a row.
            raise always_raise_error(self.shape, referee)
        if hunt.best:
            referee.confirm(hunt.best.outcome)
        return hunt.best

    def _search(self) -> None:
        self._quick_real()
        if not self.referee.returned:
            raise always_raise_error(self.shape, self.referee)
        # A rule that never returns has no values to compare.
        if len(self.referee.returned) < 2:
            return
        quick = {RECOMBINED: self._quick_recombined, UNSEEN: self._quick_unseen}
        for level in self.levels[1:]:
            if not self.hunt.has(LEVELS[LEVELS.index(level) - 1]):
                quick[level]()
        for level in self.levels:
            self._at_length(level)
        self._improve()

    def _try(self, level: str, share: float, ledgers: Ledgers) -> None:
        self.hunt.at_end = level == UNSEEN
        self.hunt.run(ledgers, self._share(level, share), until=level)

    def _share(self, level: str, share: float) -> float:
        """Making rows takes longer the more fields the rules read, so fewer are made."""
        width = 1 if level == REAL else max(1, len(self.shop.keys) / _KEYS_AT_FULL_SPEED)
        return share * self.tries / width

    def _quick_real(self) -> None:
        focus = self.focus
        self._try(REAL, 0.05, real.single_rows(focus))
        self._try(REAL, 0.001, iter([focus.real]))
        if self.hunt.has(REAL):
            return
        self._try(REAL, 0.04, real.pairs(focus))
        self._try(REAL, 0.04, real.parts(focus))
        self._try(REAL, 0.01, real.random_parts(focus, self.wanderer.random))
        if self.referee.returned:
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
        self._try(RECOMBINED, 0.02, recombined.single_rows(self.shop))
        self._try(RECOMBINED, 0.02, recombined.pairs(self.shop))
        self._try(RECOMBINED, 0.02, recombined.plain_runs(self.shop))
        self._try(RECOMBINED, 0.02, recombined.runs(self.shop))
        self._try(RECOMBINED, 0.015, self.wanderer.ledgers(outside=False))

    def _quick_unseen(self) -> None:
        if self.request.start:
            # In its place by time, a plain row breaks nothing but a key that the fixture has.
            self.hunt.run(([kind] for kind in self.focus.kinds), self.tries, until=UNSEEN)
        self._try(UNSEEN, 0.03, unseen.single_rows(self.shop))
        self._try(UNSEEN, 0.03, unseen.pairs(self.shop))
        self._try(UNSEEN, 0.02, unseen.runs(self.shop))

    def _at_length(self, level: str) -> None:
        """Spend the rest of the tries, unless there is a witness already."""
        if self.hunt.has(UNSEEN):
            return
        if level == REAL:
            self._try(REAL, 0.15, self._again(REAL, longest=200))
        elif level == RECOMBINED:
            self._try(
                RECOMBINED, 0.15, in_turns(recombined.pairs(self.shop), recombined.runs(self.shop))
            )
            self._try(RECOMBINED, 0.2, self._again(RECOMBINED, longest=14))
            if not self.hunt.has(UNSEEN) and not self.referee.is_out_of_time:
                explore(self.shop.stock, self.tries // _TRIES_PER_DRAW, self._ends_search)
        else:
            self._try(UNSEEN, 0.15, self._again(UNSEEN, longest=8))

    def _ends_search(self, drafts: Sequence[Draft]) -> bool:
        self.hunt.offer(drafts)
        return self.hunt.has(RECOMBINED) or self.referee.is_out_of_time

    def _again(self, level: str, longest: int) -> Ledgers:
        if level != REAL:
            return self.wanderer.ledgers(outside=level == UNSEEN, longest=longest)
        return real.random_parts(self.focus, self.wanderer.random, longest)

    def _improve(self) -> None:
        """No row of the witness can go, but other rows may make a shorter one."""
        hunt = self.hunt
        if not hunt.best or hunt.best.outcome.raised or len(hunt.best.drafts) > _LONGEST_IMPROVED:
            return
        level = hunt.best.label.realism
        hunt.at_end = level == UNSEEN
        if level == UNSEEN and hunt.best.strangeness > 2:
            alike = unseen.pairs if len(hunt.best.drafts) > 1 else unseen.single_rows
            hunt.run(alike(self.shop), 0.003 * self.tries, until=RECOMBINED)
        if level == REAL:
            self._shorten(3, 0.04, real.pairs(self.focus))
            self._shorten(3, 0.03, real.parts(self.focus), restart=True)
        elif level == RECOMBINED:
            self._shorten(3, 0.01, recombined.runs(self.shop))
        if level != REAL:
            self._shorten(2, 0.005, self._again(level, longest=1))
            self._shorten(3, 0.01, self._again(level, longest=min(len(hunt.best.drafts) - 1, 14)))
        self._shorten(3, 0.02, self._again(level, 200 if level == REAL else 14), restart=True)
        self._shorten(3, 0.02, self._neighbours(level), restart=True)

    def _shorten(self, size: int, share: float, ledgers: Ledgers, *, restart: bool = False) -> None:
        """While the best witness has `size` rows or more, try shorter ledgers, or shrink any."""
        hunt, referee = self.hunt, self.referee
        limit = referee.spent + share * self.tries
        while hunt.best and len(hunt.best.drafts) >= size and referee.spent < limit:
            if referee.is_out_of_time or (drafts := next(ledgers, None)) is None:
                return
            if restart or len(drafts) < len(hunt.best.drafts):
                hunt.offer(drafts, restart=restart)
            if hunt.best.label.realism != REAL or not restart:
                referee.spent += len(drafts) // 2  # for making and labelling it

    def _neighbours(self, level: str) -> Ledgers:
        """A random walk among the witnesses of the best size."""
        while best := self.hunt.best:
            last = self.hunt.latest
            is_level = last is not None and last.rank[:2] == best.rank[:2]
            current = last if last and is_level else best
            yield self.wanderer.neighbour(current.drafts, real=level == REAL)

    def result(self) -> Separation:
        return describe(self.shape, self.hunt, self.focus)
