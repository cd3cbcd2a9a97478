"""Writing down one call from a test: what it is given, what is patched, and what it returns."""

import inspect
import io
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from types import ModuleType
from typing import Any

from fixturesmith._core.python_code import is_test_code
from fixturesmith._mutate.messages import SHARED, Call, Place, Recording
from fixturesmith._mutate.outline import EXIT_CODE, RAISED, Outliner, is_mock, raised
from fixturesmith._mutate.record import defaults
from fixturesmith._mutate.record.origins import Origins
from fixturesmith._mutate.record.packing import Packer, ReadAhead, Uncopied, Unreplayable
from fixturesmith._mutate.record.patches import Patches
from fixturesmith._mutate.record.state import ChangedAttribute, State
from fixturesmith._mutate.record.wrappers import unwatched
from fixturesmith._mutate.workspace import Workspace

_MAX_CONSTANT_LENGTH = 40
# Tests like to replace the other clocks, and this one does not depend on the machine's load.
_clock = time.process_time


@dataclass
class Invocation:
    """A call in progress. Recording may put a read-ahead iterator in place of an argument."""

    function: Any
    args: list[Any]
    kwargs: dict[str, Any]
    result: Any = None


class CallWriter:
    """Adds calls to a Recording."""

    def __init__(self, workspace: Workspace, recording: Recording) -> None:
        self._workspace, self._recording = workspace, recording
        self._outliner = Outliner(str(workspace.path), drain=False)
        self._environment = dict(os.environ)
        self.origins = Origins(recording.calls, self._outliner)
        self.state = State()
        self.patches = Patches(self._is_test_file)
        # The project's modules, by file.
        self.modules: dict[str, ModuleType] = {}
        # The module attributes that a test has set: the value before, and where it did so.
        self.set_by_tests: dict[tuple[ModuleType, str], tuple[Any, Place | None]] = {}

    def _is_test_file(self, path: str) -> bool:
        name = self._workspace.name_of(path)
        return name is not None and is_test_code(name) and name not in self.modules

    def watch(self, module: ModuleType) -> None:
        """Note what a module of the project holds just after its import."""
        temporary = str(self._workspace.temporary)

        def is_foreign(value: Any) -> bool:
            # As `ROOT = Path(__file__).parent` is, in a copy that a test has made of the module.
            is_path = type(value) is str or issubclass(type(value), Path)
            return str(value).startswith(temporary) if is_path else self.patches.is_fake(value)

        self.state.watch(module, is_foreign)
        self.patches.watch_imports_of(module)

    @contextmanager
    def writing(self, call: Call, invocation: Invocation) -> Iterator[None]:
        """Add `call` to the recording. The block makes it, and sets the invocation's result."""
        self._recording.calls.append(call)
        self.origins.begin_call()
        changes = [*self.state.changes()]
        self._write_surroundings(call, changes)
        if not call.problem:
            self._write_arguments(call, invocation, [*changes])
        before, started = _fingerprint(changes), _clock()
        try:
            yield
        except SystemExit as error:
            call.result = self._outliner.outline(error.code, EXIT_CODE)
            raise
        except BaseException as error:
            call.result = {RAISED: raised(error)[RAISED]}
            raise
        else:
            call.seconds = _clock() - started
            with suppress(Exception):  # the replay will then not match, and say so
                self._write_result(call, invocation)
        finally:
            if _fingerprint([*self.state.changes()]) != before:
                self._recording.remembered |= call.lines

    def _write_surroundings(self, call: Call, changes: list[ChangedAttribute]) -> None:
        call.patched = {}
        for change in changes:
            for key in change.keys or (None,):
                call.patched[change.name, key] = None
        call.patched |= {(name, None): at for (_, name), (_, at) in self.set_by_tests.items()}
        call.folder, call.argv = str(Path.cwd()), [*map(str, sys.argv)]
        for name in sorted({*os.environ, *self._environment} - {"PYTEST_CURRENT_TEST"}):
            if os.environ.get(name) != self._environment.get(name):
                call.environment[name] = os.environ.get(name)

    def _write_arguments(
        self, call: Call, invocation: Invocation, changes: list[ChangedAttribute]
    ) -> None:
        args, kwargs = invocation.args, invocation.kwargs
        given = [*args, *kwargs.values()]
        call.is_async = inspect.iscoroutinefunction(invocation.function)
        call.is_async_generator = inspect.isasyncgenfunction(unwatched(invocation.function))
        call.arguments = (*range(len(args)), *kwargs)
        if args and "." in call.function:
            call.hiding = defaults.hiding(args[0])
        call.constants = [each for each in given if type(each) in (int, float)]
        call.constants += [v for v in given if type(v) is str and len(v) < _MAX_CONSTANT_LENGTH]
        call.constants += [each.isoformat() for each in given if isinstance(each, date)]
        args[:] = map(self._read_ahead, args)
        kwargs.update({name: self._read_ahead(value) for name, value in kwargs.items()})
        outside, on_objects = self._library_patches(changes)
        patches = tuple(map(self._packable, changes)), tuple(map(self._packable, outside))
        call.is_patched = any(patches)
        # In pairs, or the arguments of `f(row)` would look like a ledger of one row.
        payload = invocation.function, (*enumerate(args),), (*kwargs.items(),), *patches
        try:
            packer = Packer(call, self._workspace, self.modules, self.origins)
            call.payload = packer.pack(payload, given)
            for each in on_objects:
                if not packer.has_copied(each.owner):
                    kind = type(each.owner).__name__
                    raise Unreplayable(f"the test patches {each.name} of a {kind} somewhere else")
        except Unreplayable as error:
            call.problem = str(error)
        except Exception as error:
            call.problem = f"an argument can't be copied ({error})"

    def _library_patches(
        self, changes: list[ChangedAttribute]
    ) -> tuple[list[ChangedAttribute], list[ChangedAttribute]]:
        """The patches of other modules and classes, and those of objects that are to be copied.

        An object that one of the project's modules holds is added to `changes`.
        """
        outside, on_objects = [], []
        for each in self.patches.changes():
            if self.state.owns(each.owner) or self.patches.is_fake(each.owner):
                continue
            if isinstance(each.owner, ModuleType | type):
                if not self._is_test_file(getattr(each.owner, "__file__", None) or ""):
                    outside.append(each)
            elif holder := self.state.holder_of(each.owner):
                changes.append(holder)
            else:
                on_objects.append(each)
        return outside, on_objects

    def _packable(self, change: ChangedAttribute) -> tuple[Any, ...]:
        """What can't be copied, such as a connection, gets a stand-in that refuses to be used."""
        value = change.value
        if not self._can_be_copied(value):
            stand_in = Uncopied(change.name)
            value = dict.fromkeys(value, stand_in) if change.keys else stand_in
        return change.owner, change.name, value, change.keys

    def _write_result(self, call: Call, invocation: Invocation) -> None:
        result, args = invocation.result, invocation.args
        call.result = self._outliner.outline(result)
        is_new = not any(result is each for each in args)
        instance = args[0] if args and "." in call.function else None
        self.origins.note(len(self._recording.calls) - 1, result if is_new else None, instance)

    def _can_be_copied(self, value: Any) -> bool:
        trial, no_origins = Call(SHARED, "", ("", 0)), Origins([], self._outliner)
        try:
            Packer(trial, self._workspace, self.modules, no_origins).pack(value)
        except Exception:
            return False
        return True

    def _read_ahead(self, value: Any) -> Any:
        is_stream = isinstance(value, Iterator) and not isinstance(value, io.IOBase)
        is_builtin = type(value).__module__ in ("builtins", "itertools", "csv")
        if is_stream and is_builtin and not is_mock(value) and not self.origins.has(value):
            return ReadAhead(value)
        return value


def _fingerprint(changes: list[ChangedAttribute]) -> list[tuple[str, int]]:
    """Enough to tell whether a call has stored something in a module."""
    sized = (dict, list, set)
    return [(c.name, len(c.value) if type(c.value) in sized else id(c.value)) for c in changes]
