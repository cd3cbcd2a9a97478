"""One version of the project, loaded beside another in the same process."""

import importlib
import importlib.util
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

from fixturesmith._mutate.record.packing import Unreplayable
from fixturesmith._mutate.record.state import State
from fixturesmith._mutate.record.wrappers import layers, look_up
from fixturesmith._mutate.workspace import Workspace


class Version:
    """The project's modules, imported afresh with some files changed."""

    def __init__(
        self, workspace: Workspace, names: Mapping[str, str], changed: Mapping[str, bytes]
    ) -> None:
        """`names` gives each file's module, and `changed` the files that differ from the copy."""
        self.state = State()
        self._workspace, self._names, self._changed = workspace, names, changed
        self._by_file: dict[str, ModuleType] = {}
        self._by_name: dict[str, ModuleType] = {}
        self._packages = {name.partition(".")[0] for name in names.values()}
        self._outsiders: list[str] = []
        self._module_count = 0

    @property
    def is_empty(self) -> bool:
        return not self._by_file

    @contextmanager
    def entered(self) -> Iterator[None]:
        """Make imports of the project give this version."""
        if len(sys.modules) != self._module_count:
            self._module_count = len(sys.modules)
            self._outsiders = [n for n in sys.modules if n.partition(".")[0] in self._packages]
        hidden = {name: sys.modules.pop(name) for name in self._outsiders if name in sys.modules}
        sys.modules.update(self._by_name)
        count = len(sys.modules)
        try:
            with self._workspace.importing(self._load):
                yield
        finally:
            if len(sys.modules) > count:
                self._keep_plugins([*sys.modules][count:])
            for name in self._by_name:
                sys.modules.pop(name, None)
            sys.modules.update(hidden)

    @cached_property
    def control(self) -> "Version":
        """One more import of the project, as it is in the copy."""
        return Version(self._workspace, self._names, {})

    def _keep_plugins(self, imported: list[str]) -> None:
        """Another package that has imported from this version is of no use to the other one."""
        others = [name for name in imported if name not in self._by_name]
        plugins = {name.partition(".")[0] for name in others if self._is_used_by(sys.modules[name])}
        for name in others:
            if name.partition(".")[0] in plugins:
                self._by_name[name] = sys.modules[name]

    def _is_used_by(self, module: object) -> bool:
        for value in getattr(module, "__dict__", {}).values():
            # Not isinstance, which would wake a lazy object.
            if type(value) is ModuleType and value.__name__ in self._by_name:
                return True
            is_definition = issubclass(type(value), type | FunctionType)
            if is_definition and getattr(value, "__module__", None) in self._by_name:
                return True
        return False

    def _load(self, module: ModuleType, file: str) -> bool:
        path = self._workspace.project / file
        content = self._changed[file] if file in self._changed else path.read_bytes()
        exec(compile(content, path, "exec", dont_inherit=True), vars(module))
        self._by_file[file] = self._by_name[module.__name__] = module
        # A folder without __init__.py is a package too, and holds its modules as attributes.
        name = module.__name__
        while (name := name.rpartition(".")[0]) in sys.modules:
            self._by_name[name] = sys.modules[name]
        self.state.watch(module)
        return True

    def find(self, file: str, name: str | None, code_name: str | None) -> Any:
        """A module, a class, or the function that was written as `code_name`."""
        module = self._by_file.get(file) or self._import(file)
        if name is None:
            return module
        found = look_up(module, name)
        if code_name is None:
            return found
        for layer in layers(found):
            if isinstance(layer, FunctionType) and layer.__code__.co_qualname == code_name:
                return layer
        raise Unreplayable(f"{name} is not there on a fresh import")

    def _import(self, file: str) -> ModuleType:
        name, path = self._names[file], self._workspace.project / file
        try:
            spec = importlib.util.find_spec(name)
        except (ImportError, ValueError):
            spec = None
        if spec and spec.origin and Path(spec.origin) == path:
            return importlib.import_module(name)
        # The test loaded it by its path.
        loader = SourceFileLoader(name, str(path))
        spec = importlib.util.spec_from_loader(name, loader)
        module = sys.modules[name] = importlib.util.module_from_spec(spec)  # type: ignore[arg-type]
        loader.exec_module(module)
        return module
