"""A throwaway copy of the project, which can be put back as it was after each run."""

import os
import shutil
import stat
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from fixturesmith._core.errors import Error
from fixturesmith._mutate.workspace import remove_tree

_LEFT_OUT = frozenset(
    {"__pycache__", "node_modules", ".hg", ".svn", ".tox", ".nox", ".hypothesis"}
    | {".pytest_cache", ".mypy_cache", ".ruff_cache"}
)
_Stamp = tuple[int, int, int]


class Copy:
    """The copy, and a stamp of each of its files as it was made."""

    def __init__(self, root: Path, path: Path, scratch: Path) -> None:
        """Copy `root` to `path`. `scratch`, which holds all copies, may itself be inside `root`."""
        self._root, self.path, self._scratch = root, path, scratch
        self._stamps: dict[Path, _Stamp] = {}
        # The files that another program has locked, as it can on Windows.
        self.locked: set[Path] = set()
        self._clock = int(time.time())
        path.mkdir(parents=True)
        self._copy_folder(Path())

    def _copy_folder(self, folder: Path) -> None:
        for entry in sorted((self._root / folder).iterdir()):
            is_environment = any(os.path.lexists(entry / m) for m in ("pyvenv.cfg", "conda-meta"))
            if entry.name not in _LEFT_OUT and entry != self._scratch and not is_environment:
                self._copy(folder / entry.name)

    def _copy(self, name: Path) -> None:
        source, target = self._root / name, self.path / name
        try:
            if name.name == ".git":  # code often finds its project by this name
                target.mkdir()
            elif source.is_symlink():
                # A link into the project must lead into the copy, or a test could write through it.
                target.symlink_to(self.moved(source.resolve()), source.is_dir())
            elif source.is_dir():
                target.mkdir()
                self._copy_folder(name)
            elif source.is_file():
                shutil.copy2(source, target)
            else:  # a socket or a pipe, or it has just gone
                return
        except OSError as error:
            if not os.access(source, os.R_OK):  # the tests can't read it either
                return
            if isinstance(error, PermissionError) and source.is_file():
                self.locked.add(name)
                target.unlink(missing_ok=True)
                return
            problem = f"can't copy {name} to a temporary folder: {error.strerror}."
            raise Error("cannot-copy", f"{problem} TMPDIR chooses the folder.") from None
        self._stamps[name] = _stamp(target)

    def moved(self, path: Path) -> Path:
        """Where a path of the project is in the copy. Any other path stays as it is."""
        if not path.is_relative_to(self._root):
            return path
        return self.path / path.relative_to(self._root)

    def write(self, name: str, content: bytes) -> None:
        path = self.path / name
        _remove(path)  # it may be read-only
        path.write_bytes(content)
        shutil.copymode(self._root / name, path)
        # Bytecode is reused if size and second match, so every version gets a second of its own.
        self._clock += 2
        os.utime(path, (self._clock, self._clock))

    def restore(self) -> None:
        """Undo the mutant, and whatever the tests wrote."""
        for name in [*self._contents(Path())]:
            path = self.path / name
            if os.path.lexists(path) and self._stamps.get(name) != _stamp(path):
                _remove(path)
        for name in sorted(self._stamps):
            if not os.path.lexists(self.path / name):
                self._copy(name)

    def _contents(self, folder: Path) -> Iterator[Path]:
        with suppress(OSError):
            for entry in [*os.scandir(self.path / folder)]:
                if entry.name != "__pycache__":
                    yield folder / entry.name
                    if entry.is_dir(follow_symlinks=False):
                        yield from self._contents(folder / entry.name)


def _stamp(path: Path) -> _Stamp:
    status = path.lstat()
    if path.is_dir():
        return status.st_mode, 0, 0
    return status.st_mode, status.st_size, status.st_mtime_ns


def _remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        remove_tree(path)
        return
    try:
        path.unlink()
    except PermissionError:  # pragma: no cover - Windows keeps a read-only file
        path.chmod(stat.S_IWRITE)
        path.unlink()
