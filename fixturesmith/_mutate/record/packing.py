"""Pickling a call so that it can be made again, on other code and with other rows.

The project's own functions and classes are stored by name, so that each version supplies its own.
Rows, paths and the results of earlier calls are stored as references for `replay/unpacking.py`
to fill in.
"""

import inspect
import io
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from types import AsyncGeneratorType, CellType, FunctionType, ModuleType
from typing import Any, NoReturn

import cloudpickle

from fixturesmith._core.rows import Row
from fixturesmith._mutate.messages import Call, Slot
from fixturesmith._mutate.outline import is_a, is_mock, is_scalar
from fixturesmith._mutate.record import defaults
from fixturesmith._mutate.record.origins import Origins
from fixturesmith._mutate.record.slots import copied, kind_of
from fixturesmith._mutate.record.wrappers import layers, look_up, unwatched
from fixturesmith._mutate.workspace import Workspace
from fixturesmith._rules.guard import Refused

_MAX_ITEMS = 100_000
_MAX_BYTES = 50_000_000


class Unreplayable(Exception):
    """Its text completes the sentence "the call can't be replayed: ..."."""


class Uncopied:
    """Stands in a replay for something of the test's that can't be copied."""

    def __init__(self, name: str) -> None:
        self._uncopied_name = name

    def __reduce__(self) -> tuple[Any, ...]:
        return Uncopied, (self._uncopied_name,)

    def __call__(self, *args: object, **kwargs: object) -> NoReturn:
        raise Refused(f"it uses the test's own {self._uncopied_name}, which can't be copied")

    def __getattr__(self, name: str) -> NoReturn:
        if name.startswith("__"):
            raise AttributeError(name)
        self()

    __enter__ = __exit__ = __getitem__ = __setitem__ = __call__


class ReadAhead:
    """An iterator that was read ahead, so that its items are known."""

    def __init__(self, source: Iterator[Any]) -> None:
        self._source = source
        self.items: list[Any] = []
        self.is_whole = False
        try:
            self.items.extend(islice(source, _MAX_ITEMS))
            self.is_whole = len(self.items) < _MAX_ITEMS
        except Exception as error:
            source = _raising(error)
        self._rest = chain(self.items, source)

    def __iter__(self) -> "ReadAhead":
        return self

    def __next__(self) -> Any:
        return next(self._rest)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._source, name)


def _raising(error: Exception) -> Iterator[Any]:
    yield from ()
    raise error


def keep_file(call: Call, path: str) -> None:
    """Keep a file that the call depends on, as it is now."""
    if path in call.files:
        return
    if os.path.isdir(path):  # noqa: PTH112 - unlike Path, it takes any string
        call.files[path] = None
    elif os.path.isfile(path):  # noqa: PTH113
        call.files[path] = None  # reading it is itself noticed, and must not lead back here
        if Path(path).stat().st_size > _MAX_BYTES:
            call.problem = f"it reads a file of over {_MAX_BYTES // 10**6} MB"
        else:
            call.files[path] = Path(path).read_bytes()
    elif os.path.isdir(folder := os.path.dirname(path)):  # noqa: PTH112, PTH120
        call.files.setdefault(folder, None)


class Packer(cloudpickle.Pickler):  # type: ignore[misc]
    """Pickles one call, and adds its slots and files to it."""

    def __init__(
        self, call: Call, workspace: Workspace, modules: dict[str, ModuleType], origins: Origins
    ) -> None:
        self._out = io.BytesIO()
        super().__init__(self._out)
        self._call, self._workspace, self._origins = call, workspace, origins
        self._modules = modules
        self._references: dict[int, tuple[Any, Any]] = {}
        self._arguments: Sequence[Any] = ()

    def pack(self, value: Any, arguments: Sequence[Any] = ()) -> bytes:
        self._arguments = arguments
        self.dump(value)
        if self._out.tell() > _MAX_BYTES:
            raise Unreplayable(f"its arguments are over {_MAX_BYTES // 10**6} MB")
        return self._out.getvalue()

    def persistent_id(self, value: Any) -> Any:
        if type(value) not in (str, bytes) and is_scalar(value):
            return None  # most values are such, and this is called for each
        if id(value) not in self._references:
            # The value is kept too, so that no other takes its id.
            self._references[id(value)] = (value, self._reference(value))
        reference = self._references[id(value)][1]
        # These references hold the value's own parts, which may lead back to it.
        if reference and reference[0] == "mock":
            self._references[id(value)] = (value, reference[:3])
        elif reference and reference[0] == "object":
            self._references[id(value)] = (value, None)
        return reference

    def has_copied(self, value: Any) -> bool:
        return id(value) in self._references

    def reducer_override(self, value: Any) -> Any:
        return defaults.reduced(value) or super().reducer_override(value)

    def _reference(self, value: Any) -> Any:
        if type(value) is str and value.isidentifier():
            return None
        if link := self._origins.link(value, self._call):
            return ("made", *link, self._slot_if_invented(value, self._origins.history(value)))
        if is_mock(value):
            text = _read_data(value)
            return _mock(value) if text is None else ("mock_open", self._add_slot("text", text))
        if type(value) is FunctionType and is_mock(vars(value).get("mock")):  # from `autospec`
            return _mock(vars(value)["mock"])
        if isinstance(value, ModuleType | type | FunctionType):
            return self._code(value)
        path = str(value) if type(value) is str or isinstance(value, Path) else ""
        if self._workspace.holds(path) and "\n" not in path:
            keep_file(self._call, path)
            inside = path.removeprefix(str(self._workspace.path))
            return ("path", isinstance(value, Path), inside.encode(errors="surrogatepass"))
        if type(value) is list and (makers := self._origins.makers(value, self._call)):
            slot = self._slot_if_invented(value, makers)
            return ("collected", (*enumerate(value),), makers, slot)
        kind = kind_of(value)
        if kind == "objects":
            return (kind, self._add_slot(kind, value), type(value), (*enumerate(value),))
        if kind == "object":
            return (kind, self._add_slot(kind, value), value) if self._is_given(value) else None
        # A lone row deep inside something is one of several, or no row at all.
        if kind and (kind != "row" or self._is_lone_row(value)):
            return ("slot", self._add_slot(kind, value))
        return self._stream(value)

    def _slot_if_invented(self, value: Any, makers: Iterable[int]) -> int | None:
        """Rows that earlier calls made out of no rows, as a factory does, can only enter here."""
        if self._origins.take_rows(makers):
            return None
        kind = kind_of(value)
        return self._add_slot(kind, value) if kind in ("rows", "objects", "frame") else None

    def _is_lone_row(self, value: Row) -> bool:
        holds_rows = any(kind_of(inner) == "rows" for inner in value.values())
        is_argument = any(value is each for each in self._arguments)
        return is_argument and not (holds_rows and len(value) < 3)

    def _is_given(self, value: Any) -> bool:
        """Whether it is an argument, and not one that `__post_init__` is still making."""
        is_hook = self._call.function.endswith("__")
        return not is_hook and any(value is each for each in self._arguments)

    def _add_slot(self, kind: str, value: Any) -> int:
        argument = next((n for n, each in enumerate(self._arguments) if each is value), None)
        self._call.slots.append(Slot(kind, copied(kind, value), argument))
        return len(self._call.slots) - 1

    def _stream(self, value: Any) -> Any:
        if type(value) is ReadAhead:
            if not value.is_whole:
                raise Unreplayable("an iterator that it is given raises, or does not end")
            return ("iterator", value.items)
        if inspect.isasyncgen(value):
            return _unstarted(value)
        if type(value) in (io.StringIO, io.BytesIO):
            slot = self._add_slot("text", value.getvalue())
            return ("buffer", slot, value.tell())
        is_file = isinstance(value, io.TextIOWrapper | io.BufferedReader) and value.readable()
        if is_file and isinstance(getattr(value, "name", None), str) and value.tell() == 0:
            return ("open", str(Path(value.name).absolute()), getattr(value, "encoding", None))
        return None

    def _code(self, value: Any) -> Any:
        if isinstance(value, ModuleType):
            file = next((name for name, each in self._modules.items() if each is value), None)
            return ("code", file, None, None) if file else None
        if isinstance(value, type):
            return self._class(value)
        function = unwatched(value)
        file = self._workspace.name_of(function.__code__.co_filename)
        if file not in self._modules:
            return None
        for other_file, name in self._names_for(function, file):
            found = look_up(self._modules[other_file], name)
            if any(layer is function for layer in layers(found)):
                return ("code", other_file, name, function.__code__.co_qualname)
        raise Unreplayable(f"{function.__code__.co_qualname} is made at run time")

    def _class(self, kind: type) -> Any:
        for file, module in self._modules.items():
            if module.__name__ == kind.__module__:
                if look_up(module, kind.__qualname__) is not kind:
                    raise Unreplayable(f"the class {kind.__qualname__} is made at run time")
                return ("code", file, kind.__qualname__, None)
        return None

    def _names_for(self, function: FunctionType, file: str) -> Iterator[tuple[str, str]]:
        """Where a function may be found: under its own name, or as what a decorator returned."""
        yield file, function.__code__.co_qualname
        for other, module in self._modules.items():
            for name, value in [*vars(module).items()]:
                if type(value) is type and value.__module__ == module.__name__:
                    yield from ((other, f"{name}.{inner}") for inner in vars(value))
                elif callable(value):
                    yield other, name


def _unstarted(generator: "AsyncGeneratorType[Any, Any]") -> Any:
    """An async generator of the test's, as the call that makes it. It can't be read ahead."""
    frame, code = generator.ag_frame, generator.ag_code
    is_variadic = code.co_flags & (inspect.CO_VARARGS | inspect.CO_VARKEYWORDS)
    if frame is None or frame.f_lineno != code.co_firstlineno or is_variadic:
        return None
    given = dict(frame.f_locals)
    cells = tuple(CellType(given.pop(name, None)) for name in code.co_freevars)
    return (
        "async_generator",
        FunctionType(code, frame.f_globals, closure=cells),
        (*given.items(),),
    )


def _read_data(mock: Any) -> str | bytes | None:
    """What the file holds, if this is a `mock_open`."""
    reset = mock.side_effect
    if not getattr(reset, "__qualname__", "").startswith("mock_open."):
        return None
    return inspect.getclosurevars(reset).nonlocals.get("read_data") or ""


def _mock(mock: Any) -> Any:
    children = {name: child for name, child in mock._mock_children.items() if is_mock(child)}
    given = {k: v for k, v in vars(mock).items() if not k.startswith(("_", "method_calls"))}
    setup = (*{**children, **given}.items(),), mock._mock_return_value, mock.side_effect
    return ("mock", id(mock), is_a(mock, "unittest.mock", "AsyncMockMixin"), setup)


def pickle_by_value(module: ModuleType) -> None:
    """A test's own classes and functions travel with the call, as the replay can't import them."""
    if sys.modules.get(module.__name__) is module:
        cloudpickle.register_pickle_by_value(module)
