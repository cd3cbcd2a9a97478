"""How slow a replay is. Counting its calls, unlike timing them, gives the same in every run."""

import itertools
import sys
from collections.abc import Callable

# A plain function of a few rows makes fewer calls and returns than this, with its replay.
_EVENTS_PER_TRY = 2_000
# Past this, a replay takes tens of milliseconds.
MAX_QUICK_COST = 64


def cost_of(work: Callable[[], object]) -> int:
    """How many tries the work counts for: a power of two."""
    events = itertools.count()
    sys.setprofile(lambda *_: next(events))
    try:
        work()
    finally:
        sys.setprofile(None)
    return 1 << (next(events) // _EVENTS_PER_TRY).bit_length()
