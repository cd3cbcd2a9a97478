"""Comparing a rule's value with a rival's, which may have been added up in another order."""

from decimal import Decimal
from math import isclose, isfinite
from typing import Any

from fixturesmith._rules.caller import Answer
from fixturesmith._rules.snapshots import Parts

_MAX_PLACES = 6
# A rival that is this many times the rule's value is more likely broken than meant.
_MAX_RATIO = 50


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


def looks_broken(own: Answer, rival: Answer) -> bool:
    """Whether a rival's total is nothing at all, or out of all proportion to the rule's."""
    ours, theirs = own.snapshot, rival.snapshot
    if is_number(ours) and is_number(theirs) and abs(ours) > 3:
        return not 1 / _MAX_RATIO < abs(float(theirs) / float(ours)) < _MAX_RATIO
    return ours is not None and (theirs is None or theirs in ([], {}))
