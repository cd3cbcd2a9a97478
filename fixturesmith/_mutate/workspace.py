"""The folder that holds one copy of the project, with its temporary files and its messages."""

import os
import shutil
import stat
from contextlib import suppress
from pathlib import Path


class Workspace:
    def __init__(self, path: Path, project_name: str | None = None) -> None:
        self.path = path
        # The copy keeps the project's name, which some code relies on.
        outer = path / "copy"
        self.project = outer / project_name if project_name else next(outer.iterdir())
        self.temporary = path / "tmp"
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


def remove_tree(path: Path) -> None:
    """Delete a folder, even if something made parts of it read-only."""
    shutil.rmtree(path, ignore_errors=True)
    for folder, inner, files in os.walk(path):
        for each in (Path(folder), *(Path(folder, name) for name in inner + files)):
            if not each.is_symlink():
                with suppress(OSError):
                    each.chmod(stat.S_IRWXU)
    shutil.rmtree(path, ignore_errors=True)
