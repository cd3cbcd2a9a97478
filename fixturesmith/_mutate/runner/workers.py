"""Workers: each has its own copy of the project, and a process that runs jobs in it."""

import os
import pickle
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from math import inf
from pathlib import Path
from queue import LifoQueue
from typing import Any, TypeVar

from fixturesmith._core.errors import Error
from fixturesmith._mutants.source import PythonFile
from fixturesmith._mutate.messages import ReplayJob, TestJob
from fixturesmith._mutate.runner.copy import Copy
from fixturesmith._mutate.runner.environment import environment_for, moved_text
from fixturesmith._mutate.workspace import PROGRESS, Workspace, remove_tree

T = TypeVar("T")
R = TypeVar("R")
# Windows takes a moment to close the files of a process that has ended.
_PAUSES = (0, 0.05, 0.5)


class OutOfTime(Exception):
    """The time for the whole run has passed."""


@dataclass(frozen=True)
class JobResult:
    """How a job ended."""

    # A TestReport or a Replayed, or None if the process ended without an answer.
    answer: Any
    timed_out: bool
    output: str
    seconds: float


class _Worker:
    """One copy of the project, and the server process that runs jobs in it."""

    def __init__(self, root: Path, folder: Path, sources: Sequence[PythonFile]) -> None:
        self._workspace = Workspace(folder, root.name or "project")
        self._root = root
        self._copy = Copy(root, self._workspace.project, folder.parent)
        self.locked = self._copy.locked
        self._workspace.temporary.mkdir()
        # Forking saves each job the start of Python and pytest, but is only safe on Linux.
        forks = sys.platform == "linux" and not os.environ.get("FIXTURESMITH_NO_FORK")
        mode = "fork" if forks else "spawn"
        with (folder / "server.txt").open("wb") as errors:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "fixturesmith._mutate.runner.server", mode, folder],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
                bufsize=0,
                cwd=folder.parent.parent,
                env=environment_for(root, self._copy, self._workspace, sources),
                start_new_session=True,
            )

    def run(self, job: TestJob | ReplayJob, files: Mapping[str, bytes], limit: float) -> JobResult:
        assert self._process.stdin
        assert self._process.stdout
        if isinstance(job, TestJob):
            arguments = (moved_text(each, self._root, self._copy) for each in job.arguments)
            job = replace(job, arguments=tuple(arguments))
        for name, content in files.items():
            self._copy.write(name, content)
        workspace = self._workspace
        workspace.job.write_bytes(pickle.dumps((self._copy.moved(Path.cwd().resolve()), job)))
        workspace.answer.unlink(missing_ok=True)
        started = time.monotonic()
        with suppress(OSError):  # if it has ended, the empty reply says so
            self._process.stdin.write(f"{limit} {' '.join(job.preload)}\n".encode())
        reply = self._process.stdout.readline().strip()
        seconds = time.monotonic() - started
        if not reply:
            said = (workspace.path / "server.txt").read_text("utf-8", "replace").strip()
            cause = said.rpartition("\n")[2] or "it was ended from outside"
            raise Error("no-runner", f"can't judge: the process that runs pytest failed: {cause}")
        answered = reply == b"0" and workspace.answer.exists()
        answer = pickle.loads(workspace.answer.read_bytes()) if answered else None
        output = workspace.output.read_text("utf-8", "replace").replace(
            f"{workspace.project}{os.sep}", ""
        )
        return JobResult(answer, reply == b"timeout", output, seconds)

    def clean_up(self) -> bool:
        """Whether the copy could be put back. On Windows, a file that is still open can't be."""
        for pause in _PAUSES:
            time.sleep(pause)
            with suppress(OSError):
                self._copy.restore()
                remove_tree(self._workspace.temporary)
                self._workspace.temporary.mkdir()
                return True
        return False

    def stop(self) -> None:
        assert self._process.stdin
        self._process.stdin.close()
        self._process.wait()

    def close(self) -> None:
        assert self._process.stdout
        self._process.stdout.close()


class Workers:
    """Runs jobs from any thread, making copies only as they are needed."""

    def __init__(
        self, root: Path, scratch: Path, sources: Sequence[PythonFile], count: int
    ) -> None:
        self._root, self._scratch, self._sources = root, scratch, sources
        self.count = count
        # A task waits for its parts, and either for its jobs, so each has a queue of its own.
        self._tasks, self._parts, self._jobs = (ThreadPoolExecutor(count) for _ in range(3))
        self._all: list[_Worker] = []
        self._idle: LifoQueue[_Worker | None] = LifoQueue()
        self._starting = threading.Lock()
        self._closed = False
        # When jobs stop, by `time.monotonic`.
        self.deadline = inf
        self.markers = scratch / "markers"
        self.markers.mkdir()
        for _ in range(count):
            self._idle.put(None)

    def run(
        self, job: TestJob | ReplayJob, limit: float, files: Mapping[str, bytes] | None = None
    ) -> JobResult:
        """Run a job for at most `limit` seconds, with these files in place of the project's."""
        return self._jobs.submit(self._run, job, limit, files or {}).result()

    def _run(self, job: TestJob | ReplayJob, limit: float, files: Mapping[str, bytes]) -> JobResult:
        worker = self._idle.get()
        try:
            self.require_time()
            worker = worker or self._start()
            left = self.deadline - time.monotonic()
            result = worker.run(job, files, min(limit, left))
            if result.timed_out and left < limit:
                raise OutOfTime
            if not worker.clean_up():
                worker = None
            return result
        finally:
            self._idle.put(worker)

    def require_time(self) -> None:
        if time.monotonic() >= self.deadline:
            raise OutOfTime

    def tests_done(self) -> tuple[int, int]:
        """How many tests the recorded run has finished, and of how many."""
        with suppress(OSError, ValueError):
            done, total = (self._scratch / PROGRESS).read_bytes().split()
            return int(done), int(total)
        return 0, 0

    def _start(self) -> _Worker:
        with self._starting:
            if self._closed:
                raise KeyboardInterrupt
            folder = self._scratch / str(len(self._all))
            self._all.append(_Worker(self._root, folder, self._sources))
            return self._all[-1]

    @property
    def locked(self) -> list[str]:
        """The project's files that could not be copied."""
        names: set[str] = set()
        for worker in self._all:
            names.update(name.as_posix() for name in worker.locked)
        return sorted(names)

    def submit(self, task: Callable[..., R], *arguments: Any) -> Future[R]:
        return self._tasks.submit(task, *arguments)

    def map(self, work: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
        """Do the parts of one task side by side, after those of the tasks that asked before."""
        return self._parts.map(work, items)

    def close(self) -> None:
        self.deadline = -inf
        queues = self._jobs, self._parts, self._tasks
        for threads in queues:
            threads.shutdown(wait=False, cancel_futures=True)
        with self._starting:
            self._closed = True
        for worker in self._all:
            worker.stop()
        for threads in queues:
            threads.shutdown()
        for worker in self._all:
            worker.close()


@contextmanager
def open_workers(root: Path, sources: Sequence[PythonFile], count: int) -> Iterator[Workers]:
    scratch = Path(tempfile.mkdtemp(prefix="mutate-")).resolve()
    workers = Workers(root, scratch, sources, count)
    try:
        yield workers
    finally:
        workers.close()
        remove_tree(scratch)
