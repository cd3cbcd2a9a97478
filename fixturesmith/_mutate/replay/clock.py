"""Takes readings of the clock out of a replay's output, since they differ between any two runs."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path

_STOPWATCH = re.compile(rb"\b(time|perf_counter|monotonic|process_time)(_ns)?\(\) *-")
_DURATION = re.compile(r"(?<![\w.])(\d+\.\d+ ?(s|secs?|seconds)|\d+(\.\d+)? ?ms)\b")


class ClockFilter:
    """Durations are only taken out if the code times something. Otherwise they are its results."""

    def __init__(self, sources: Iterable[Path]) -> None:
        texts = (path.read_bytes() for path in sources if path.is_file())
        self._has_stopwatch = any(map(_STOPWATCH.search, texts))

    def without_readings(self, text: str) -> str:
        now = datetime.now(UTC)
        today = f"{now:%Y-%m-%d}|{now.astimezone():%Y-%m-%d}"
        text = re.sub(rf"({today})[T ]\d\d:[\d:.]+", "(now)", text)
        return _DURATION.sub("(elapsed)", text) if self._has_stopwatch else text
