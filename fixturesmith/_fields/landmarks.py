"""The first row in which a field has an odd value, so that a long ledger's rare traits show."""

from collections.abc import Callable, Iterable, Sequence
from itertools import compress, islice
from operator import eq, itemgetter
from typing import Any

_zone_of = itemgetter(slice(-len("+00:00"), None))


class Landmarks:
    """For each kind of odd value, the first row in which one field has it.

    Each test is made on a whole column at once, and no more after it has found its row.
    """

    def __init__(self) -> None:
        self.rows: dict[str, int] = {}
        # The first and the last time, each with its row.
        self._ends: list[tuple[Any, int]] = []

    def _note(self, name: str, rows: Sequence[int], matches: Iterable[object]) -> None:
        for row in islice(compress(rows, matches), 1):
            self.rows.setdefault(name, row)

    def add_numbers(self, numbers: Sequence[Any], rows: Sequence[int]) -> None:
        if "zero" not in self.rows and 0 in numbers:
            self.rows["zero"] = rows[numbers.index(0)]
        if "negative" not in self.rows and min(numbers) < 0:
            self._note("negative", rows, (number < 0 for number in numbers))

    def add_texts(self, texts: Sequence[str], lines: str, rows: Sequence[int]) -> None:
        """`lines` has each of the texts at least once, with a line end after it."""
        lines = f"\n{lines}"
        for name, test in _TEXT_TESTS.items():
            if name not in self.rows and test(lines):
                self._note(name, rows, (test(f"\n{text}\n") for text in texts))

    def add_times(self, times: Sequence[Any], rows: Sequence[int]) -> None:
        self._continue_with([(times[0], rows[0]), (times[-1], rows[-1])])
        if "same time" not in self.rows:
            self._note("same time", rows[1:], map(eq, times, times[1:]))

    def add_offsets(self, times: Sequence[str], lines: str, rows: Sequence[int]) -> None:
        """Note the first row with each offset from UTC. `lines` is as in `add_texts`."""
        if ":" not in lines or lines.count("Z\n") >= len(times):
            return  # plain dates have none, and nor have times in UTC
        for zone in set(map(_zone_of, times)):
            if zone.startswith(("+", "-")) and zone[3:4] == ":" and zone not in self.rows:
                self._note(zone, rows, (time.endswith(zone) for time in times))

    def _continue_with(self, ends: list[tuple[Any, int]]) -> None:
        if self._ends and ends and self._ends[-1][0] == ends[0][0]:
            self.rows.setdefault("same time", ends[0][1])
        self._ends = (self._ends or ends)[:1] + (ends or self._ends)[-1:]

    def absorb(self, later: "Landmarks", rows: int) -> None:
        self._continue_with([(time, row + rows) for time, row in later._ends])
        self.rows = {name: row + rows for name, row in later.rows.items()} | self.rows


def _has_outer_space(lines: str) -> bool:
    # One character is far quicker to look for than two.
    return " " in lines and (" \n" in lines or "\n " in lines)


def _has_zero(lines: str) -> bool:
    return "\n0" in lines and any(f"\n{zero}\n" in lines for zero in ("0", "0.0", "0.00", "0,00"))


# Each takes values that have a line end before and after them.
_TEXT_TESTS: dict[str, Callable[[str], bool]] = {
    "capital": lambda lines: lines != lines.lower(),
    "outer space": _has_outer_space,
    "zero text": _has_zero,
    "negative text": lambda lines: "-" in lines and "\n-" in lines,
}
