"""What was guessed about a ledger, and which of its lines were set aside."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from fixturesmith._core.words import inflected

if TYPE_CHECKING:
    from fixturesmith._ledger.ledger import Ledger
    from fixturesmith._shape.model import Shape


def source_lines(shape: "Shape", ledger: "Ledger | None") -> list[str]:
    """What to tell the user on opening a SOURCE."""
    from fixturesmith._shape.allow import misspelt_lines

    if ledger is None:
        return list(misspelt_lines(shape))
    return [*reading_lines(ledger), *misspelt_lines(shape)]


def reading_lines(ledger: "Ledger") -> Iterator[str]:
    yield from ledger.guesses
    by_reason = defaultdict(list)
    for skip in ledger.skipped:
        by_reason[skip.file, skip.reason].append(skip.line)
    for (file, reason), lines in by_reason.items():
        yield f"{file}: set aside {inflected(len(lines), 'line')} {_runs(lines)}: {reason}."


def _runs(lines: Sequence[int]) -> str:
    """`1-24, 31`."""
    runs: list[list[int]] = []
    for line in lines:
        if runs and runs[-1][-1] == line - 1:
            runs[-1][1:] = [line]
        else:
            runs.append([line])
    return ", ".join("-".join(map(str, run)) for run in runs)
