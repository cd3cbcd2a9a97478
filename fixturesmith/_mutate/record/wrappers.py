"""Finding a function by its name, under whatever wraps it."""

import inspect
from collections.abc import Iterator
from contextlib import suppress
from types import FunctionType, ModuleType
from typing import Any

from fixturesmith._mutate.outline import is_mock


def unwatched(value: Any) -> Any:
    """A function as it was written, given the recorder's wrapper around it."""
    if isinstance(value, FunctionType) and value.__code__.co_name == "_watcher":
        cells = dict(zip(value.__code__.co_freevars, value.__closure__ or (), strict=True))
        return cells["function"].cell_contents
    return value


def look_up(module: ModuleType, name: str) -> Any:
    found: Any = module
    for part in name.split("."):
        found = inspect.getattr_static(found, part, None)
    return found


def layers(value: Any, depth: int = 5) -> Iterator[Any]:
    """A function or descriptor, and the functions that it wraps."""
    yield (value := unwatched(value))
    if not depth or value is None or is_mock(value):
        return
    names = ("__wrapped__", "__func__", "fget", "fset", "func")
    inner = [getattr(value, name, None) for name in names]
    if isinstance(value, FunctionType):
        with suppress(ValueError):  # an empty cell
            inner += [cell.cell_contents for cell in value.__closure__ or ()]
    for each in filter(callable, inner):
        yield from layers(each, depth - 1)
