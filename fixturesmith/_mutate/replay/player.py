"""A scene is one call whose result a test looks at, with the earlier calls that it needs."""

import asyncio
import inspect
import io
import logging
import os
import pickle
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, chdir, contextmanager, redirect_stdout
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from unittest import mock

from fixturesmith._mutate.messages import Call, Recording
from fixturesmith._mutate.record import state
from fixturesmith._mutate.record.origins import EXTRA, RESULT, SELF
from fixturesmith._mutate.record.outline import EXIT_CODE, WHOLE, Outline, Outliner, is_mock
from fixturesmith._mutate.record.packing import Unreplayable
from fixturesmith._mutate.record.slots import copied
from fixturesmith._mutate.replay.guard import Guard
from fixturesmith._mutate.replay.version import Version
from fixturesmith._mutate.workspace import Workspace


@dataclass(frozen=True)
class Step:
    """A recorded call, with other values in some of its slots and files."""

    number: int
    slots: Mapping[int, Any] = field(default_factory=dict)
    files: Mapping[str, bytes] = field(default_factory=dict)
    # Whether it is made besides the recorded call, and not in its place.
    extra: bool = False


class Player:
    """Plays scenes. Each starts from the same files, constants and environment."""

    def __init__(self, recording: Recording, workspace: Workspace) -> None:
        self.calls = recording.calls
        self._recorded_workspace, self._workspace = recording.workspace, workspace
        self._guard = Guard(workspace)
        self._outliner = Outliner(str(workspace.path), drain=True)
        self._log = logging.StreamHandler(io.StringIO())
        logging.root.addHandler(self._log)
        for folder in {call.folder for call in self.calls}:
            Path(self.here(folder)).mkdir(parents=True, exist_ok=True)

    def here(self, path: str) -> str:
        """A path of the recorded run, in this copy of the project."""
        return path.replace(self._recorded_workspace, str(self._workspace.path))

    def steps(self, number: int) -> list[Step]:
        return [Step(each) for each in sorted({*self.calls[number].needs, number})]

    def play(self, steps: list[Step], version: Version) -> Outline:
        """What the last step returns, and what else a test could see of the scene."""
        self._lay_out(steps)
        made: dict[tuple[int, int], Any] = {}
        printed, logged = io.StringIO(), io.StringIO()
        self._log.setStream(logged)
        with ExitStack() as stack:
            for context in (version.entered(), redirect_stdout(printed), self._guard.watching()):
                stack.enter_context(context)
            version.state.restore()
            for step in steps:
                call = self.calls[step.number]
                stack.enter_context(self._surroundings(call))
                outline = self._take(step, version, made, stack, is_last=step is steps[-1])
        for at, stream in (("what it prints", printed), ("what it logs", logged)):
            if stream.tell():
                outline |= self._outliner.outline(stream.getvalue(), at)
        return outline | self._files_written()

    def _lay_out(self, steps: list[Step]) -> None:
        for name in self._guard.written:
            if Path(name).is_file():
                Path(name).unlink()
        self._guard.written.clear()
        for step in reversed(steps):  # a file is as the first step to read it found it
            call = self.calls[step.number]
            for name, content in {**call.files, **step.files}.items():
                path = Path(self.here(name))
                (path if content is None else path.parent).mkdir(parents=True, exist_ok=True)
                if content is not None:
                    path.write_bytes(content)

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

    def _take(
        self, step: Step, version: Version, made: dict[Any, Any], stack: ExitStack, *, is_last: bool
    ) -> Outline:
        loader = _Loader(self.calls[step.number], step, version, made, self._workspace, stack)
        try:
            function, numbered, named, patches = loader.load()
        except Exception as error:
            raise Unreplayable(
                f"it can't be set up again ({type(error).__name__}: {error})"
            ) from None
        args = [value for _, value in numbered]
        for patch in patches:
            state.apply(*patch)
        try:
            result = function(*args, **dict(named))
            result = asyncio.run(result) if inspect.iscoroutine(result) else result
        except SystemExit as error:
            return self._outliner.outline(error.code, EXIT_CODE)
        if step.extra:
            made.setdefault((step.number, EXTRA), []).append(result)
            return {}
        made[step.number, RESULT], made[step.number, SELF] = result, args[0] if args else None
        if not is_last:
            return {}
        seen = {WHOLE: result} | {f"mock{n + 1}": each for n, each in enumerate(loader.mocks)}
        if result is None:  # it works by changing something
            seen |= dict(zip(_parameters(function), args, strict=False)) | dict(named)
            seen |= {change.name: change.value for change in version.state.changes()}
        parts = (self._outliner.outline(value, at) for at, value in seen.items())
        return {at: leaf for part in parts for at, leaf in part.items()} | self._outliner.literal(
            result
        )

    def _files_written(self) -> Outline:
        files = [path for path in map(Path, sorted(self._guard.written)) if path.is_file()]
        texts = {path.name: path.read_text("utf-8", "backslashreplace") for path in files}
        return {f"the file {name}": text for name, text in texts.items()}


def _parameters(function: Callable[..., Any]) -> list[str]:
    return list(inspect.signature(function).parameters)


def _set_environment(values: Mapping[str, str | None]) -> None:
    for name, value in values.items():
        if value is None:
            os.environ.pop(name, None)
        else:
            os.environ[name] = value


class _Loader(pickle.Unpickler):
    """Fills in the references that `packing.Packer` wrote."""

    def __init__(
        self,
        call: Call,
        step: Step,
        version: Version,
        made: Any,
        workspace: Workspace,
        stack: ExitStack,
    ) -> None:
        super().__init__(io.BytesIO(call.payload))
        self._call, self._version, self._made = call, version, made
        self._workspace, self._stack = workspace, stack
        self._slots = dict(step.slots)
        self.mocks: list[Any] = []

    def persistent_load(self, reference: Any) -> Any:
        match reference:
            case ("made", number, role):
                return self._made[number, role]
            case ("collected", items, makers):
                return [
                    *dict(items).values(),
                    *(each for n in makers for each in self._made.get((n, EXTRA), ())),
                ]
            case ("code", file, name, code_name):
                return self._version.find(file, name, code_name)
            case ("path", is_path, inside):
                path = str(self._workspace.path) + inside.decode(errors="surrogatepass")
                return Path(path) if is_path else path
            case ("slot", number):
                return self._slot(number)
            case ("iterator", items):
                return iter(items)
            case ("buffer", number, position):
                text = self._slot(number)
                buffer = io.StringIO(text) if isinstance(text, str) else io.BytesIO(text)
                buffer.seek(position)
                return buffer
            case ("open", path, encoding):
                file = Path(path).open("r" if encoding else "rb", encoding=encoding)  # noqa: SIM115
                return self._stack.enter_context(file)
        return self._mock(*reference[1:])

    def _slot(self, number: int) -> Any:
        if number not in self._slots:
            slot = self._call.slots[number]
            self._slots[number] = copied(slot.kind, slot.value)
        return self._slots[number]

    def _mock(self, attributes: Any, returns: Any, side_effect: Any) -> Any:
        rebuilt = mock.MagicMock(return_value=returns, side_effect=side_effect)
        for name, value in attributes:
            setattr(rebuilt, name, value)
        inner = [returns, *(value for _, value in attributes)]
        # The calls of an inner mock are in those of the outer one.
        self.mocks = [m for m in self.mocks if not any(m is v for v in inner if is_mock(v))]
        self.mocks.append(rebuilt)
        return rebuilt
