"""Applying fixes round by round, since mending a constant changes what the rows on it lack."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import replace

from fixturesmith._check.candidates import Splice
from fixturesmith._check.faults import Fault
from fixturesmith._check.findings import Addition
from fixturesmith._check.fixing import plan_fixes
from fixturesmith._check.reading import Reading
from fixturesmith._check.source import LINE_END, Source

_MOST_ROUNDS = 12


class Mending:
    """One file's fixes. `reading` ends as the mended file's, or stays the one given."""

    def __init__(self, reading: Reading, read: Callable[[Source], Reading]) -> None:
        self.reading, self._read = reading, read
        self._original = reading.source
        # Each by its line in the original file.
        self.additions: list[Addition] = []
        # Where each of the original's lines is now.
        self._lines = list(range(1, len(reading.source.line_starts) + 1))

    def fill(self, file: str, faults_in: Callable[[Reading], Sequence[Fault]]) -> None:
        for _ in range(_MOST_ROUNDS):
            splices, additions = plan_fixes(file, self.reading.fakes, faults_in(self.reading))
            placed = [replace(a, line=bisect_right(self._lines, a.line)) for a in additions]
            if not self._apply(splices):
                break
            self.additions += placed

    def break_long_lines(self) -> None:
        from fixturesmith._check.python.layout import break_long_lines

        for _ in range(_MOST_ROUNDS):
            if not self._apply(break_long_lines(self.reading.source, self._original)):
                break

    def additions_as_written(self) -> list[Addition]:
        return [replace(each, line=self._lines[each.line - 1]) for each in self.additions]

    def _apply(self, splices: Sequence[Splice]) -> bool:
        """Make the edits, unless they would break the file; its findings then stand."""
        if not splices:
            return False
        source = self.reading.source
        after = self._read(source.spliced(splices))
        if len(after.problems) > len(self.reading.problems) or not after.source.can_encode:
            return False
        for start, end, new in sorted(set(splices), reverse=True):
            if gained := len(LINE_END.findall(new)) - len(
                LINE_END.findall(source.text, start, end)
            ):
                below = bisect_right(self._lines, source.line_at(start))
                self._lines[below:] = [line + gained for line in self._lines[below:]]
        self.reading = after
        return True
