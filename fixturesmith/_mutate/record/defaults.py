"""The fields of a dataclass that a test left at their defaults.

A generated `__init__` is not the project's code, so it is not replayed. Such fields are therefore
left out when the object is copied, and each version of the class fills in its own defaults.
"""

import copyreg
import dataclasses
import inspect
from collections.abc import Callable
from functools import wraps
from types import ModuleType
from typing import Any

# By id. The object is kept too, so that no other takes its id.
_LEFT: dict[int, tuple[Any, dict[str, Any]]] = {}


def watch(module: ModuleType, is_from_test: Callable[[], bool]) -> None:
    for kind in [*vars(module).values()]:
        is_own = isinstance(kind, type) and kind.__module__ == module.__name__
        if is_own and dataclasses.is_dataclass(kind) and "__slots__" not in vars(kind):
            code = getattr(vars(kind).get("__init__"), "__code__", None)
            if code and code.co_filename == "<string>":
                kind.__init__ = _noting(kind.__init__, is_from_test)  # type: ignore[method-assign, misc]


def _noting(init: Callable[..., None], is_from_test: Callable[[], bool]) -> Callable[..., None]:
    parameters = [*inspect.signature(init).parameters.values()][1:]

    @wraps(init)
    def noting(instance: Any, /, *args: Any, **kwargs: Any) -> None:
        init(instance, *args, **kwargs)
        if is_from_test():
            left = {p.name: p.default for p in parameters[len(args) :] if p.name not in kwargs}
            _LEFT[id(instance)] = (instance, left)

    return noting


def _still_default(value: Any) -> list[str]:
    _, left = _LEFT.get(id(value), (None, {}))
    return [name for name, default in left.items() if vars(value).get(name, _LEFT) is default]


def hiding(value: Any) -> frozenset[str]:
    """The attributes of its class for which an object has a value of its own."""
    own = inspect.getattr_static(value, "__dict__", None) and vars(value)
    if isinstance(value, type) or not isinstance(own, dict):
        return frozenset()
    return frozenset({*own} & {*dir(type(value))}) - {*_still_default(value)}


def reduced(value: Any) -> Any:
    """What pickle needs to copy an object without its defaults, or None if it has none."""
    if not (names := _still_default(value)):
        return None
    new = copyreg.__newobj__  # type: ignore[attr-defined]
    return new, (type(value),), (*vars(value).items(), names), None, None, _fill


def _fill(value: Any, state: tuple[Any, ...]) -> None:
    *attributes, names = state
    vars(value).update(attributes)
    vars(value).update({n: getattr(type(value), n) for n in names if hasattr(type(value), n)})
