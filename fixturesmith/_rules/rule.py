"""A user's rule, and the form in which it takes a ledger."""

import inspect
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from fixturesmith._core.errors import Error
from fixturesmith._rules.hints import Hints, hints_of

ROWS, FRAME, PATH = FORMS = ("rows", "frame", "path")

# Building a frame or a file takes far longer than most rules do.
DEFAULT_TRIES = {ROWS: 100_000, PATH: 20_000, FRAME: 5_000}


@dataclass(frozen=True)
class Rule:
    name: str
    function: Callable[[Any], Any]
    takes: str
    # Whether a path is to be given as a `str`.
    wants_text: bool = False
    # The lines that define it in a test, and what it is called there.
    definition: tuple[str, ...] = ()
    reference: str = ""


# The right rule, then the wrong one.
RulePair = tuple[Rule, Rule]


def as_rule(function: object, takes: str | None) -> Rule:
    if takes is not None and takes not in FORMS:
        raise Error("bad-argument", f"takes is rows, frame or path, not {takes!r}.")
    if not callable(function):
        raise Error("bad-rule", f"A rule is a function, not a {type(function).__name__}.")
    name = getattr(function, "__name__", None) or type(function).__name__
    if inspect.iscoroutinefunction(function):
        raise Error("bad-rule", f"{name} is async. Wrap it in a function that calls asyncio.run.")
    annotation = _first_annotation(function, name)
    if re.search(r"\bDataFrame\b", annotation):
        return Rule(name, function, FRAME)
    if re.match(r"(?:typing\.)?(?:Union\[|Optional\[)?(?:[\w.]*Path(?:Like)?|str)\b", annotation):
        return Rule(name, function, PATH, wants_text="Path" not in annotation)
    is_rows = re.match(r"(?:[\w.]+\.)?(?:list|List|Sequence|Iterable|Collection)\b", annotation)
    return Rule(name, function, ROWS if is_rows else takes or ROWS)


def _first_annotation(function: Callable[..., Any], name: str) -> str:
    """As text, since evaluating it could fail or import a great deal."""
    try:
        signature = inspect.signature(function)
    except (ValueError, NameError):
        return ""  # a builtin, or an annotation that only type checkers can resolve
    try:
        (parameter,) = signature.bind([]).arguments
    except TypeError as error:
        message = f"{name} can't be called with just a ledger: {error}. Wrap it in one that can."
        raise Error("bad-rule", message) from None
    annotation = signature.parameters[parameter].annotation
    return annotation if isinstance(annotation, str) else inspect.formatannotation(annotation)


def hints_for(a: Rule, b: Rule) -> Hints:
    return hints_of(a.function) | hints_of(b.function)


def default_tries(a: Rule, b: Rule) -> int:
    return min(DEFAULT_TRIES[a.takes], DEFAULT_TRIES[b.takes])
