"""Where the parts of a ledger are read: in processes on this machine, or on a Dask cluster."""

import os
import signal
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor, CancelledError, Executor
from contextlib import contextmanager, suppress
from multiprocessing import Pipe
from typing import Any

from fixturesmith._core.collector import collect_seldom
from fixturesmith._core.errors import Error
from fixturesmith._ledger.files.snapshot import Snapshot


@contextmanager
def local_pool(count: int) -> Iterator[tuple[Executor, int]]:
    """Workers for all but one of `count` jobs. However the block ends, no worker outlives it.

    Unlike those of `multiprocessing`, loky's workers don't import the caller's script again, so
    it needs no `__main__` guard.
    """
    from loky import ProcessPoolExecutor

    workers_end, our_end = Pipe(duplex=False)
    try:
        with workers_end, our_end:
            pool = ProcessPoolExecutor(count - 1, initializer=_start_worker, initargs=[workers_end])
            try:
                yield pool, count
            finally:
                pool.shutdown(kill_workers=True)
    except (BrokenExecutor, OSError):
        raise Error(
            "worker-failed",
            "a worker process was killed or could not start, perhaps for want of memory. "
            "Run again, or use --jobs 1.",
        ) from None


def _start_worker(parent: Any) -> None:  # pragma: no cover (it is killed before saving coverage)
    def exit_with_parent() -> None:
        # The pipe closes even if the parent is killed outright.
        with suppress(EOFError, OSError):
            parent.recv()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent
    collect_seldom()
    threading.Thread(target=exit_with_parent, daemon=True).start()


@contextmanager
def dask_pool(address: str, snapshots: Sequence[Snapshot]) -> Iterator[tuple[Executor, int]]:
    """Its workers have fixturesmith and see the same files. Dask reassigns a lost one's parts."""
    if any(snapshot.spooled for snapshot in snapshots):
        raise Error("usage", "--scheduler needs files that every worker can read, not a pipe.")
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise _failed(address, "needs Dask: pip install 'fixturesmith[dask]'") from None
    try:
        client = Client(address, set_as_default=False)
    except (OSError, ValueError):
        raise _failed(address, "does not answer. Check the address") from None
    with client:
        threads = sum(client.nthreads().values())
        if not threads:
            raise _failed(address, "has no workers")
        try:
            yield client.get_executor(pure=False), threads
        except (KilledWorker, CancelledError, OSError):
            raise _failed(address, "lost its workers or its connection. Run again") from None
        except Error as error:
            if error.code != "ledger-changed":
                raise
            hint = "Every worker must see the same file at the same path."
            raise Error(error.code, f"{error.message} {hint}") from None


def _failed(address: str, problem: str) -> Error:
    return Error("cluster-failed", f"--scheduler {address} {problem}.")
