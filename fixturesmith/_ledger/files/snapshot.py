"""A ledger's file as it was when opened, so that every pass reads the same bytes."""

import io
import os
import stat
import sys
import time
import weakref
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from fixturesmith._core.errors import Error, did_you_mean
from fixturesmith._ledger.files.sharing import open_shared

STDIN = "-"
CHUNK = 1 << 20
# Guesses look at the first chunk. Later ones are small, to be parsed while still in the cache.
_CACHED = 1 << 17
_MAX_IN_MEMORY = 8 << 20
_EDGE = 1024

# Told how many more stored bytes have been read.
OnBytes = Callable[[int], None] | None


class Snapshot:
    """The first `size` bytes of a file. What is appended later is left for another run."""

    def __init__(self, label: str, source: Path | bytes) -> None:
        # Errors use the label, as the user typed it. What may be committed uses the name.
        self.label = label
        self.name = Path(label).name
        self.source = source
        # Whether it is the copy of a pipe or of standard input.
        self.spooled = False
        # As it was named: "-" for standard input.
        self.path = Path(label)
        with self._opened() as file:
            self.size, self._modified = self._status(file)
            self._edges = self._read_edges(file)
        self.gzipped = self._edges.startswith(b"\x1f\x8b")

    def chunks(
        self, start: int = 0, stop: int | None = None, on_bytes: OnBytes = None
    ) -> Iterator[bytes]:
        """The bytes as stored. Raises if they are no longer the ones first seen."""
        left = (self.size if stop is None else stop) - start
        with self._opened() as file:
            self._verify(file)
            file.seek(start)
            while left > 0:
                chunk = file.read(min(left, _CACHED if file.tell() else CHUNK))
                # Checked before the bytes are used, lest a rewrite be taken for a broken line.
                self._verify(file)
                if not chunk:
                    raise self._changed()
                left -= len(chunk)
                yield chunk
                if on_bytes:
                    on_bytes(len(chunk))

    def is_file(self, path: Path) -> bool:
        """Whether it was taken of this file, by any name or through `< FILE`."""
        with suppress(OSError):
            if self.path == Path(STDIN):
                return os.path.samestat(path.stat(), os.fstat(sys.stdin.fileno()))
            return isinstance(self.source, Path) and path.samefile(self.source)
        return False

    def looks_piped_from(self, path: Path) -> bool:
        """Whether it came through a pipe, with the size and the two ends of this file."""
        if not self.spooled or not path.is_file() or path.stat().st_size != self.size:
            return False
        return Snapshot(str(path), path)._edges == self._edges

    @contextmanager
    def _opened(self) -> Iterator[IO[bytes]]:
        source = self.source
        try:
            with io.BytesIO(source) if isinstance(source, bytes) else open_shared(source) as file:
                yield file
        except FileNotFoundError:
            raise self._changed() from None
        except OSError as error:
            raise _unreadable(self.label, error) from None

    def _status(self, file: IO[bytes]) -> tuple[int, int]:
        if isinstance(self.source, bytes):
            return len(self.source), 0
        status = os.fstat(file.fileno())
        return status.st_size, status.st_mtime_ns

    def _read_edges(self, file: IO[bytes]) -> bytes:
        position, length = file.tell(), min(self.size, _EDGE)
        edges = b""
        for start in (0, self.size - length):
            file.seek(start)
            edges += file.read(length)
        file.seek(position)
        return edges

    def _verify(self, file: IO[bytes]) -> None:
        size, modified = self._status(file)
        if size == self.size and modified != self._modified:
            # An append sets the file's time a moment before its size.
            time.sleep(0.1)
            size, modified = self._status(file)
        rewritten = size == self.size and modified != self._modified
        if size < self.size or rewritten or self._read_edges(file) != self._edges:
            raise self._changed()

    def _changed(self) -> Error:
        return Error(
            "ledger-changed",
            f"{self.label} was rotated, rewritten or removed while it was being read. "
            "Run again, or read a copy.",
        )


def take_snapshot(path: str | os.PathLike[str]) -> Snapshot:
    label = os.fspath(path)
    if label == STDIN:
        if not hasattr(sys.stdin, "buffer") or sys.stdin.isatty():
            raise Error("cannot-read", "nothing is piped to standard input. Name a ledger instead.")
        snapshot = _spool("stdin", sys.stdin.buffer)
        snapshot.path = Path(STDIN)
        return snapshot
    path = Path(label)
    try:
        mode = path.stat().st_mode
        if stat.S_ISREG(mode):
            return Snapshot(label, path.absolute())
        with path.open("rb") as pipe:
            return _spool(label, pipe)
    except FileNotFoundError:
        beside = (each.name for each in path.parent.glob("*"))
        hint = did_you_mean(path.name, beside)
        raise Error("cannot-read", f"{label}: no such file.{hint}") from None
    except (OSError, ValueError) as error:
        raise _unreadable(label, error) from None


def _spool(label: str, pipe: IO[Any]) -> Snapshot:
    """A copy of what can be read only once. A temporary file lasts as long as its snapshot."""
    start = pipe.read(_MAX_IN_MEMORY)
    if len(start) < _MAX_IN_MEMORY:
        snapshot = Snapshot(label, start)
    else:
        with ExitStack() as cleanup:
            snapshot = Snapshot(label, _copy_to_disk(label, start, pipe, cleanup))
            weakref.finalize(snapshot, cleanup.pop_all().close)
    snapshot.spooled = True
    return snapshot


def _copy_to_disk(label: str, start: bytes, pipe: IO[Any], cleanup: ExitStack) -> Path:
    import shutil
    import tempfile

    try:
        handle, name = tempfile.mkstemp(prefix="fixturesmith-")
        cleanup.callback(Path(name).unlink, missing_ok=True)
        with os.fdopen(handle, "wb") as copy:
            copy.write(start)
            shutil.copyfileobj(pipe, copy, CHUNK)
    except OSError as error:
        raise Error(
            "cannot-write",
            f"{label}: can't keep a temporary copy: {error.strerror}. "
            "Set TMPDIR to a folder with room, or name a file.",
        ) from None
    return Path(name)


def _unreadable(label: str, error: Exception) -> Error:
    return Error("cannot-read", f"{label}: can't read: {getattr(error, 'strerror', error)}.")
