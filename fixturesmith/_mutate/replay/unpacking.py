"""Unpickling a recorded call, with the references that `record/packing.py` wrote filled in."""

import io
import pickle
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any
from unittest import mock

from fixturesmith._mutate.messages import Call
from fixturesmith._mutate.record.origins import EXTRA
from fixturesmith._mutate.record.slots import copied
from fixturesmith._mutate.replay.version import Version
from fixturesmith._mutate.workspace import Workspace
from fixturesmith._rules.outline import is_mock

# What the calls of a scene have made so far, by the call's number and a role of `origins.py`.
Made = dict[tuple[int, int], Any]


class Unpacker(pickle.Unpickler):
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
        self.mocks: list[Any] = []

    def persistent_load(self, reference: Any) -> Any:
        match reference:
            case ("made", number, role):
                return self._made[number, role]
            case ("collected", items, makers):
                extra = (each for number in makers for each in self._made.get((number, EXTRA), ()))
                return [*dict(items).values(), *extra]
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
