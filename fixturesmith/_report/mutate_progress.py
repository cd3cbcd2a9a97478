"""What `mutate` prints while it runs."""

import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack

from fixturesmith._mutants.mutant import Mutant
from fixturesmith._mutate import run
from fixturesmith._mutate.results import Verdict
from fixturesmith._report.mutate import LineReport, TextReport
from fixturesmith._report.terminal import progress, say, warn


class Printer:
    """The run's `Listener`: it prints the report's entries above a progress bar."""

    def __init__(
        self, report: TextReport | LineReport | None, total: int, suggest: Callable[[], list[str]]
    ) -> None:
        """`suggest` gives the test files to name if the first run is long."""
        self._report, self._total, self._suggest = report, total, suggest
        self._done = 0
        self._started = time.monotonic()
        self._next_news: float = run.PATIENCE_SECONDS
        self._bar = ExitStack()
        self._label = ""

    def first_run(self, done: int, total: int) -> None:
        elapsed = time.monotonic() - self._started
        if elapsed >= self._next_news and not 0 < total == done:
            stage = f"{done:,} of {total:,} done" if total else "none done"
            news = f"The tests first run unchanged: {stage} after {elapsed:.0f} s."
            if files := self._suggest():
                news += f" To be quicker, name some, as in: -- {' '.join(files)}"
            self.close()
            warn(news)
            self._next_news, self._suggest = elapsed + run.LATER_PATIENCE_SECONDS, list
        self._show("Running the tests unchanged", done / (total or 1))

    def survived(self, mutant: Mutant) -> None:
        self._say(self._report.survivor(mutant) if self._report else ())

    def decided(self, verdicts: Sequence[Verdict]) -> None:
        self._done += len(verdicts)
        self._say(self._report.entries(verdicts) if self._report else ())

    def _say(self, entry: Iterable[str]) -> None:
        if lines := list(entry):
            self.close()
            say(lines)
        self._show("Running mutants", self._done / self._total)

    def _show(self, label: str, share: float) -> None:
        if label != self._label:
            self.close()
            self._label, self._advance = label, self._bar.enter_context(progress(label))
        self._advance(share)

    def close(self) -> None:
        """Take the bar away."""
        self._bar.close()
        self._label = ""
