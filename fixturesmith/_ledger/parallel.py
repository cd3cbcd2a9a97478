"""Runs one function over the parts of a ledger: here, on every core, or on a cluster."""

import math
import os
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import AbstractContextManager
from functools import partial
from itertools import chain, islice
from typing import TYPE_CHECKING, TypeVar

from fixturesmith._core.settings import Settings
from fixturesmith._ledger.files.snapshot import OnBytes
from fixturesmith._ledger.layout import ByteRange, CutInsideRecord
from fixturesmith._ledger.ledger import FileLedger, Ledger
from fixturesmith._ledger.log import ReadLog
from fixturesmith._ledger.records import Batch
from fixturesmith._ledger.splitting import Part, can_cut, split, weight

if TYPE_CHECKING:
    from concurrent.futures import Executor

T = TypeVar("T")
Work = Callable[[Iterator[Batch]], T]
# An executor, and how many parts it can read at once.
Pool = AbstractContextManager[tuple["Executor", int]]
# A part, and the call that gives its result.
_Started = tuple[Part, Callable[[], tuple[T, ReadLog]]]

# A smaller part would not repay starting a process and merging its result.
_MIN_PART = 16 << 20
_MAX_PART = 192 << 20


def map_parts(
    ledger: Ledger,
    work: Work[T],
    settings: Settings,
    on_progress: Callable[[float], None] | None = None,
    *,
    part_size: int | None = None,
) -> Generator[T, None, None]:
    """The result of `work` for each part of the ledger, in order. There is at least one.

    Rows, lines, skips and errors are the same however the ledger is split. `on_progress` is told
    the share done. `work` and its result must be picklable.
    """
    if not isinstance(ledger, FileLedger):
        yield work(ledger.batches())
        return
    rest = [ByteRange(layout) for layout in ledger.layouts]
    total, done = sum(piece.size for piece in rest), 0

    def on_bytes(count: int) -> None:
        nonlocal done
        done += count
        if on_progress:
            on_progress(done / max(total, 1))

    log = ReadLog()
    if pool := _pool(ledger, settings, part_size):
        with pool as (executor, jobs):
            parts = split(ledger.layouts, part_size or _part_size(sum(map(weight, rest)), jobs))
            started = _start(executor, parts, work, None if settings.scheduler else jobs)
            rest = yield from _results(started, jobs, log, on_bytes, rest)
    if rest:
        result, rest_log = read_part(rest, work, on_bytes)
        log.extend(rest_log)
        ledger.log = log
        yield result
    ledger.log = log


def read_part(part: Part, work: Work[T], on_bytes: OnBytes = None) -> tuple[T, ReadLog]:
    log = ReadLog()
    batches = chain.from_iterable(piece.batches(log, on_bytes) for piece in part)
    result = work(batches)
    # Even if `work` stopped early, the log and the check on the part's end need every line.
    deque(batches, maxlen=0)
    return result, log


def _start(
    executor: "Executor", parts: Iterable[Part], work: Work[T], own_turn: int | None
) -> Iterator[_Started[T]]:
    """Submit each part, but for one in every `own_turn`, which this process reads when asked."""
    for number, part in enumerate(parts):
        if own_turn and number % own_turn == 0:
            yield part, partial(read_part, part, work)
        else:
            yield part, executor.submit(read_part, part, work).result


def _results(
    started: Iterator[_Started[T]],
    jobs: int,
    log: ReadLog,
    on_bytes: Callable[[int], None],
    files: Part,
) -> Generator[T, None, Part]:
    """Yields results, and returns whatever is left because it could not be split."""
    # One part waits for each worker, so that none idles and few results are held at once.
    pending = deque(islice(started, 2 * jobs))
    while pending:
        part, finish = pending.popleft()
        try:
            result, part_log = finish()
        except CutInsideRecord:
            # The parts before ended between records, so this one starts at a record.
            later = files[files.index(ByteRange(part[0].layout)) + 1 :]
            return [part[0]._replace(stop=None), *later]
        pending.extend(islice(started, 1))
        log.extend(part_log)
        on_bytes(sum(piece.size for piece in part))
        yield result
    return []


def _pool(ledger: FileLedger, settings: Settings, part_size: int | None) -> Pool | None:
    if settings.scheduler:
        from fixturesmith._ledger.pools import dask_pool

        return dask_pool(settings.scheduler, [file.snapshot for file in ledger.files])
    total = sum(weight(ByteRange(layout)) for layout in ledger.layouts)
    jobs = min(settings.jobs or _cores(), total // (part_size or _MIN_PART))
    one_piece = len(ledger.layouts) == 1 and not can_cut(ledger.layouts[0])
    if jobs < 2 or one_piece or not sys.executable or getattr(sys, "frozen", False):
        return None
    from fixturesmith._ledger.pools import local_pool

    return local_pool(jobs)


def _part_size(total: int, jobs: int) -> int:
    """The largest size that gives every worker the same number of parts."""
    rounds = math.ceil(total / (jobs * _MAX_PART))
    return max(total // max(rounds * jobs, 1), _MIN_PART)


def _cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1
