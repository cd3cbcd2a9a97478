"""The constants and variables of the project's modules and classes, and how they have changed."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import Enum
from itertools import compress
from operator import is_not
from types import ModuleType
from typing import Any
from unittest import mock

from fixturesmith._core.rows import fresh

_MISSING = object()


@dataclass(frozen=True)
class ChangedAttribute:
    """An attribute with another value than an import gives it."""

    # A module or a class.
    owner: Any
    name: str
    value: Any
    # If set, `value` holds only these keys of a dict, and those it lacks were deleted.
    keys: tuple[Any, ...] = ()


class State:
    """Remembers each module as it was just after its import."""

    def __init__(self) -> None:
        self._first: dict[Any, dict[str, Any]] = {}
        # For each list, dict or set among those values, a copy of what it held.
        self._contents: dict[Any, dict[str, Any]] = {}
        self._caches: list[Any] = []

    def owns(self, owner: Any) -> bool:
        return isinstance(owner, ModuleType | type) and owner in self._first

    def holder_of(self, value: Any) -> ChangedAttribute | None:
        """The module or class attribute that holds an object."""
        for owner in self._first:
            for name, held in vars(owner).items():
                if held is value:
                    return ChangedAttribute(owner, name, value)
        return None

    def watch(
        self, module: ModuleType, is_foreign: Callable[[Any], bool] = lambda value: False
    ) -> None:
        """A value that `is_foreign` counts as changed at once: a fresh import won't give it."""
        classes = [
            value
            for value in vars(module).values()
            if isinstance(value, type)
            and value.__module__ == module.__name__
            and not issubclass(value, Enum)
        ]
        for owner in (module, *classes):
            held = {n: v for n, v in vars(owner).items() if not n.startswith(("__", "_abc_"))}
            self._first[owner] = {n: _MISSING if is_foreign(v) else v for n, v in held.items()}
            self._contents[owner] = {
                name: _contents(value)
                for name, value in held.items()
                if issubclass(type(value), dict | list | set)
            }
            self._caches += [v for v in held.values() if type(v).__name__ == "_lru_cache_wrapper"]

    def changes(self) -> Iterator[ChangedAttribute]:
        for owner, first in [*self._first.items()]:
            now, values = vars(owner), first.values()
            # This runs twice for every call of a test, so the loop over all names is left to C.
            for name in compress(first, map(is_not, map(now.get, first, values), values)):
                yield ChangedAttribute(owner, name, now[name])
            for name, contents in self._contents[owner].items():
                value = first[name]
                if now.get(name) is value and not _equal(value, contents):
                    yield _change_inside(owner, name, value, contents)

    def restore(self) -> None:
        for change in [*self.changes()]:
            value = self._first[change.owner][change.name]
            setattr(change.owner, change.name, value)
            if (contents := self._contents[change.owner].get(change.name)) is not None:
                _refill(value, _contents(contents))
        for cache in self._caches:
            cache.cache_clear()


def apply(owner: Any, name: str, value: Any, keys: tuple[Any, ...]) -> None:
    if not keys:
        setattr(owner, name, value)
    for key in keys:
        if key in value:
            getattr(owner, name)[key] = value[key]
        else:
            getattr(owner, name).pop(key, None)


@contextmanager
def applied(owner: Any, name: str, value: Any, keys: tuple[Any, ...]) -> Iterator[None]:
    """The same for a library, which no State restores."""
    if not keys:
        with mock.patch.object(owner, name, value, create=True):
            yield
        return
    before = {key: held for key, held in getattr(owner, name).items() if key in keys}
    apply(owner, name, value, keys)
    try:
        yield
    finally:
        apply(owner, name, before, keys)


def _contents(value: Any) -> Any:
    if isinstance(value, dict):
        return fresh(dict(value))
    return set(value) if isinstance(value, set) else fresh(list(value))


def _refill(container: Any, contents: Any) -> None:
    container.clear()
    if isinstance(container, list):
        container.extend(contents)
    else:
        container.update(contents)


def _equal(a: Any, b: Any) -> bool:
    try:
        return a is b or bool(a == b)
    except Exception:  # an array has no single truth value
        return False


def _change_inside(owner: Any, name: str, value: Any, contents: Any) -> ChangedAttribute:
    if not isinstance(value, dict):
        return ChangedAttribute(owner, name, value)
    keys = tuple(
        key
        for key in {**contents, **value}
        if not _equal(value.get(key, _MISSING), contents.get(key, _MISSING))
    )
    return ChangedAttribute(owner, name, {key: value[key] for key in keys if key in value}, keys)
