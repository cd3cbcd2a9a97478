"""Making one call whose result a test looks at again, after the earlier calls that it needs."""

import inspect
import io
import logging
import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, chdir, contextmanager, redirect_stdout
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from fixturesmith._mutate.messages import Call, Recording
from fixturesmith._mutate.outline import (
    EXIT_CODE,
    WHOLE,
    Outline,
    Outliner,
    as_literal,
)
from fixturesmith._mutate.record import state
from fixturesmith._mutate.record.origins import EXTRA, RESULT, SELF
from fixturesmith._mutate.record.packing import ReadAhead, Unreplayable
from fixturesmith._mutate.replay.unpacking import Made, Unpacker
from fixturesmith._mutate.replay.version import Version
from fixturesmith._mutate.workspace import Workspace
from fixturesmith._rules.awaiting import awaited
from fixturesmith._rules.guard import Guard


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

    def __init__(self, recording: Recording, workspace: Workspace) -> None:
        self.calls = recording.calls
        self._recorded_workspace, self._workspace = recording.workspace, workspace
        sys.dont_write_bytecode = True
        self._guard = Guard(workspace.holds, "the project")
        self._outliner = Outliner(str(workspace.path), drain=True)
        # The files that are known to be as a replay needs them.
        self._on_disk: dict[str, bytes] = {}
        self._log = logging.StreamHandler(io.StringIO())
        logging.root.addHandler(self._log)
        for folder in {call.folder for call in self.calls}:
            Path(self.here(folder)).mkdir(parents=True, exist_ok=True)

    def here(self, path: str) -> str:
        """A path of the recorded run, in this copy of the project."""
        return path.replace(self._recorded_workspace, str(self._workspace.path))

    def steps(self, number: int) -> list[ReplayStep]:
        return [ReplayStep(each) for each in sorted({*self.calls[number].needs, number})]

    def play(self, steps: list[ReplayStep], version: Version) -> Outline:
        """What the last step returns, and what else a test could see of the replay."""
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
                outline |= self._outliner.outline(stream.getvalue(), at)
        return outline | self._files_written()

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
            function, numbered, named, patches, library_patches = unpacker.load()
        except Exception as error:
            if step.slots:  # a row that the test's class refuses
                raise
            problem = f"it can't be set up again ({type(error).__name__}: {error})"
            raise Unreplayable(problem) from None
        args = [value for _, value in numbered]
        for patch in patches:
            state.apply(*patch)
        try:
            with ExitStack() as patched:
                for patch in library_patches:
                    patched.enter_context(state.applied(*patch))
                result = awaited(function(*args, **dict(named)))
                if library_patches and isinstance(result, Iterator):
                    result = ReadAhead(result)  # its code must run while they hold
        except SystemExit as error:
            return self._outliner.outline(error.code, EXIT_CODE)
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

    def _files_written(self) -> Outline:
        files = [path for path in map(Path, sorted(self._guard.written)) if path.is_file()]
        texts = {path.name: path.read_text("utf-8", "backslashreplace") for path in files}
        return {f"the file {name}": text for name, text in texts.items()}


def _set_environment(values: Mapping[str, str | None]) -> None:
    for name, value in values.items():
        if value is None:
            os.environ.pop(name, None)
        else:
            os.environ[name] = value
