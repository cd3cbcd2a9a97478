"""The process that owns one copy of the project and runs each job there in a fresh process.

For each job it reads a line with a time limit and the modules worth importing once for all, and
answers with the exit code. When its input closes, as it does if the command is killed, it stops
the job and deletes the copy.
"""

import atexit
import gc
import importlib
import os
import pickle
import select
import signal
import subprocess
import sys
import time
import traceback
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from fixturesmith._mutate.messages import TestJob
from fixturesmith._mutate.runner import plugin
from fixturesmith._mutate.runner.windows import end_children_with_this_process
from fixturesmith._mutate.workspace import Workspace, remove_tree

_POLL_SECONDS = 0.005


def serve(workspace: Workspace, *, fork: bool) -> None:
    if fork:
        plugin.preload()
        gc.freeze()
    with suppress(BrokenPipeError, EOFError):
        while request := sys.stdin.readline():
            limit, *modules = request.split()
            if fork:
                for name in modules:
                    importlib.import_module(name)
            job = _Forked(workspace) if fork else _Spawned(workspace)
            try:
                code = _wait(job, float(limit))
            finally:
                job.kill()
            os.write(sys.stdout.fileno(), f"{'timeout' if code is None else code}\n".encode())
    # Standard error is a file in the folder, and Windows does not delete an open file.
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    remove_tree(workspace.path)
    remove_tree(workspace.markers)
    with suppress(OSError):
        workspace.progress.unlink()
    with suppress(OSError):  # the last one out removes the folder of the whole run
        workspace.path.parent.rmdir()


class _Spawned:
    """A job in a new Python."""

    def __init__(self, workspace: Workspace) -> None:
        with workspace.output.open("wb") as output:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", __spec__.name, "job", workspace.path],
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )

    def poll(self) -> int | None:
        return self._process.poll()

    def kill(self) -> None:
        if sys.platform == "win32":  # pragma: no cover
            self._process.kill()  # its job object takes its children along
        else:
            _kill_group(self._process.pid)
        self._process.wait()


class _Forked:
    """The same, but it need not start Python and import pytest again."""

    def __init__(self, workspace: Workspace) -> None:
        self._pid = os.fork()
        if self._pid == 0:
            os.setsid()
            os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
            output = os.open(workspace.output, os.O_WRONLY | os.O_CREAT | os.O_TRUNC)
            os.dup2(output, 1)
            os.dup2(output, 2)
            _do_job(workspace)

    def poll(self) -> int | None:
        pid, status = os.waitpid(self._pid, os.WNOHANG)
        return os.waitstatus_to_exitcode(status) if pid else None

    def kill(self) -> None:
        _kill_group(self._pid)
        with suppress(ChildProcessError):
            if self.poll() is None:  # it may not have had a group of its own yet
                os.kill(self._pid, signal.SIGKILL)
                os.waitpid(self._pid, 0)


def _kill_group(pid: int) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(pid, signal.SIGKILL)


def _wait(job: _Spawned | _Forked, limit: float) -> int | None:
    deadline = time.monotonic() + limit
    while (code := job.poll()) is None and time.monotonic() < deadline:
        if _input_closes_within(_POLL_SECONDS):
            raise EOFError
    return code


def _input_closes_within(seconds: float) -> bool:
    if sys.platform == "win32":  # pragma: no cover
        import _winapi
        import msvcrt

        time.sleep(seconds)
        _winapi.PeekNamedPipe(msvcrt.get_osfhandle(0))  # raises BrokenPipeError once it is closed
        return False
    return bool(select.select([0], [], [], seconds)[0])


def _do_job(workspace: Workspace) -> NoReturn:
    code = 1
    try:
        end_children_with_this_process()
        folder, job = pickle.loads(workspace.job.read_bytes())
        os.chdir(folder)
        importlib.invalidate_caches()
        if isinstance(job, TestJob):
            answer: object = plugin.run_tests(job, workspace)
        else:
            from fixturesmith._mutate.replay.run import replay

            answer = replay(job, workspace)
        workspace.answer.write_bytes(pickle.dumps(answer))
        code = 0
    except BaseException:
        traceback.print_exc()
    finally:
        # Leave without waiting for stray threads, and without returning into the server's loop.
        atexit._run_exitfuncs()
        with suppress(Exception):
            sys.stdout.flush()
            sys.stderr.flush()
        os._exit(code)


if __name__ == "__main__":
    _mode, _workspace = sys.argv[1], Workspace(Path(sys.argv[2]))
    if _mode == "job":
        _do_job(_workspace)
    serve(_workspace, fork=_mode == "fork")
