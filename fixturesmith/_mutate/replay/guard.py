"""Keeping a replay inside the copy.

A test may have replaced whatever sends or saves a result, and a replay runs without the test.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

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


class Refused(BaseException):
    """Not an Exception, so that the user's own handlers let it through."""


class Guard:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._active = False
        self.written: set[str] = set()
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
        writes = event == "open" and bool(details[2] & (os.O_WRONLY | os.O_RDWR))
        for target in details[: _CHANGES.get(event, writes)]:
            if isinstance(target, int) or target == os.devnull:
                continue
            path = os.path.realpath(os.fsdecode(target))
            if not self._workspace.holds(path):
                raise Refused("it changes a file outside the project")
            self.written.add(path)
