"""Worker processes on this machine.

Each is a freshly spawned interpreter on every platform. `multiprocessing` is not used, because its
spawned workers import the caller's script again, and so would rerun one with no `__main__` guard.
"""

import os
import pickle
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from queue import SimpleQueue
from typing import IO, Any, NoReturn

from fixturesmith._core.collector import collect_seldom
from fixturesmith._core.errors import Error

# A worker finds its imports where its parent does. Ctrl-C is for the parent, which ends it.
_PROGRAM = (
    "import signal, sys; signal.signal(signal.SIGINT, signal.SIG_IGN); sys.path[:] = sys.argv[1:];"
    f"from {__name__} import serve; serve()"
)


@contextmanager
def workers(count: int) -> Iterator[tuple[Executor, int]]:
    """However the block ends, no worker outlives it."""
    pool = _Workers(count)
    try:
        for _ in range(count):
            pool.start_one()
        yield pool, count
    finally:
        pool.stop()


class _Workers(Executor):
    def __init__(self, count: int) -> None:
        # Each thread hands one call to an idle process and waits for the answer.
        self._threads = ThreadPoolExecutor(count)
        self._processes: list[subprocess.Popen[bytes]] = []
        self._idle: SimpleQueue[subprocess.Popen[bytes]] = SimpleQueue()

    def start_one(self) -> None:
        command = [sys.executable, "-P", "-c", _PROGRAM, *map(str, sys.path)]
        try:
            process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
            )
        except OSError as error:
            raise _failed(f"could not start: {error.strerror}") from None
        self._processes.append(process)
        self._idle.put(process)

    def submit(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        return self._threads.submit(self._call, pickle.dumps((function, args, kwargs)))

    def _call(self, request: bytes) -> Any:
        process = self._idle.get()
        try:
            assert process.stdin
            assert process.stdout
            _send(process.stdin, request)
            answer = _receive(process.stdout)
        except (OSError, EOFError):
            raise _failed("was killed, perhaps for want of memory") from None
        finally:
            self._idle.put(process)
        result, error = pickle.loads(answer)
        if error:
            raise error
        return result

    def stop(self) -> None:
        for process in self._processes:
            process.kill()
        self._threads.shutdown(cancel_futures=True)
        for process in self._processes:
            # Closes the pipes, which may hold what a dead worker never read, and waits.
            with suppress(OSError), process:
                pass


def _failed(how: str) -> Error:
    return Error("worker-failed", f"a worker process {how}. Run again, or use --jobs 1.")


def _send(pipe: IO[bytes], message: bytes) -> None:
    pickle.dump(message, pipe)
    pipe.flush()


def _receive(pipe: IO[bytes]) -> bytes:
    try:
        message: bytes = pickle.load(pipe)
    except pickle.UnpicklingError:
        raise EOFError from None
    return message


def serve() -> NoReturn:  # pragma: no cover (a worker is killed before it can save coverage)
    """Answer calls from standard input until the parent goes."""
    collect_seldom()
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    requests: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=[requests], daemon=True).start()
    try:
        while True:
            _send(answers, _answer(requests.get()))
    finally:
        os._exit(1)


def _listen(requests: SimpleQueue[bytes]) -> NoReturn:  # pragma: no cover
    # The pipe closes even if the parent is killed outright, and this ends the worker mid-call.
    try:
        while True:
            requests.put(_receive(sys.stdin.buffer))
    finally:
        os._exit(0)


def _answer(request: bytes) -> bytes:  # pragma: no cover
    try:
        function, args, kwargs = pickle.loads(request)
        return pickle.dumps((function(*args, **kwargs), None))
    except Exception as error:
        if not isinstance(error, Error):
            error.add_note("In a worker:\n" + "".join(traceback.format_tb(error.__traceback__)))
        return pickle.dumps((None, error))
