"""Making one call whose result a test looks at again, after the earlier calls that it needs."""

import inspect
import io
import logging
import os
import sys
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import (
    AbstractContextManager,
    ExitStack,
    chdir,
    contextmanager,
    nullcontext,
    redirect_stdout,
)
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from fixturesmith._mutate.differences import differing
from fixturesmith._mutate.messages import Call, Recording, Script
from fixturesmith._mutate.outline import (
    EXIT_CODE,
    RAISED,
    WHOLE,
    Outline,
    Outliner,
    as_literal,
    raised,
)
from fixturesmith._mutate.record import state
from fixturesmith._mutate.record.origins import EXTRA, RESULT, SELF
from fixturesmith._mutate.record.packing import ReadAhead, Unreplayable
from fixturesmith._mutate.replay.clock import ClockFilter
from fixturesmith._mutate.replay.script import ScriptWriter
from fixturesmith._mutate.replay.unpacking import Made, Unpacker
from fixturesmith._mutate.replay.version import Version
from fixturesmith._mutate.workspace import Workspace
from fixturesmith._rules.awaiting import awaited
from fixturesmith._rules.guard import Guard, Refused


@dataclass(frozen=True)
class ReplayStep:
    """A recorded call, with other values in some of its slots and files."""

    number: int
    slots: Mapping[int, Any] = field(default_factory=dict)
    files: Mapping[str, bytes] = field(default_factory=dict)
    # Whether it is made besides the recorded call, and not in its place.
    extra: bool = False


class Replayer:
    """Runs replays. Each starts from the same files, constants and environment."""

    def __init__(
        self, recording: Recording, dependent: Collection[int], workspace: Workspace
    ) -> None:
        self.calls, self._dependent = recording.calls, dependent
        self._recorded_workspace, self._workspace = recording.workspace, workspace
        sys.dont_write_bytecode = True
        self._guard = Guard(workspace.holds, "the project")
        self._outliner = Outliner(str(workspace.path), drain=True)
        self._clock = ClockFilter(workspace.project / file for file in recording.modules)
        # The files that are known to be as a replay needs them.
        self._on_disk: dict[str, bytes] = {}
        self._script: ScriptWriter | None = None
        self._log = logging.StreamHandler(io.StringIO())
        logging.root.addHandler(self._log)
        for folder in {call.folder for call in self.calls}:
            Path(self.here(folder)).mkdir(parents=True, exist_ok=True)

    def here(self, path: str) -> str:
        """A path of the recorded run, in this copy of the project."""
        return path.replace(self._recorded_workspace, str(self._workspace.path))

    def steps(self, number: int) -> list[ReplayStep]:
        return [ReplayStep(each) for each in sorted({*self.calls[number].needs, number})]

    def seconds_for(self, number: int) -> float:
        return sum(self.calls[step.number].seconds for step in self.steps(number))

    def play(
        self, steps: list[ReplayStep], version: Version, script: ScriptWriter | None = None
    ) -> Outline:
        """What the last step returns, and what else a test could see of the replay."""
        self._script = script
        self._write_files(steps)
        made: Made = {}
        printed, logged = io.StringIO(), io.StringIO()
        self._log.setStream(logged)
        with ExitStack() as stack:
            for context in (version.entered(), redirect_stdout(printed), self._guard.watching()):
                stack.enter_context(context)
            version.state.restore()
            for step in steps:
                call = self.calls[step.number]
                stack.enter_context(self._surroundings(call))
                outline = self._make_call(step, version, made, stack, is_last=step is steps[-1])
        for at, stream in (("what it prints", printed), ("what it logs", logged)):
            if stream.tell():
                text = self._clock.without_readings(stream.getvalue())
                outline |= self._outliner.outline(text, at)
        return outline | self._files_written()

    def script_for(
        self,
        new_steps: Callable[[], list[ReplayStep]],
        versions: Sequence[Version],
        noise: Collection[str],
    ) -> Script | None:
        """The steps as Python, if that gives what they give on each version."""
        steps = new_steps()  # a call may change the rows that it is given
        if not steps or any(step.files or self.calls[step.number].is_patched for step in steps):
            return None
        writer = ScriptWriter(self._workspace)
        try:
            played = [
                self.outcome(steps, versions[0], writer),
                self.outcome(new_steps(), versions[1]),
            ]
            script = writer.finished()
            # Pasted into a test, it would write among the project's own files.
            if not script or self._guard.written:
                return None
            last = self.calls[steps[-1].number]
            ran = [self._run_script(script, version, last) for version in versions]
        except (Refused, Unreplayable):
            return None
        parts = [at for at in differing(*played) if at in ran[0] or at in ran[1]]
        parts = [at for at in parts if at not in noise]
        if RAISED in played[0]:  # the script ends with the step that raises
            parts = [at for at in parts if at in played[0]]
        pairs = zip(played, ran, strict=True)
        is_true = all(one.get(at) == other.get(at) for one, other in pairs for at in parts)
        return script if parts and is_true else None

    def outcome(
        self, steps: list[ReplayStep], version: Version, script: ScriptWriter | None = None
    ) -> Outline:
        """The same as `play`, with an exception as a result."""
        try:
            return self.play(steps, version, script)
        except Unreplayable:
            raise
        except Exception as error:
            return raised(error)

    def _run_script(self, script: Script, version: Version, call: Call) -> Outline:
        names: dict[str, Any] = {}
        with (
            version.entered(),
            self._guard.watching(),
            self._surroundings(call),
            redirect_stdout(io.StringIO()),
        ):
            version.state.restore()
            try:
                exec("\n".join([*script.imports, *script.statements]), names)
            except Exception:
                return {}
            try:
                return self._outliner.outline(eval(script.subject, names))
            except Exception as error:
                return raised(error)

    def _write_files(self, steps: list[ReplayStep]) -> None:
        if changed := self._guard.written | self._guard.databases:
            for name in changed:
                if Path(name).is_file():
                    Path(name).unlink()
            self._on_disk = {
                path: content
                for path, content in self._on_disk.items()
                if path not in changed and Path(path).exists()
            }
        self._guard.written.clear()
        files: dict[str, bytes | None] = {}
        for step in reversed(steps):  # a file is as the first step to read it found it
            files |= {**self.calls[step.number].files, **step.files}
        for name, content in files.items():
            path = Path(here := self.here(name))
            if content is None:
                path.mkdir(parents=True, exist_ok=True)
            elif self._on_disk.get(here) != content:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
                if os.path.realpath(here) == here:  # or the guard knows it by another name
                    self._on_disk[here] = content

    @contextmanager
    def _surroundings(self, call: Call) -> Iterator[None]:
        before = {name: os.environ.get(name) for name in call.environment}
        _set_environment({k: v and self.here(v) for k, v in call.environment.items()})
        sys.argv = [*map(self.here, call.argv)]
        try:
            with chdir(self.here(call.folder)):
                yield
        finally:
            _set_environment(before)

    def _make_call(
        self, step: ReplayStep, version: Version, made: Made, stack: ExitStack, *, is_last: bool
    ) -> Outline:
        call = self.calls[step.number]
        unpacker = Unpacker(call, step.slots, version, made, self._workspace, stack)
        try:
            with self._while_unpacking(step, version, made, stack):
                function, numbered, named, patches, library_patches = unpacker.load()
        except Exception as error:
            if step.slots:  # a row that the test's class refuses
                raise
            problem = f"it can't be set up again ({type(error).__name__}: {error})"
            raise Unreplayable(problem) from None
        args = [value for _, value in numbered]
        if self._script:
            matters = is_last or step.number in self._dependent
            self._script.add_call(function, args, dict(named), matters=matters)
        try:
            with _patched(patches, library_patches):
                result = function(*args, **dict(named))
                if is_last or not call.is_async_generator:
                    result = awaited(result)
                if library_patches and isinstance(result, Iterator):
                    result = ReadAhead(result)  # its code must run while they hold
        except SystemExit as error:
            return self._outliner.outline(error.code, EXIT_CODE)
        if self._script:
            self._script.add_result(result)
        if step.extra:
            made.setdefault((step.number, EXTRA), []).append(result)
            return {}
        made[step.number, RESULT], made[step.number, SELF] = result, args[0] if args else None
        if not is_last:
            return {}
        seen = {WHOLE: result} | {f"mock{n}": each for n, each in enumerate(unpacker.mocks, 1)}
        if result is None:  # it works by changing something
            parameters = inspect.signature(function).parameters
            seen |= dict(zip(parameters, args, strict=False)) | dict(named)
            seen |= {change.name: change.value for change in version.state.changes()}
        outline: Outline = {}
        for at, value in seen.items():
            outline |= self._outliner.outline(value, at)
        return outline | as_literal(result)

    def _while_unpacking(
        self, step: ReplayStep, version: Version, made: Made, stack: ExitStack
    ) -> AbstractContextManager[None]:
        """The project's code makes the objects for other rows, so it needs the patches too."""
        call = self.calls[step.number]
        if not (call.is_patched and any(map(callable, step.slots.values()))):
            return nullcontext()
        *_, own, of_libraries = Unpacker(call, {}, version, made, self._workspace, stack).load()
        return _patched(own, of_libraries)

    def _files_written(self) -> Outline:
        files = [path for path in map(Path, sorted(self._guard.written)) if path.is_file()]
        outline: Outline = {}
        for path in files:
            text = path.read_text("utf-8", "backslashreplace")
            outline[f"the file {path.name}"] = self._clock.without_readings(text)
        return outline


@contextmanager
def _patched(own: Sequence[Any], of_libraries: Sequence[Any]) -> Iterator[None]:
    """The project's own patches stay until the next replay restores its state."""
    for patch in own:
        state.apply(*patch)
    with ExitStack() as stack:
        for patch in of_libraries:
            stack.enter_context(state.applied(*patch))
        yield


def _set_environment(values: Mapping[str, str | None]) -> None:
    for name, value in values.items():
        if value is None:
            os.environ.pop(name, None)
        else:
            os.environ[name] = value
