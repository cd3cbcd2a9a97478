"""One worker's folder: a copy of the project, its temporary files and its messages."""

import filecmp
import os
import shutil
import stat
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType

PROGRESS = "progress"


class Workspace:
    """The paths inside one worker's folder."""

    def __init__(self, path: Path, project_name: str | None = None) -> None:
        self.path = path
        # The copy keeps the project's name, which some code relies on.
        outer = path / "copy"
        self.project = outer / project_name if project_name else next(outer.iterdir())
        self.temporary = path / "tmp"
        # Shared by all workers: only the first test run uses it.
        self.markers = path.parent / "markers"
        # Also shared: how many tests the recorded run has finished, and how many it has in all.
        self.progress = path.parent / PROGRESS
        self.job = path / "job.pickle"
        self.answer = path / "answer.pickle"
        self.output = path / "output.txt"
        self._inside = f"{path}{os.sep}"
        self._inside_project = f"{self.project}{os.sep}"

    def holds(self, path: str) -> bool:
        return path.startswith(self._inside)

    def name_of(self, path: str) -> str | None:
        """A file's name from the project's root, if the copy has it."""
        if not path.startswith(self._inside_project):
            return None
        return os.path.normpath(path).removeprefix(self._inside_project).replace(os.sep, "/")

    def original_of(self, path: Path) -> str | None:
        """The project's file of which a test has made this copy among its temporary files."""
        if not path.is_relative_to(self.temporary):
            return None
        parts = path.relative_to(self.temporary).parts
        for name in ("/".join(parts[start:]) for start in range(len(parts))):
            if (self.project / name).is_file() and filecmp.cmp(self.project / name, path, False):
                return name
        return None

    @contextmanager
    def importing(self, load: Callable[[ModuleType, str], bool]) -> Iterator[None]:
        """Offer each module of the copy to `load`, with its file. It says whether it ran it."""
        usual = SourceFileLoader.exec_module

        def exec_module(loader: SourceFileLoader, module: ModuleType) -> None:
            path = Path(loader.path).absolute()
            file = self.name_of(str(path)) or self.original_of(path)
            if not (file and load(module, file)):
                usual(loader, module)

        SourceFileLoader.exec_module = exec_module  # type: ignore[method-assign, assignment]
        try:
            yield
        finally:
            SourceFileLoader.exec_module = usual  # type: ignore[method-assign]


def remove_tree(path: Path) -> None:
    """Delete a folder, even if something made parts of it read-only."""
    shutil.rmtree(path, ignore_errors=True)
    for folder, inner, files in os.walk(path):
        for each in (Path(folder), *(Path(folder, name) for name in inner + files)):
            if not each.is_symlink():
                with suppress(OSError):
                    each.chmod(stat.S_IRWXU)
    shutil.rmtree(path, ignore_errors=True)
