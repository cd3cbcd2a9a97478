"""Comparing a rule's value with a rival's, which may have been added up in another order."""

from decimal import Decimal
from math import isclose, isfinite, sqrt
from typing import Any

from fixturesmith._rules.caller import Answer
from fixturesmith._rules.snapshots import Parts

_MAX_PLACES = 6
# A mistake that made a total this many times too large or small would mostly have been noticed.
_UNNOTICED_RATIO = 3
_MIN_PLAUSIBILITY = 0.3
# The ratio of counts up to this says nothing.
_SMALL_COUNT = 3


def are_close(one: Answer, other: Answer) -> bool:
    """Whether two answers agree, but for the last digits of floats."""
    return one.agrees_with(other) or _are_close(one.snapshot, other.snapshot)


def _are_close(a: Any, b: Any) -> bool:
    if is_number(a) and is_number(b):
        is_exact = isinstance(a, int) and isinstance(b, int)
        return a == b if is_exact else isclose(a, b, rel_tol=1e-11, abs_tol=1e-11)
    if isinstance(a, Parts) and isinstance(b, Parts):
        return _are_close(a.parts, b.parts)
    if isinstance(a, dict) and isinstance(b, dict):
        return a.keys() == b.keys() and all(_are_close(a[key], b[key]) for key in a)
    if isinstance(a, list | tuple) and isinstance(b, list | tuple):
        return len(a) == len(b) and all(map(_are_close, a, b))
    return Answer(snapshot=a).agrees_with(Answer(snapshot=b))


def is_number(value: Any) -> bool:
    return isinstance(value, int | float | Decimal) and not isinstance(value, bool)


def tidied(value: Any, like: Any) -> Any:
    """A rival's value without the stray digits that reading the ledger another way gave it."""
    if type(value) is dict and isinstance(like, dict):
        model = next(iter(like.values()), None)
        return {key: tidied(inner, like.get(key, model)) for key, inner in value.items()}
    if type(value) not in (float, Decimal) or not isfinite(value) or not is_number(like):
        return value
    if isclose(value, like, rel_tol=1e-11, abs_tol=1e-11):
        return like
    rounded = round(float(value), _MAX_PLACES)
    if not isclose(rounded, value, rel_tol=1e-13, abs_tol=1e-13):
        return value
    if isinstance(like, int) and rounded.is_integer():
        return int(rounded)
    if isinstance(value, float):
        return rounded
    return value if len(str(value)) < 25 else Decimal(str(rounded))


def size_of(value: Any) -> float | None:
    """How much a snapshot counts: a number's magnitude, or the sum of those within it."""
    if is_number(value):
        return abs(float(value))
    parts = value.parts if isinstance(value, Parts) else value
    if isinstance(parts, dict | list | tuple):
        inner = parts.values() if isinstance(parts, dict) else parts
        return sum(filter(None, map(size_of, inner)))
    return None


def _differing_parts(one: Any, other: Any) -> tuple[Any, Any]:
    """Two results without the entries that they share, if both have the same keys."""
    if not (isinstance(one, dict) and isinstance(other, dict) and one.keys() == other.keys()):
        return one, other
    keys = [key for key in one if not _are_close(one[key], other[key])]
    return [one[key] for key in keys], [other[key] for key in keys]


def plausibility(own: Answer, rival: Answer) -> float:
    """1 for a rival's total near the rule's, and less as it is out of proportion or is nothing."""
    if own.snapshot is not None and (rival.snapshot is None or rival.snapshot in ([], {})):
        return _MIN_PLAUSIBILITY
    ours, theirs = map(size_of, _differing_parts(own.snapshot, rival.snapshot))
    if not ours or theirs is None or ours in range(_SMALL_COUNT + 1):
        return 1
    nearness = _UNNOTICED_RATIO * min(ours, theirs) / max(ours, theirs)
    return max(_MIN_PLAUSIBILITY, min(1.0, sqrt(nearness)))
