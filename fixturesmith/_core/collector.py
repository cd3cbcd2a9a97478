"""Rows hold no cycles, and Python's search for them among so many new objects is slow."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_SELDOM = 100_000


def collect_seldom() -> None:
    """For a process of our own."""
    gc.set_threshold(_SELDOM)


def exempt_survivors() -> None:
    """In a process of our own, never search the objects that exist now."""
    if gc.get_threshold()[0] == _SELDOM:
        gc.freeze()


@contextmanager
def collector_paused() -> Iterator[None]:
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_collecting:
            gc.enable()
