"""Reading on a Dask cluster, whose workers have fixturesmith and see the same files."""

from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager

from fixturesmith._core.errors import Error
from fixturesmith._ledger.files.snapshot import Snapshot


@contextmanager
def cluster(address: str, snapshots: Sequence[Snapshot]) -> Iterator[tuple[Executor, int]]:
    """Dask itself gives the parts of a lost worker to the others."""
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
