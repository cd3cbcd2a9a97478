"""Unpickling a recorded call, with the references that `record/packing.py` wrote filled in."""

import io
import pickle
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any
from unittest import mock

from fixturesmith._mutate.messages import Call
from fixturesmith._mutate.outline import is_mock
from fixturesmith._mutate.record.origins import EXTRA
from fixturesmith._mutate.record.slots import copied
from fixturesmith._mutate.replay.version import Version
from fixturesmith._mutate.workspace import Workspace

# What the calls of a replay have made so far, by the call's number and a role of `origins.py`.
Made = dict[tuple[int, int], Any]


class Unpacker(pickle.Unpickler):
    """Loads one call for one version of the project."""

    def __init__(
        self,
        call: Call,
        slots: Mapping[int, Any],
        version: Version,
        made: Made,
        workspace: Workspace,
        stack: ExitStack,
    ) -> None:
        """`slots` go in place of the recorded ones. Files stay open as long as `stack`."""
        super().__init__(io.BytesIO(call.payload))
        self._call, self._version, self._made = call, version, made
        self._workspace, self._stack = workspace, stack
        self._slots = dict(slots)
        self._rebuilt: dict[int, Any] = {}
        self.mocks: list[Any] = []

    def persistent_load(self, reference: Any) -> Any:
        match reference:
            case ("made", number, role, slot):
                return self._instead(slot, self._made[number, role])
            case ("collected", items, makers, slot):
                extra = (each for number in makers for each in self._made.get((number, EXTRA), ()))
                return self._instead(slot, [*dict(items).values(), *extra])
            case ("code", file, name, code_name):
                return self._version.find(file, name, code_name)
            case ("path", is_path, inside):
                path = str(self._workspace.path) + inside.decode(errors="surrogatepass")
                return Path(path) if is_path else path
            case ("slot", number):
                return self._slot(number)
            case ("objects", number, container, items):
                return container(self._objects(number, [*dict(items).values()]))
            case ("object", number, item):
                return self._objects(number, [item])[0]
            case ("mock", *parts):
                return self._mock(*parts)
        return self._stream(reference)

    def _stream(self, reference: Any) -> Any:
        match reference:
            case ("async_generator", function, arguments):
                return function(**dict(arguments))
            case ("iterator", items):
                return iter(items)
            case ("buffer", number, position):
                text = self._slot(number)
                buffer = io.StringIO(text) if isinstance(text, str) else io.BytesIO(text)
                buffer.seek(position)
                return buffer
            case ("mock_open", number):
                self.mocks.append(mock.mock_open(read_data=self._slot(number)))
                return self.mocks[-1]
            case ("open", path, encoding):
                file = Path(path).open("r" if encoding else "rb", encoding=encoding)  # noqa: SIM115
                return self._stack.enter_context(file)
        raise AssertionError(reference[0])

    def _slot(self, number: int) -> Any:
        if number not in self._slots:
            slot = self._call.slots[number]
            self._slots[number] = copied(slot.kind, slot.value)
        return self._slots[number]

    def _instead(self, number: int | None, made: Any) -> Any:
        """What earlier calls made, unless there are other rows for its slot."""
        if number is None or number not in self._slots:
            return made
        is_objects = self._call.slots[number].kind == "objects"
        return self._objects(number, list(made)) if is_objects else self._slots[number]

    def _objects(self, number: int, own: list[Any]) -> list[Any]:
        """Other rows come as a function of the test's own objects, which they are built like."""
        return self._slots[number](own) if number in self._slots else own

    def _mock(self, key: int, is_async: bool, setup: Any = None) -> Any:
        """A mock that is met again, as one that returns itself is, comes without its `setup`."""
        if key not in self._rebuilt:
            self._rebuilt[key] = mock.AsyncMock() if is_async else mock.MagicMock()
        rebuilt = self._rebuilt[key]
        if setup is None:
            return rebuilt
        attributes, returns, rebuilt.side_effect = setup
        rebuilt.return_value = returns
        for name, value in attributes:
            setattr(rebuilt, name, value)
        inner = [returns, *(value for _, value in attributes)]
        # The calls of an inner mock are in those of the outer one.
        self.mocks = [m for m in self.mocks if not any(m is v for v in inner if is_mock(v))]
        self.mocks.append(rebuilt)
        return rebuilt
