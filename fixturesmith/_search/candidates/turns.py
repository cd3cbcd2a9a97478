"""Sharing tries fairly among sources of ledgers, and how long those ledgers should be."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import TypeVar

from fixturesmith._edit.edited_row import EditedRow

T = TypeVar("T")
Ledgers = Iterator[Sequence[EditedRow]]

MAX_RUN = 1_100


def round_robin(*sources: Iterable[T]) -> Iterator[T]:
    """One item from each source in turn, until all are used up."""
    waiting = deque(map(iter, sources))
    while waiting:
        source = waiting.popleft()
        for item in source:
            yield item
            waiting.append(source)
            break


def sizes(numbers: Iterable[float], most: int = MAX_RUN) -> list[int]:
    """Lengths of ledger worth trying: short ones, and those around each number a rule names."""
    lengths = {3, 4, 6, 12, 40}
    for number in map(int, numbers):
        lengths |= {number, number + 1, number + 2}
    return sorted(length for length in lengths if 3 <= length <= min(most, MAX_RUN))


def named_lengths(numbers: Iterable[float]) -> list[int]:
    """Just enough rows to pass each number that a rule names."""
    return sorted({int(number) + 1 for number in numbers if 1 < number < MAX_RUN})


def named_shares(numbers: Sequence[float]) -> list[Fraction]:
    """The proportions that the rules name, also as percentages if they name 100."""
    shares = [Fraction(str(number)) for number in numbers]
    if 100 in numbers:
        shares += [share / 100 for share in shares]
    return [s for s in dict.fromkeys(shares) if 0 < s < 1 and s.denominator <= MAX_RUN]
