"""Stopping the user's code before it has an effect outside the folders that are ours.

Other rows, or a mutant, may take it down a path that its author never guarded. This is a seat belt
and no sandbox: it sees what Python audits, and not what a C library or an open file does.
"""

import os
import platform
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from traceback import walk_stack
from typing import Any
from urllib.parse import urlsplit
from urllib.request import url2pathname

_NETWORK = {"socket.connect", "socket.sendto", "socket.getaddrinfo", "socket.gethostbyname"}
_PROCESSES = {"subprocess.Popen", "os.system", "os.fork", "os.posix_spawn", "os.exec"}
# For each event that changes a file, how many of its first details are paths.
_CHANGES = {"os.remove": 1, "os.rename": 2, "os.mkdir": 1, "os.rmdir": 1, "shutil.rmtree": 1}
_CHANGES |= {"os.truncate": 1, "os.chmod": 1, "os.utime": 1, "os.link": 2}
# These act on a link itself, and not on what it points to.
_CHANGES_LINK = {"os.remove", "os.rename"}
_STREAMS = (os.devnull, "/dev/stdout", "/dev/stderr")
_HARMLESS_SQLITE_OPTIONS = {"mode=memory", "mode=ro", "immutable=1"}

# The guards that are watching now.
_active: list["Guard"] = []


class Refused(BaseException):
    """Raised in place of an effect. It is no Exception, so the user's handlers let it through."""


class Guard:
    """Refuses the network and changes to files that are not ours, and notes the files written.

    `is_ours` is given a real path. `place` names what it accepts, for the reason of a refusal.
    """

    def __init__(
        self, is_ours: Callable[[str], bool], place: str, *, allows_processes: bool = False
    ) -> None:
        self._is_ours = is_ours
        self._place = place
        self._allows_processes = allows_processes
        self.written: set[str] = set()
        self.databases: set[str] = set()
        # Each reason once, also if a bare `except` swallowed the refusal.
        self.refusals: list[str] = []
        # A program that calls us goes on with its own work meanwhile.
        self._bystanders = set(threading.enumerate()) - {threading.current_thread()}
        # Libraries ask this on import. On Windows it may start a process, but only the first time.
        platform.uname()
        _install_hook()

    @contextmanager
    def watching(self) -> Iterator[None]:
        # An import inside the call would write bytecode.
        wrote_bytecode, sys.dont_write_bytecode = sys.dont_write_bytecode, True
        _active.append(self)
        try:
            yield
        finally:
            _active.remove(self)
            sys.dont_write_bytecode = wrote_bytecode

    def check(self, event: str, details: tuple[Any, ...]) -> None:
        if self._bystanders and threading.current_thread() in self._bystanders:
            return
        if event in _NETWORK and not _is_making_a_socket_pair():
            raise self._refusal("it uses the network")
        if event in _PROCESSES and not self._allows_processes:
            raise self._refusal("it starts a process")
        if event == "sqlite3.connect":
            self._check_database(os.fsdecode(details[0]))
        for path in _paths_changed(event, details):
            if not self._is_ours(path):
                raise self._refusal(f"it changes a file outside {self._place}")
            self.written.add(path)

    def _check_database(self, name: str) -> None:
        if name.startswith("file:"):
            address = urlsplit(name)
            is_harmless = _HARMLESS_SQLITE_OPTIONS.intersection(address.query.split("&"))
            name = "" if is_harmless else url2pathname(address.path)
        if name not in ("", ":memory:"):
            if not self._is_ours(path := os.path.realpath(name)):
                raise self._refusal(f"it opens a database outside {self._place}")
            self.databases.update(path + ending for ending in ("", "-wal", "-shm", "-journal"))

    def _refusal(self, reason: str) -> Refused:
        if reason not in self.refusals:
            self.refusals.append(reason)
        return Refused(reason)


@cache
def _install_hook() -> None:
    """An audit hook can't be removed, so one serves all guards."""

    def hook(event: str, details: tuple[Any, ...]) -> None:
        for guard in _active:
            guard.check(event, details)

    sys.addaudithook(hook)


def _paths_changed(event: str, details: tuple[Any, ...]) -> Iterator[str]:
    if event in ("os.remove", "os.rmdir") and details[1] != -1:
        return  # a name within an open folder, as from `rmtree`, whose own event was checked
    writes = event == "open" and bool(details[2] & (os.O_WRONLY | os.O_RDWR))
    targets = details[1:2] if event == "os.symlink" else details[: _CHANGES.get(event, writes)]
    for target in targets:
        if isinstance(target, int) or target in _STREAMS:
            continue
        path = os.path.realpath(name := os.fsdecode(target))
        if event in _CHANGES_LINK and Path(name).is_symlink():
            path = str(Path(name).parent.resolve() / Path(name).name)
        # Loaders often make sure that their folder is there.
        if not (event == "os.mkdir" and os.path.isdir(path)):  # noqa: PTH112
            yield path


def _is_making_a_socket_pair() -> bool:
    """On Windows, each event loop connects to itself."""
    return any(frame.f_code.co_name.endswith("socketpair") for frame, _ in walk_stack(None))
