"""What a test has replaced outside the project's modules, such as `sqlite3.connect`.

A replay must have the same replacements, or it would do what the test mocked away.
"""

import inspect
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import wraps
from itertools import chain
from types import FunctionType, ModuleType
from typing import Any
from unittest import mock

from fixturesmith._mutate.outline import is_mock
from fixturesmith._mutate.record.state import ChangedAttribute


class Patches:
    """Knows those made with `mock.patch` or `monkeypatch`, and finds those that were assigned."""

    def __init__(self, is_test_file: Callable[[str], bool]) -> None:
        self._is_test_file = is_test_file
        self._made: list[ChangedAttribute] = []
        # For each library that the project imports: its attributes when last seen, and the fakes.
        self._libraries: dict[ModuleType, tuple[dict[str, Any], list[ChangedAttribute]]] = {}

    def install(self) -> None:
        import pytest

        enter, set_attribute = mock._patch.__enter__, pytest.MonkeyPatch.setattr

        @wraps(enter)
        def noting_enter(patch: Any) -> Any:
            replacement = enter(patch)
            self._note(patch.target, patch.attribute)
            return replacement

        @wraps(set_attribute)
        def noting_setattr(patch: Any, *args: Any, **kwargs: Any) -> None:
            set_attribute(patch, *args, **kwargs)
            self._note(*patch._setattr[-1][:2])

        mock._patch.__enter__ = noting_enter  # type: ignore[method-assign]
        pytest.MonkeyPatch.setattr = noting_setattr  # type: ignore[method-assign, assignment]

    def _note(self, owner: Any, name: str) -> None:
        home = owner.__name__ if isinstance(owner, ModuleType) else getattr(owner, "__module__", "")
        is_pytests_own = str(home).startswith(("_pytest", "pytest"))
        is_stream = any(owner is each for each in (sys.stdin, sys.stdout, sys.stderr))
        if not (is_pytests_own or is_stream or is_mock(owner)):
            self._made.append(
                ChangedAttribute(owner, name, inspect.getattr_static(owner, name, None))
            )

    def watch_imports_of(self, module: ModuleType) -> None:
        for value in vars(module).values():
            if type(value) is ModuleType:
                self._libraries.setdefault(value, ({}, []))

    def is_fake(self, value: Any) -> bool:
        """Whether a value is a mock, or a function or an object of the tests' own."""
        if type(value) is FunctionType:
            return self._is_test_file(value.__code__.co_filename)
        kind = value if issubclass(type(value), type) else type(value)
        file = getattr(sys.modules.get(kind.__module__), "__file__", None)
        return is_mock(value) or (isinstance(file, str) and self._is_test_file(file))

    def changes(self) -> Iterator[ChangedAttribute]:
        self._made = [
            each
            for each in self._made
            if inspect.getattr_static(each.owner, each.name, None) is each.value
        ]
        assigned = chain.from_iterable(map(self._fakes_in, self._libraries))
        yield from {(id(each.owner), each.name): each for each in (*assigned, *self._made)}.values()
        kinds = set(map(type, [*sys.modules.values()]))
        if any(issubclass(kind, mock.NonCallableMock) for kind in kinds):
            fakes = {name: module for name, module in [*sys.modules.items()] if is_mock(module)}
            yield ChangedAttribute(sys, "modules", fakes, tuple(fakes))

    def _fakes_in(self, library: ModuleType) -> list[ChangedAttribute]:
        seen, fakes = self._libraries[library]
        with suppress(Exception):  # a new value may not be comparable
            if vars(library) == seen:
                return fakes
        seen = dict(vars(library))
        fakes = [ChangedAttribute(library, name, v) for name, v in seen.items() if self.is_fake(v)]
        self._libraries[library] = seen, fakes
        return fakes
