"""Watching a test run: which lines each test reaches, and each call into the project's code."""

import builtins
import inspect
import io
import os
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import date
from functools import wraps
from importlib.machinery import SourceFileLoader
from multiprocessing.process import BaseProcess
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any

from fixturesmith._mutate.messages import SHARED, Call, Place, Recording
from fixturesmith._mutate.mutants.source import is_test_code
from fixturesmith._mutate.record import defaults, instrument, packing
from fixturesmith._mutate.record.origins import Origins
from fixturesmith._mutate.record.outline import EXIT_CODE, RAISED, Outliner, Shown, is_mock
from fixturesmith._mutate.record.state import Change, State
from fixturesmith._mutate.workspace import Workspace

_MOST_CALLS = 500
_STARTS_A_PROCESS = frozenset({"subprocess.Popen", "os.system", "os.fork", "os.posix_spawn"})


class Recorder:
    def __init__(self, workspace: Workspace, mutated: Sequence[str]) -> None:
        self._workspace, self._mutated = workspace, mutated
        self._recording = Recording(workspace=str(workspace.path))
        self._outliner = Outliner(str(workspace.path), drain=False)
        self._origins = Origins(self._recording.calls, self._outliner)
        self._state = State()
        self._environment = dict(os.environ)
        self._modules: dict[str, ModuleType] = {}
        self._watched_files: set[str] = set()
        self._set_by_tests: dict[tuple[ModuleType, str], tuple[Any, Place | None]] = {}
        self._test = SHARED
        self._calls_in_test = 0
        self._lines = self._recording.lines.setdefault(SHARED, set())
        # The latest call, which also owns what its generator does after it has returned.
        self._call: Call | None = None
        self._in_call = threading.Lock()
        self._importing = self._caching = 0
        self._install()

    def _install(self) -> None:
        setattr(builtins, instrument.WATCH, lambda cached: lambda f: self._watch(f, cached))
        setattr(builtins, instrument.RAN, self._ran)
        load, start = SourceFileLoader.exec_module, BaseProcess.start

        def start_process(process: BaseProcess) -> None:
            self._audit("os.fork", ())  # multiprocessing raises no audit event of its own
            start(process)

        def load_module(loader: SourceFileLoader, module: ModuleType) -> None:
            name = self._workspace.name_of(str(Path(loader.path).absolute()))
            if name and (name in self._mutated or not is_test_code(name)):
                self._load(module, name)
            else:
                load(loader, module)

        BaseProcess.start = start_process  # type: ignore[method-assign, assignment]
        SourceFileLoader.exec_module = load_module  # type: ignore[method-assign, assignment]
        sys.addaudithook(self._audit)

    @contextmanager
    def during(self, test: str) -> Iterator[None]:
        """Put what happens now down to this test."""
        before = self._test
        self._switch(test)
        yield
        self._switch(before)
        if test != SHARED:
            self._origins.forget_test()

    def _switch(self, test: str) -> None:
        self._test, self._call, self._calls_in_test = test, None, 0
        self._lines = self._recording.lines.setdefault(test, set())

    def finish(self) -> Recording:
        names = {Path(name).name for name in self._mutated if name not in self._modules}
        for module in [*sys.modules.values()]:
            file = inspect.getattr_static(module, "__file__", None)
            if (
                isinstance(file, str)
                and Path(file).name in names
                and not self._workspace.holds(file)
            ):
                tail = "/" + module.__name__.replace(".", "/")
                ends = (f"{tail}.py", f"{tail}/__init__.py")
                if any(f"/{name}".endswith(ends) for name in self._mutated):
                    self._recording.namesakes.append(file)
        return self._recording

    def _load(self, module: ModuleType, name: str) -> None:
        path = self._workspace.project / name
        every_line = name in self._mutated
        code = instrument.instrumented(path.read_bytes(), str(path), name, every_line=every_line)
        # By the end of the run, pytest has taken its own entries out again.
        entries = (str(Path(entry).absolute()) for entry in sys.path)
        self._recording.search_path = [*dict.fromkeys([*entries, *self._recording.search_path])]
        self._watched_files.add(str(path))
        self._modules[name] = module
        self._recording.modules[name] = module.__name__
        self._importing += 1
        try:
            exec(code, vars(module))
        finally:
            self._importing -= 1
        self._state.watch(module)
        if every_line:
            defaults.watch(module, lambda: not self._in_call.locked())
        if type(module) is ModuleType:
            module.__class__ = self._module_class()

    def _module_class(self) -> type[ModuleType]:
        def set_attribute(module: ModuleType, name: str, value: Any) -> None:
            # Comparing values can't show this: a test may set a constant to what it already is.
            first, _ = self._set_by_tests.get((module, name), (self, None))
            if first is value:
                del self._set_by_tests[module, name]
            elif first is self and name in vars(module) and not self._importing:
                self._set_by_tests[module, name] = (vars(module)[name], self._test_place())
            ModuleType.__setattr__(module, name, value)

        return type("module", (ModuleType,), {"__setattr__": set_attribute})

    def _ran(self, file: str, line: int) -> None:
        place = (file, line)
        self._lines.add(place)
        if self._importing or self._caching:
            self._recording.remembered.add(place)
        if self._call and not self._importing:
            self._call.lines.add(place)
        else:
            self._recording.loose.add(place)

    def _audit(self, event: str, details: tuple[Any, ...]) -> None:
        if event in _STARTS_A_PROCESS:
            self._recording.unwatched[self._test] = "in another process"
        elif event == "exec" and sys._getframe(1).f_code is not self._load.__code__:
            file = getattr(details[0], "co_filename", "")
            if self._workspace.name_of(str(Path(file).absolute())) in self._mutated:
                self._recording.unwatched[self._test] = "as a script"
        elif event == "open" and self._call and isinstance(details[0], str | os.PathLike):
            path = os.path.abspath(details[0])  # noqa: PTH100 - it must not touch the disk
            is_data = self._workspace.holds(path) and not path.endswith((".py", ".pyc"))
            if is_data and self._inside_project(sys._getframe(1)):
                packing.snapshot(self._call, path)

    def _frames(self, frame: FrameType | None) -> Iterator[FrameType]:
        while frame:
            yield frame
            frame = frame.f_back

    def _inside_project(self, frame: FrameType) -> bool:
        return any(each.f_code.co_filename in self._watched_files for each in self._frames(frame))

    def _test_place(self) -> Place | None:
        for frame in self._frames(sys._getframe(1)):
            file = frame.f_code.co_filename
            # fixturesmith may be the project under test, and this file then one of the copy's.
            is_test = file not in self._watched_files and file != __file__
            if is_test and (name := self._workspace.name_of(file)):
                if module := sys.modules.get(frame.f_globals.get("__name__", "")):
                    packing.pickle_by_value(module)
                return name, frame.f_lineno
        return None

    def _watch(self, function: Callable[..., Any], cached: bool) -> Callable[..., Any]:
        if inspect.iscoroutinefunction(function):

            async def _watcher(*args: Any, **kwargs: Any) -> Any:
                with self._entered(_watcher, [*args], kwargs, cached) as (given, results):
                    results.append(await function(*given, **kwargs))
                return results[0]
        else:

            def _watcher(*args: Any, **kwargs: Any) -> Any:  # type: ignore[misc]
                if self._in_call.locked() and not cached:
                    return function(*args, **kwargs)
                with self._entered(_watcher, [*args], kwargs, cached) as (given, results):
                    results.append(function(*given, **kwargs))
                return results[0]

        return wraps(function)(_watcher)

    @contextmanager
    def _entered(
        self, watcher: Any, args: list[Any], kwargs: dict[str, Any], cached: bool
    ) -> Iterator[tuple[list[Any], list[Any]]]:
        """Record a call if it comes from a test. What the project calls in turn is part of it."""
        is_outermost = not self._inside_project(sys._getframe()) and self._in_call.acquire(False)
        results: list[Any] = []
        self._caching += cached
        try:
            if is_outermost:
                with self._recorded(watcher, args, kwargs, results):
                    yield args, results
            else:
                yield args, results
        finally:
            self._caching -= cached
            if is_outermost:
                self._in_call.release()

    @contextmanager
    def _recorded(
        self, watcher: Any, args: list[Any], kwargs: dict[str, Any], results: list[Any]
    ) -> Iterator[None]:
        calls = self._recording.calls
        self._calls_in_test += 1
        if self._calls_in_test > _MOST_CALLS + 1:  # the last record stands for all the rest
            yield
            return
        name = watcher.__qualname__
        call = self._call = Call(self._test, name, self._test_place() or ("", 0))
        calls.append(call)
        self._origins.begin_call()
        changes = self._begin(call, watcher, args, kwargs)
        try:
            yield
        except SystemExit as error:
            call.result = self._outliner.outline(error.code, EXIT_CODE)
            raise
        except BaseException as error:
            call.result = {RAISED: Shown(type(error).__name__)}
            raise
        else:
            with suppress(Exception):  # the replay will then not match, and say so
                call.result = self._outliner.outline(results[0])
                is_method = bool(args) and "." in watcher.__qualname__
                result = None if any(results[0] is each for each in args) else results[0]
                self._origins.note(len(calls) - 1, result, args[0] if is_method else None)
        finally:
            if _summary(self._state.changes()) != changes:
                self._recording.remembered |= call.lines

    def _begin(self, call: Call, watcher: Any, args: list[Any], kwargs: dict[str, Any]) -> Any:
        changes = [*self._state.changes()]
        call.patched = {(c.name, key): None for c in changes for key in c.keys or (None,)}
        call.patched |= {(name, None): at for (_, name), (_, at) in self._set_by_tests.items()}
        call.folder, call.argv = str(Path.cwd()), [*map(str, sys.argv)]
        names = {*os.environ, *self._environment} - {"PYTEST_CURRENT_TEST"}
        now = {name: os.environ.get(name) for name in sorted(names)}
        call.environment = {k: v for k, v in now.items() if v != self._environment.get(k)}
        if self._calls_in_test > _MOST_CALLS:
            call.problem = f"only the first {_MOST_CALLS} calls of a test are recorded"
            return _summary(changes)
        given = [*args, *kwargs.values()]
        call.arguments = (*range(len(args)), *kwargs)
        if args and "." in call.function:
            call.hiding = defaults.hiding(args[0])
        call.constants = [each for each in given if type(each) in (int, float)]
        call.constants += [each for each in given if type(each) is str and len(each) < 40]
        call.constants += [each.isoformat() for each in given if isinstance(each, date)]
        args[:] = map(self._read_ahead, args)
        kwargs.update({name: self._read_ahead(value) for name, value in kwargs.items()})
        patches = tuple(
            (c.owner, c.name, c.value, c.keys) for c in changes if self._can_be_copied(c)
        )
        try:
            packer = packing.Packer(call, self._workspace, self._modules, self._origins)
            # In pairs, or the arguments of `f(row)` would look like a ledger of one row.
            arguments = (*enumerate(args),), (*kwargs.items(),)
            call.payload = packer.pack((watcher, *arguments, patches), given)
        except packing.Unreplayable as error:
            call.problem = str(error)
        except Exception as error:
            call.problem = f"an argument can't be copied ({error})"
        return _summary(changes)

    def _can_be_copied(self, change: Change) -> bool:
        """An open connection can't be copied. If the call needs it, its replay won't match."""
        with suppress(Exception):
            trial = Call(self._test, "", ("", 0))
            no_origins = Origins([], self._outliner)
            return bool(
                packing.Packer(trial, self._workspace, self._modules, no_origins).pack(change.value)
            )
        return False

    def _read_ahead(self, value: Any) -> Any:
        is_stream = isinstance(value, Iterator) and not isinstance(value, io.IOBase)
        is_builtin = type(value).__module__ in ("builtins", "itertools", "csv")
        if is_stream and is_builtin and not is_mock(value) and not self._origins.has(value):
            return packing.ReadAhead(value)
        return value


def _summary(changes: Iterator[Change] | list[Change]) -> list[tuple[str, int]]:
    """Enough to tell whether a call has stored something in a module."""
    sized = (dict, list, set)
    return [(c.name, len(c.value) if type(c.value) in sized else id(c.value)) for c in changes]
