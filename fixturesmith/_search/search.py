"""The order of the search: each level in turn, quickly; then all of them again, thoroughly.

Each source of ledgers gets a share of the tries. Most rules differ on one of the first few ledgers,
so the shares matter only to those that don't.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from fixturesmith._core.rows import Row
from fixturesmith._core.words import counted
from fixturesmith._edit.edited_row import EditedRow
from fixturesmith._generate.realism import LEVELS, REAL, RECOMBINED, UNSEEN, Labeller
from fixturesmith._rules.comparer import ORDINALS, Comparer
from fixturesmith._rules.hints import Hints
from fixturesmith._search.candidates import real, recombined, unseen
from fixturesmith._search.candidates.at_random import RandomLedgers
from fixturesmith._search.candidates.drawn import draw_ledgers
from fixturesmith._search.candidates.editor import Editor
from fixturesmith._search.candidates.focus import Focus
from fixturesmith._search.candidates.keys_asked import keys_asked
from fixturesmith._search.candidates.thresholds import threshold_rows
from fixturesmith._search.candidates.turns import Ledgers, round_robin
from fixturesmith._search.fixture import GivenFixture
from fixturesmith._search.result import SearchResult, allow_lines, fields_that_matter
from fixturesmith._search.tracker import Tracker
from fixturesmith._search.witness import SMALL_STEP, Witness
from fixturesmith._shape.model import Shape

# The rules are first called on this many examples, to see which keys they ask for.
_MAX_WATCHED = 40
_MAX_ROWS_IMPROVED = 150
_KEYS_AT_FULL_SPEED = 4
# Hypothesis draws one ledger in the time that this many others take.
_TRIES_PER_DRAW = 500
_MAX_RANDOM_ROWS = {REAL: 200, RECOMBINED: 14, UNSEEN: 8}


@dataclass(frozen=True)
class SearchRequest:
    """What to search for, and how long."""

    hints: Hints
    # With these, the witness is the fewest rows to add to them.
    fixture: Sequence[Row]
    # The last level to search.
    realism: str
    tries: int
    # Whether realistic rows on which the wrong rule raises will do, if no values differ soon.
    accepts_raise: bool = False
    # Whether to go through the levels a second time, at length, if the first finds nothing.
    is_thorough: bool = True


class Search:
    """One search of a shape for a witness."""

    def __init__(
        self,
        shape: Shape,
        comparer: Comparer,
        request: SearchRequest,
        rows: Sequence[EditedRow] = (),
        stretches: Iterable[Sequence[EditedRow]] = (),
    ) -> None:
        """`rows` are the real rows at hand, in order, and `stretches` gives runs of more."""
        self.shape = shape
        self.comparer = comparer
        self.request = request
        self.labeller = Labeller(shape, [edited.row for edited in rows], request.fixture)
        index = self.labeller.template_index
        self.fixture = GivenFixture(index, request.fixture)
        shown = [template.row for template in index.templates[:_MAX_WATCHED]]
        asked = keys_asked(shape, comparer, [*([row] for row in shown), shown, request.fixture])
        self.focus = Focus(index, self.fixture.lacking(rows or index.real), request.hints, asked)
        self._stretches = map(self.fixture.lacking, stretches)
        self._editor = Editor(self.focus, self.labeller, request.fixture)
        self._at_random = RandomLedgers(self._editor)
        read = [field.path for field in self.focus.fields]
        self._tracker = Tracker(
            comparer, self.labeller, self.fixture, request.realism, request.tries, read
        )

    def run(self) -> Witness | None:
        tracker, comparer = self._tracker, self.comparer
        comparer.confirm(comparer.compare(self.shape.examples[:_MAX_WATCHED]))
        tracker.offer([])
        if tracker.best is None or (tracker.best.raised and not self.fixture.rows):
            self._search()
        # A difference on the empty ledger alone says nothing of rules that can't read a row.
        if not comparer.returned:
            raise comparer.always_raises("a", self.shape.examples[0])
        if tracker.best:
            comparer.confirm(tracker.best.comparison)
        return tracker.best

    def _search(self) -> None:
        tracker = self._tracker
        levels = LEVELS[: LEVELS.index(self.request.realism) + 1]
        self._quick_real()
        if len(self.comparer.returned) < 2:
            return  # a rule that never returns has no values to compare
        if RECOMBINED in levels and not tracker.has(REAL):
            self._quick_recombined()
        best = tracker.best
        if self.request.accepts_raise and best and best.raised == "b" and best.edited_rows:
            return
        if UNSEEN in levels and not tracker.has(RECOMBINED):
            self._quick_unseen()
        for level in levels:
            if self.request.is_thorough and not tracker.has(UNSEEN):
                self._thorough(level)
        best = tracker.best
        if best and not best.raised and len(best.edited_rows) <= _MAX_ROWS_IMPROVED:
            self._improve(best)

    def _try(self, level: str, share: float, ledgers: Ledgers) -> None:
        tries = share * self.request.tries
        if level != REAL:  # making rows takes longer the more fields the rules read
            tries /= max(1, len(self._editor.keys) / _KEYS_AT_FULL_SPEED)
        self._tracker.at_end = level == UNSEEN
        self._tracker.run(ledgers, tries, until=level)

    def _quick_real(self) -> None:
        focus = self.focus
        self._try(REAL, 0.05, real.single_rows(focus))
        self._try(REAL, 0.001, iter([focus.real]))
        if self._tracker.has(REAL):
            return
        self._try(REAL, 0.04, real.pairs(focus))
        self._try(REAL, 0.04, real.parts(focus))
        self._try(REAL, 0.02, real.proportions(focus))
        self._try(REAL, 0.01, self._random(REAL))
        if self.comparer.returned:
            self._try(REAL, math.inf, real.streamed(focus, self._stretches))

    def _quick_recombined(self) -> None:
        editor, last_answer = self._editor, self._tracker.last_answer
        self._try(RECOMBINED, 0.02, recombined.single_rows(editor))
        self._try(RECOMBINED, 0.01, recombined.rows_of_constants(editor))
        self._try(RECOMBINED, 0.02, threshold_rows(editor, last_answer))
        self._try(RECOMBINED, 0.02, recombined.pairs(editor))
        self._try(RECOMBINED, 0.02, recombined.plain_runs(editor))
        self._try(RECOMBINED, 0.02, recombined.runs(editor))
        self._try(RECOMBINED, 0.02, recombined.proportions(editor))
        self._try(RECOMBINED, 0.01, threshold_rows(editor, last_answer, after_twin=True))
        self._try(RECOMBINED, 0.015, self._random(RECOMBINED))

    def _quick_unseen(self) -> None:
        editor = self._editor
        if self.fixture.rows:
            # In its place by time, a plain row breaks nothing but a key that the fixture has.
            plain = ([template] for template in self.focus.templates)
            self._tracker.run(plain, self.request.tries, until=UNSEEN)
        self._try(UNSEEN, 0.03, unseen.single_rows(editor))
        self._try(UNSEEN, 0.03, unseen.pairs(editor))
        self._try(UNSEEN, 0.02, unseen.runs(editor))

    def _thorough(self, level: str) -> None:
        if level != RECOMBINED:
            self._try(level, 0.15, self._random(level))
            return
        editor = self._editor
        self._try(level, 0.15, round_robin(recombined.pairs(editor), recombined.runs(editor)))
        self._try(level, 0.2, self._random(level))
        if not self._tracker.has(UNSEEN) and not self.comparer.is_out_of_time:
            examples = self.request.tries // _TRIES_PER_DRAW
            draw_ledgers(editor.index, examples, self._ends_drawing)

    def _ends_drawing(self, rows: Sequence[EditedRow]) -> bool:
        self._tracker.offer(rows)
        return self._tracker.has(RECOMBINED) or self.comparer.is_out_of_time

    def _random(self, level: str, longest: int | None = None) -> Ledgers:
        if longest is None:
            longest = _MAX_RANDOM_ROWS[level]
        if level == REAL:
            return real.random_parts(self.focus, self._at_random.random, longest)
        return self._at_random.ledgers(outside=level == UNSEEN, longest=longest)

    def _improve(self, first: Witness) -> None:
        """No row of the witness can go, but other rows may make a shorter one."""
        tracker, editor, level = self._tracker, self._editor, first.realism
        tracker.at_end = level == UNSEEN
        if first.steps_outside > SMALL_STEP:
            as_long = unseen.pairs if len(first.edited_rows) > 1 else unseen.single_rows
            tracker.run(as_long(editor), 0.01 * self.request.tries, until=RECOMBINED)
        if level == REAL:
            self._shorten(0.04, real.pairs(self.focus))
            self._shorten(0.03, real.parts(self.focus), restart=True)
        elif level == RECOMBINED:
            # A small budget may have ended the single rows early, and there are few of them.
            self._shorten(0.1, recombined.single_rows(editor), down_to=1)
            self._shorten(0.01, recombined.runs(editor))
        longest = _MAX_RANDOM_ROWS[REAL if level == REAL else RECOMBINED]
        if level != REAL:
            self._shorten(0.005, self._random(level, 1), down_to=1)
            self._shorten(0.01, self._random(level, min(self._best_size() - 1, longest)))
        self._shorten(0.02, self._random(level, longest), restart=True)
        self._shorten(0.02, self._neighbours(level), restart=True)

    def _best_size(self) -> int:
        return len(self._tracker.best.edited_rows) if self._tracker.best else 0

    def _shorten(
        self, share: float, ledgers: Ledgers, *, down_to: int = 2, restart: bool = False
    ) -> None:
        """Try the ledgers that are shorter than the best witness; with `restart`, shrink any."""
        tracker, comparer = self._tracker, self.comparer
        limit = comparer.spent + share * self.request.tries
        while self._best_size() > down_to and comparer.spent < limit:
            if comparer.is_out_of_time or (rows := next(ledgers, None)) is None:
                return
            if restart or len(rows) < self._best_size():
                tracker.offer(rows, restart=restart)
            if not (restart and tracker.has(REAL)):
                comparer.spent += len(rows) // 2  # for making and labelling it

    def _neighbours(self, level: str) -> Ledgers:
        """A random walk among the witnesses of the best grade and size."""
        while best := self._tracker.best:
            current = self._tracker.latest or best
            if (current.grade, len(current.edited_rows)) != (best.grade, len(best.edited_rows)):
                current = best
            yield self._at_random.neighbour(current.edited_rows, real=level == REAL)

    def result(self) -> SearchResult:
        """What `run` found."""
        comparer, witness = self.comparer, self._tracker.best
        # Explaining the witness calls the rules again, which is no part of the search.
        result = SearchResult(witness, comparer.tried, comparer.longest, notes=list(self._notes()))
        if self.fixture.rows:
            result = replace(result, on_fixture=comparer.compare(self.fixture.rows))
        if witness:
            fields = fields_that_matter(witness, self.focus, comparer, self.fixture)
            result = replace(result, fields=fields, allow=allow_lines(self.shape, witness))
        return result

    def _notes(self) -> Iterator[str]:
        best, raising = self._tracker.best, self._tracker.raising
        breaks = best.label.breaks if best else ()
        for path in (broken.conditions[0].path for broken in breaks if broken.kind == "values"):
            if self.shape.fields[path].masked:
                yield f"{path} is masked in this shape, so the real ledger may have had this value."
        if self.comparer.is_out_of_time:
            yield "The clock ran out, so another run may find more, or fewer rows."
        if self._tracker.is_cut_short:
            yield "The witness is so long that not every row was tried for deletion; raise --tries."
        if raising and (side := raising.raised):
            rule = f"The {ORDINALS[side]} rule"
            if best is not raising and raising.realism != UNSEEN:
                error = type(raising.comparison.a.error or raising.comparison.b.error).__name__
                rows = counted(len(raising.edited_rows), f"{raising.realism} row")
                yield f"{rule} also raises {error} on {rows} where the other returns."
