"""One pass over batches of rows, with the compiled walk if there is one."""

import os
import zlib
from collections.abc import Iterable
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from fixturesmith._core.collector import collector_paused

if TYPE_CHECKING:
    from fixturesmith._infer.plan import Plan
    from fixturesmith._infer.summary import Summary
    from fixturesmith._infer.walk.rows import Walk
    from fixturesmith._ledger.records import Batch

PURE_VARIABLE = "FIXTURESMITH_PURE_PYTHON"


@cache
def _compiled_walk() -> "type[Walk] | None":
    # The name holds a checksum of the source, so a build that an edit has outdated is not found.
    files = sorted(Path(__file__).with_name("walk").glob("*.py"))
    source = b"".join(map(Path.read_bytes, files)).replace(b"\r\n", b"\n")
    try:
        module = import_module(f"fixturesmith._infer.walk_{zlib.crc32(source):08x}.rows")
    except ImportError:
        return None
    walk: type[Walk] = module.Walk
    return walk


def is_compiled() -> bool:
    return not os.environ.get(PURE_VARIABLE) and _compiled_walk() is not None


@collector_paused()
def summarise(plan: "Plan", batches: "Iterable[Batch]") -> "Summary":
    from fixturesmith._infer.recorder import Recorder
    from fixturesmith._infer.summary import Summary
    from fixturesmith._infer.walk.rows import Walk

    summary = Summary(plan)
    compiled = _compiled_walk() if is_compiled() else None
    walk = (compiled or Walk)(Recorder(summary), may_scan=is_compiled())
    try:
        for batch in batches:
            walk.add(batch)
        walk.finish()
    finally:
        # Siblings may point to each other, and nothing collects cycles between passes.
        for counter in walk.counters:
            counter.next_keys.clear()
    summary.forget_spare_records()
    return summary
