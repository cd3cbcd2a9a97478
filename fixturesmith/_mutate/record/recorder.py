"""Watching a test run: which lines each test reaches, and each call into the project's code."""

import builtins
import inspect
import os
import sys
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from functools import wraps
from multiprocessing.process import BaseProcess
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any

from fixturesmith._core.python_code import is_test_code
from fixturesmith._mutate.messages import SHARED, Call, Place, Recording
from fixturesmith._mutate.record import defaults, instrument, packing
from fixturesmith._mutate.record.calls import CallWriter, Invocation
from fixturesmith._mutate.record.markers import take_markers
from fixturesmith._mutate.workspace import Workspace

_MAX_CALLS = 500
_NOT_SET = object()
_OPENS_A_FILE = ("open", "sqlite3.connect")
_STARTS_A_PROCESS = frozenset({"subprocess.Popen", "os.system", "os.fork", "os.posix_spawn"})


class CallRecorder:
    """Fills in a Recording as the tests run."""

    def __init__(self, workspace: Workspace, mutated: Mapping[str, bytes]) -> None:
        """`mutated` has each such file as it is without markers."""
        self._workspace, self._mutated = workspace, mutated
        self._recording = Recording(workspace=str(workspace.path))
        self._writer = CallWriter(workspace, self._recording)
        self._watched_files: set[str] = set()
        self._test = SHARED
        self._calls_in_test = 0
        self._lines = self._recording.lines.setdefault(SHARED, set())
        # The latest call, which also owns what its generator does after it has returned.
        self._call: Call | None = None
        self._in_call = threading.Lock()
        self._importing = self._caching = 0

    @contextmanager
    def installed(self) -> Iterator[None]:
        """It is for a process that ends with the test run, so not all of it is undone."""
        setattr(builtins, instrument.WATCH, lambda cached: lambda f: self._watch(f, cached))
        setattr(builtins, instrument.RAN, self._ran)
        start = BaseProcess.start

        def start_process(process: BaseProcess) -> None:
            self._audit("os.fork", ())  # multiprocessing raises no audit event of its own
            start(process)

        BaseProcess.start = start_process  # type: ignore[method-assign, assignment]
        sys.addaudithook(self._audit)
        self._writer.patches.install()
        with self._workspace.importing(self._load):
            yield

    @contextmanager
    def during(self, test: str) -> Iterator[None]:
        """Put what happens now down to this test."""
        before = self._test
        self._switch(test)
        yield
        self._switch(before)
        if test != SHARED:
            self._writer.origins.forget_test()

    def _switch(self, test: str) -> None:
        self._call = None
        self._note_markers()
        self._test, self._calls_in_test = test, 0
        self._lines = self._recording.lines.setdefault(test, set())

    def _note_markers(self) -> None:
        for place in take_markers(self._workspace.markers, [*self._mutated]):
            self._recording.elsewhere.setdefault(self._test, set()).add(place)

    def finish(self) -> Recording:
        self._note_markers()
        missing = {Path(name).name for name in self._mutated if name not in self._writer.modules}
        for module in [*sys.modules.values()]:
            file = inspect.getattr_static(module, "__file__", None)
            if not isinstance(file, str) or self._workspace.holds(file):
                continue
            if Path(file).name in missing and self._is_named_like_a_mutant(module):
                self._recording.namesakes.append(file)
        return self._recording

    def _is_named_like_a_mutant(self, module: ModuleType) -> bool:
        tail = "/" + module.__name__.replace(".", "/")
        endings = (f"{tail}.py", f"{tail}/__init__.py")
        return any(f"/{name}".endswith(endings) for name in self._mutated)

    def _load(self, module: ModuleType, name: str) -> bool:
        path = self._workspace.project / name
        every_line = name in self._mutated
        if not every_line and is_test_code(name):
            return False
        content = self._mutated[name] if every_line else path.read_bytes()
        code = instrument.instrumented(content, str(path), name, every_line=every_line)
        # By the end of the run, pytest has taken its own entries out again.
        entries = (str(Path(entry).absolute()) for entry in sys.path)
        self._recording.search_path = [*dict.fromkeys([*entries, *self._recording.search_path])]
        self._watched_files.add(str(path))
        self._writer.modules[name] = module
        self._recording.modules[name] = module.__name__
        self._importing += 1
        try:
            exec(code, vars(module))
        finally:
            self._importing -= 1
        self._writer.watch(module)
        if every_line:
            defaults.watch(module, lambda: not self._in_call.locked())
        if type(module) is ModuleType:
            module.__class__ = self._module_class()
        return True

    def _module_class(self) -> type[ModuleType]:
        """A kind of module that notes which of its attributes a test sets, and where."""
        set_by_tests = self._writer.set_by_tests

        def set_attribute(module: ModuleType, name: str, value: Any) -> None:
            # Comparing values can't show this: a test may set a constant to what it already is.
            first, _ = set_by_tests.get((module, name), (_NOT_SET, None))
            if first is value:
                del set_by_tests[module, name]
            elif first is _NOT_SET and name in vars(module) and not self._importing:
                set_by_tests[module, name] = (vars(module)[name], self._test_place())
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
            if event == "os.fork":  # the child runs the code in memory, which has no markers
                self._recording.untraced.add(self._test)
        elif event == "exec" and sys._getframe(1).f_code is not self._load.__code__:
            file = getattr(details[0], "co_filename", "")
            if self._workspace.name_of(str(Path(file).absolute())) in self._mutated:
                self._recording.unwatched[self._test] = "as a script"
        elif event in _OPENS_A_FILE and self._call and isinstance(details[0], str | os.PathLike):
            path = os.path.abspath(details[0])  # noqa: PTH100 - it must not touch the disk
            is_data = self._workspace.holds(path) and not path.endswith((".py", ".pyc"))
            if is_data and self._inside_project(sys._getframe(1)):
                packing.keep_file(self._call, path)

    def _inside_project(self, frame: FrameType) -> bool:
        return any(each.f_code.co_filename in self._watched_files for each in _frames(frame))

    def _test_place(self) -> Place | None:
        """The line of a test that is running now."""
        for frame in _frames(sys._getframe(1)):
            file = frame.f_code.co_filename
            # fixturesmith may be the project under test, and this file then one of the copy's.
            is_test = file not in self._watched_files and file != __file__
            if is_test and (name := self._workspace.name_of(file)):
                if module := sys.modules.get(frame.f_globals.get("__name__", "")):
                    packing.pickle_by_value(module)
                return name, frame.f_lineno
        return None

    def _watch(self, function: Callable[..., Any], cached: bool) -> Callable[..., Any]:
        """The wrapper around each of the project's functions. `wrappers.py` knows it by name."""
        if inspect.iscoroutinefunction(function):

            async def _watcher(*args: Any, **kwargs: Any) -> Any:
                with self._entered(Invocation(_watcher, [*args], kwargs), cached) as made:
                    made.result = await function(*made.args, **made.kwargs)
                return made.result
        else:

            def _watcher(*args: Any, **kwargs: Any) -> Any:  # type: ignore[misc]
                if self._in_call.locked() and not cached:
                    return function(*args, **kwargs)
                with self._entered(Invocation(_watcher, [*args], kwargs), cached) as made:
                    made.result = function(*made.args, **made.kwargs)
                return made.result

        return wraps(function)(_watcher)

    @contextmanager
    def _entered(self, invocation: Invocation, cached: bool) -> Iterator[Invocation]:
        """Record a call if it comes from a test. What the project calls in turn is part of it."""
        is_outermost = not self._inside_project(sys._getframe()) and self._in_call.acquire(False)
        self._caching += cached
        try:
            call = self._new_call(invocation.function.__qualname__) if is_outermost else None
            with self._writer.writing(call, invocation) if call else nullcontext():
                yield invocation
        finally:
            self._caching -= cached
            if is_outermost:
                self._in_call.release()

    def _new_call(self, function: str) -> Call | None:
        self._calls_in_test += 1
        if self._calls_in_test > _MAX_CALLS + 1:
            return None
        self._call = Call(self._test, function, self._test_place() or ("", 0))
        if self._calls_in_test > _MAX_CALLS:  # this record stands for all the rest
            self._call.problem = f"only the first {_MAX_CALLS} calls of a test are recorded"
        return self._call


def _frames(frame: FrameType | None) -> Iterator[FrameType]:
    while frame:
        yield frame
        frame = frame.f_back
