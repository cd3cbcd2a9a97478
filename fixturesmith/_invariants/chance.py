"""How likely a fact is by chance, among unrelated fields, and so how much it is worth."""

from collections import Counter
from collections.abc import Hashable, Sequence
from math import exp, lgamma, log

from fixturesmith._fields.cooccurrence import MAX_EXCEPTIONS
from fixturesmith._invariants.invariant import MAX_CHANCE, MIN_ROWS


def _log_choose(n: int, k: int) -> float:
    return lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1)


def chance_within(rows: int, target: int, population: int, exceptions: int = 0) -> float:
    """That `rows` drawn from `population` all lie among `target`, but for up to `exceptions`."""
    population = max(population, rows, target)
    outside = population - target
    # The tail of the hypergeometric distribution, in logarithms so that nothing overflows.
    terms = []
    for strays in range(max(0, rows - target), min(exceptions, outside, rows) + 1):
        ways = _log_choose(target, rows - strays) + _log_choose(outside, strays)
        terms.append(exp(ways - _log_choose(population, rows)))
    return sum(terms)


def chance_apart(rows: int, other: int, population: int, exceptions: int = 0) -> float:
    """That `rows` drawn from `population` all miss `other`, but for up to `exceptions`."""
    return chance_within(rows, max(0, population - other), population, exceptions)


def ways_to_choose(chosen: int, options: int) -> float:
    """How many sets of `chosen` values could have been picked after the fact."""
    return exp(min(_log_choose(options, chosen), 700))  # a float holds little more


def is_weak(rows: int, chance: float) -> bool:
    return rows < MIN_ROWS or chance > MAX_CHANCE


def is_near(exceptions: int, rows: int, chance: float = 0) -> bool:
    """Whether exceptions are rare enough to look like slips.

    So many pairs are near by luck that the bar is higher than for an exact invariant.
    """
    return 0 < exceptions <= min(MAX_EXCEPTIONS, rows / 20) and chance < MAX_CHANCE**2


def chance_in_place(values: Sequence[Hashable]) -> float:
    """That the values, shuffled, would each land where they were."""
    alike = sum(lgamma(count + 1) for count in Counter(values).values())
    return exp(alike - lgamma(len(values) + 1))


def chance_of_at_least(count: int, usual: float) -> float:
    """An upper bound on the chance of `count` or more rare events, where `usual` are expected."""
    if count <= usual:
        return 1
    return exp(count - usual + count * log(usual / count))
