"""Sharing tries fairly among sources of ledgers, and how long those ledgers should be."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import TypeVar

from fixturesmith._edit.edited_row import EditedRow

T = TypeVar("T")
Ledgers = Iterator[Sequence[EditedRow]]

LONGEST_RUN = 1_100


def in_turns(*sources: Iterable[T]) -> Iterator[T]:
    waiting = deque(map(iter, sources))
    while waiting:
        source = waiting.popleft()
        for item in source:
            yield item
            waiting.append(source)
            break


def sizes(numbers: Iterable[float], most: int = LONGEST_RUN) -> list[int]:
    """Lengths of ledger worth trying: short ones, and those around each number a rule names."""
    named = {int(number) + step for number in numbers for step in (0, 1, 2)}
    return sorted(n for n in {3, 4, 6, 12, 40, *named} if 3 <= n <= min(most, LONGEST_RUN))


def named_lengths(numbers: Iterable[float]) -> list[int]:
    """Just enough rows to pass each number that a rule names."""
    return sorted({int(number) + 1 for number in numbers if 1 < number < LONGEST_RUN})


def named_shares(numbers: Sequence[float]) -> list[Fraction]:
    """The proportions that the rules name, also as percentages if they name 100."""
    shares = [Fraction(str(number)) for number in numbers]
    if 100 in numbers:
        shares += [share / 100 for share in shares]
    return [s for s in dict.fromkeys(shares) if 0 < s < 1 and s.denominator <= LONGEST_RUN]
