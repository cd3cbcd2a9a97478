"""How often fields as common as these would fall as they did, if they were unrelated."""

from math import exp, lgamma


def _log_choose(n: int, k: int) -> float:
    return lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1)


def chance_within(rows: int, target: int, population: int, exceptions: int = 0) -> float:
    """That `rows` drawn from `population` all lie among `target`, but for up to `exceptions`."""
    population = max(population, rows, target)
    outside = population - target
    return sum(
        exp(
            _log_choose(target, rows - strays)
            + _log_choose(outside, strays)
            - _log_choose(population, rows)
        )
        for strays in range(max(0, rows - target), min(exceptions, outside, rows) + 1)
    )


def chance_apart(rows: int, other: int, population: int, exceptions: int = 0) -> float:
    """That `rows` drawn from `population` all miss `other`, but for up to `exceptions`."""
    return chance_within(rows, max(0, population - other), population, exceptions)


def ways_to_choose(chosen: int, options: int) -> float:
    """How many sets of `chosen` values could have been picked after the fact."""
    return exp(min(_log_choose(options, chosen), 700))
