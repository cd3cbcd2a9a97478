"""What was guessed about a ledger, and which of its lines were set aside."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fixturesmith._ledger.ledger import Ledger


def reading_lines(ledger: "Ledger") -> Iterator[str]:
    yield from ledger.guesses
    by_reason = defaultdict(list)
    for skip in ledger.skipped:
        by_reason[skip.file, skip.reason].append(skip.line)
    for (file, reason), lines in by_reason.items():
        yield f"{file}: set aside line{'s' * (len(lines) > 1)} {_runs(lines)}: {reason}."


def _runs(lines: Sequence[int]) -> str:
    """`1-24, 31`."""
    runs = ([n for _, n in run] for _, run in groupby(enumerate(lines), lambda p: p[1] - p[0]))
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
