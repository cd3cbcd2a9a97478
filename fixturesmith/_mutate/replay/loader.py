"""Reading a real ledger into objects with the project's own loader.

Objects built from the fields' names could give a wrong total without a sign of it: a loader may
negate each debit, or work out an amount that the file lacks.
"""

import inspect
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from fixturesmith._core.rows import Row
from fixturesmith._rules.awaiting import awaited
from fixturesmith._rules.feeder import Encode
from fixturesmith._rules.guard import Refused
from fixturesmith._rules.project_loaders import LOADER_NAME, names_a_file


class Loader:
    """The first of the project's functions that reads the file into objects like the test's.

    It is looked for inside a replay, so it is guarded, and each version has its own.
    """

    def __init__(self, modules: Iterable[str], encode: Encode, file: Path) -> None:
        self._modules, self._encode, self._file = list(modules), encode, file
        # As `module:function`, once it is found.
        self.name: str | None = None

    def filled(self, rows: list[Row]) -> Callable[[list[Any]], list[Any]]:
        """The value for a slot of objects."""
        self._file.write_bytes(self._encode(rows))
        return partial(self._load, self.name) if self.name else self._find

    def _find(self, own: list[Any]) -> list[Any]:
        for name in sorted(_candidates(self._modules), key=len):
            with suppress(Exception, SystemExit, Refused):
                kind = type(own[0])
                loaded = self._load(name, own) if _may_return(resolve_name(name), kind) else ()
                if any(isinstance(each, kind) for each in loaded):
                    self.name = name
                    break
        return own

    def _load(self, name: str, own: list[Any]) -> list[Any]:
        loaded = awaited(resolve_name(name)(self._file))
        if isinstance(loaded, tuple):  # the rows may come with a report
            loaded = next((each for each in loaded if isinstance(each, list)), loaded)
        return list(loaded)


def _may_return(function: Any, kind: type) -> bool:
    """Others are not tried, since `load_file` may as well put a file into a database."""
    returns = inspect.signature(function).return_annotation
    if returns is inspect.Signature.empty:
        return kind.__name__ in inspect.getsource(function)
    return bool(re.search(r"(list|sequence|itera\w+|generator)\[", str(returns), re.IGNORECASE))


def _candidates(modules: Sequence[str]) -> Iterator[str]:
    for module in modules:
        with suppress(Exception, SystemExit, Refused):
            for name, value in [*vars(import_module(module)).items()]:
                if getattr(value, "__module__", None) != module:
                    continue
                methods = dir(value) if isinstance(value, type) else ()
                paths = [f"{module}:{name}", *(f"{module}:{name}.{each}" for each in methods)]
                yield from filter(_looks_like_a_loader, paths)


def _looks_like_a_loader(name: str) -> bool:
    last = name.replace(":", ".").rpartition(".")[2]
    if not (LOADER_NAME.match(last) or last.startswith("from_")):
        return False
    try:
        (parameter,) = inspect.signature(resolve_name(name)).bind(None).arguments
    except (TypeError, ValueError):
        return False
    return names_a_file(parameter)
