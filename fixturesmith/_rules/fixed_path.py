"""A function that takes no ledger, because a constant of its module says where that is."""

import inspect
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePath
from types import FunctionType

from fixturesmith._core.errors import Error
from fixturesmith._core.words import listed
from fixturesmith._ledger.formats import format_of_file
from fixturesmith._rules.hints import is_library, values_reached
from fixturesmith._rules.rule import PATH, Rule
from fixturesmith._rules.wrapping import wrapped

_ADVICE = "Give it a parameter for the path or the rows, or name a function that has one."


def takes_no_ledger(function: object) -> bool:
    """Whether it can be called with no argument, and not with one."""
    try:
        parameters = inspect.signature(function).parameters.values()  # type: ignore[arg-type]
    except (ValueError, NameError):
        return False
    return all(
        each.kind == each.VAR_KEYWORD
        or (each.kind == each.KEYWORD_ONLY and each.default is not each.empty)
        for each in parameters
    )


def with_path_patched(rule: Rule, name: str) -> Rule:
    """A rule that takes a path, and holds it in the function's constant during the call."""
    reached = values_reached(rule.function)
    constants = dict(_constants(reached))
    files = set(map(str, constants.values()))
    if len(files) > 1:
        # A .json file beside a ledger is nearly always settings or state.
        constants = {key: file for key, file in constants.items() if str(file)[-5:] != ".json"}
    if len(set(map(str, constants.values()))) > 1 or (files and not constants):
        names = listed(key for key, _ in _constants(reached))
        raise _refusal(rule, f"several constants could name it: {names}")
    if not constants:
        raise _refusal(rule, "no constant of a module names a JSONL or CSV file for it")
    if inspect.iscoroutinefunction(rule.function) or inspect.isasyncgenfunction(rule.function):
        raise _refusal(rule, "it is async")
    for function in reached:
        if isinstance(function, FunctionType) and _has_default(function, list(constants.values())):
            raise _refusal(rule, f"{function.__name__} holds its path as a default")

    patches = []
    for target, file in constants.items():
        value = "str(ledger)" if isinstance(file, str) else "ledger"
        patches.append(f"mock.patch({target!r}, {value})")
    # A generator would open the file only after the constant is put back.
    call = "list($rule())" if inspect.isgeneratorfunction(rule.function) else "$rule()"
    body = [f"with {', '.join(patches)}:", f"    return {call}"]
    return wrapped(replace(rule, takes=PATH), name, body, ["from unittest import mock"])


def _constants(reached: list[object]) -> Iterator[tuple[str, object]]:
    """Each name, such as `shop.LEDGER`, that the project's modules have for these ledger paths."""
    paths = {id(v) for v in reached if isinstance(v, str | PurePath) and format_of_file(str(v))}
    for module_name, module in sorted(sys.modules.items()):
        is_importable = all(part.isidentifier() for part in module_name.split("."))
        if is_importable and not is_library(module_name):
            for name, value in getattr(module, "__dict__", {}).items():
                if id(value) in paths:
                    yield f"{module_name}.{name}", value


def _has_default(function: FunctionType, values: list[object]) -> bool:
    defaults = [*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()]
    return not set(map(id, defaults)).isdisjoint(map(id, values))


def _refusal(rule: Rule, cause: str) -> Error:
    return Error("bad-rule", f"{rule.name} takes no ledger, and {cause}. {_ADVICE}")
