"""A user's rule, and the form in which it takes a ledger."""

import inspect
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from fixturesmith._core.errors import Error
from fixturesmith._core.words import type_of
from fixturesmith._rules.hints import Hints, hints_in_query, hints_of
from fixturesmith._rules.row_classes import item_class

# The forms that `--takes` can name.
ROWS, FRAME, PATH, FOLDER = FORMS = ("rows", "frame", "path", "folder")
# Those that follow from the rule itself.
OBJECTS, TABLE = "objects", "table"

# Building the argument takes far longer than most rules do.
DEFAULT_TRIES = {
    ROWS: 100_000,
    OBJECTS: 20_000,
    PATH: 20_000,
    FOLDER: 20_000,
    FRAME: 5_000,
    TABLE: 2_000,
}

_PATH_ANNOTATION = re.compile(r"(?:typing\.)?(?:Union\[|Optional\[)?(?:[\w.]*Path(?:Like)?|str)\b")
_ROWS_ANNOTATION = re.compile(r"(?:[\w.]+\.)?(?:list|List|Sequence|Iterable|Collection)\b")


@dataclass(frozen=True)
class Rule:
    """A function of a ledger, with all that is needed to call it and to write that call."""

    name: str
    function: Callable[[Any], Any]
    # The form of the ledger: what the loader is given if there is one, else the function.
    takes: str = ROWS
    # Whether a path or a folder is to be given as a `str`.
    wants_text: bool = False
    # False for a function that writes the rows out, so that no one sees which keys it asks for.
    sees_keys: bool = True
    # The class of the items, if it takes objects.
    item_class: type | None = None
    # The query, if it is SQL.
    sql: str | None = None
    # The project's own way from the ledger to the function's argument.
    loader: "Rule | None" = None
    # The lines that define it in a test, and what it is called there.
    definition: tuple[str, ...] = ()
    reference: str = ""

    @property
    def hints(self) -> Hints:
        own = hints_in_query(self.sql) if self.sql else hints_of(self.function)
        return own | self.loader.hints if self.loader else own

    @property
    def default_tries(self) -> int:
        if inspect.iscoroutinefunction(self.function):  # each call starts an event loop
            return min(DEFAULT_TRIES[self.takes], DEFAULT_TRIES[PATH])
        return DEFAULT_TRIES[self.takes]


# The right rule, then the wrong one.
RulePair = tuple[Rule, Rule]


def as_rule(function: object, takes: str | None) -> Rule:
    """A function as a Rule. Its annotation says what it takes; without one, `takes` does."""
    if not callable(function):
        raise Error("bad-rule", f"A rule is a function, not {type_of(function)}.")
    name = getattr(function, "__name__", None) or type(function).__name__
    annotation = _first_annotation(function, name)
    # As text, since evaluating it could fail or import a great deal.
    text = annotation if isinstance(annotation, str) else inspect.formatannotation(annotation)
    if re.search(r"\bDataFrame\b", text):
        return Rule(name, function, FRAME)
    if _PATH_ANNOTATION.match(text):
        form = FOLDER if takes == FOLDER else PATH
        return Rule(name, function, form, wants_text="Path" not in text)
    if kind := item_class(annotation, function):
        return Rule(name, function, OBJECTS, item_class=kind)
    if _ROWS_ANNOTATION.match(text):
        return Rule(name, function, ROWS)
    return Rule(name, function, takes or ROWS)


def _first_annotation(function: Callable[..., Any], name: str) -> Any:
    try:
        signature = inspect.signature(function)
    except (ValueError, NameError):
        return ""  # a builtin, or an annotation that only type checkers can resolve
    try:
        (parameter,) = signature.bind([]).arguments
    except TypeError as error:
        message = f"{name} can't be called with just a ledger: {error}."
        raise Error("bad-rule", message + _call_advice(function, name, signature)) from None
    return signature.parameters[parameter].annotation


def _call_advice(function: object, name: str, signature: inspect.Signature) -> str:
    """The expression that would call it, with its own parameters to fill in."""
    required = [
        each.name
        for each in signature.parameters.values()
        if each.default is each.empty and each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
    ]
    if not required:
        return ""
    module = getattr(function, "__module__", "module")
    target = f"{module}.{getattr(function, '__qualname__', name)}"
    if required[0] == "self":
        target = f"{target.rpartition('.')[0]}(...).{name}"
        del required[0]
    arguments = ", ".join(f"{each}={ROWS if each == ROWS else '...'}" for each in required)
    return f' Write the call as an expression, with rows for the ledger: "{target}({arguments})".'


def hints_for(a: Rule, b: Rule) -> Hints:
    return a.hints | b.hints


def default_tries(a: Rule, b: Rule) -> int:
    return min(a.default_tries, b.default_tries)
