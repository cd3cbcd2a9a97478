"""Keeping a replay inside the copy.

It has the test's patches, but other rows may take it down a path that the test never guarded.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import urlsplit
from urllib.request import url2pathname

from fixturesmith._mutate.record.packing import Refused
from fixturesmith._mutate.workspace import Workspace

_FORBIDDEN = {
    **dict.fromkeys(
        ("socket.connect", "socket.sendto", "socket.getaddrinfo", "socket.gethostbyname"),
        "it uses the network",
    ),
    **dict.fromkeys(
        ("subprocess.Popen", "os.system", "os.fork", "os.posix_spawn", "os.exec"),
        "it starts a process",
    ),
}
# For each event that changes a file, how many of its first details are paths.
_CHANGES = {"os.remove": 1, "os.rename": 2, "os.mkdir": 1, "os.rmdir": 1, "shutil.rmtree": 1}
_CHANGES |= {"os.truncate": 1, "os.chmod": 1, "os.utime": 1, "os.link": 2}


class Guard:
    """Refuses what would have an effect outside the workspace, and notes the files written."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._active = False
        self.written: set[str] = set()
        self.databases: set[str] = set()
        sys.dont_write_bytecode = True
        sys.addaudithook(self.check)

    @contextmanager
    def watching(self) -> Iterator[None]:
        self._active = True
        try:
            yield
        finally:
            self._active = False

    def check(self, event: str, details: tuple[Any, ...]) -> None:
        if not self._active:
            return
        if event in _FORBIDDEN:
            raise Refused(_FORBIDDEN[event])
        if event == "sqlite3.connect":
            self._check_database(os.fsdecode(details[0]))
        writes = event == "open" and bool(details[2] & (os.O_WRONLY | os.O_RDWR))
        for target in details[: _CHANGES.get(event, writes)]:
            if isinstance(target, int) or target == os.devnull:
                continue
            path = os.path.realpath(os.fsdecode(target))
            if not self._workspace.holds(path):
                raise Refused("it changes a file outside the project")
            self.written.add(path)

    def _check_database(self, name: str) -> None:
        if name.startswith("file:"):
            name = "" if "mode=memory" in name else url2pathname(urlsplit(name).path)
        if name not in ("", ":memory:"):
            if not self._workspace.holds(path := os.path.realpath(name)):
                raise Refused("it opens a database outside the project")
            self.databases.update(path + ending for ending in ("", "-wal", "-shm", "-journal"))
