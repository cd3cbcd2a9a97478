"""The user's tests: proving that their verdict can be trusted, and getting it for a mutant."""

import threading
from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import inf

from fixturesmith._core.errors import Error
from fixturesmith._core.words import listed
from fixturesmith._mutants.source import PythonFile
from fixturesmith._mutate.messages import Recording, TestJob, TestReport
from fixturesmith._mutate.runner.workers import JobResult, Workers

_CONTROL = b'raise RuntimeError("this is the control mutant")\n'
_NO_TESTS_COLLECTED = 5


class Suite:
    def __init__(
        self,
        workers: Workers,
        sources: Sequence[PythonFile],
        arguments: Sequence[str],
        limit: float | None,
    ) -> None:
        """Run the tests unchanged, and raise unless they are green."""
        self._workers, self._sources = workers, sources
        self._green_without: dict[frozenset[str], bool] = {frozenset(): True}
        self._checking = threading.Lock()
        self._as_given = TestJob(tuple(arguments))
        # Rewriting asserts is slow, and only serves messages that are not shown.
        plain = TestJob(("--assert=plain", *arguments))
        first = workers.run(replace(plain, record=self._names), limit or inf)
        if not is_green(first):
            # Recording rewrites the code in memory, which a rare test notices.
            plain = self._as_given
            first = first if first.timed_out else workers.run(plain, limit or inf)
            _require_green(first, "before any change")
        self.tests: list[str] = first.answer.passed
        self.recording: Recording | None = first.answer.recording
        self.limit = limit or 10 + 5 * first.seconds
        self._job = replace(plain, preload=first.answer.libraries)

    @property
    def _names(self) -> tuple[str, ...]:
        return tuple(source.name for source in self._sources)

    def unused_files(self, *, quick: bool) -> set[str]:
        """The mutated files that no test loads. Raises if the tests may load another copy."""
        loaded = self.recording.modules if self.recording else {}
        if quick:
            unused = [source for source in self._sources if source.name not in loaded]
        else:
            controls = self._workers.map(self._control, self._sources)
            unused = [s for s, end in zip(self._sources, controls, strict=True) if is_green(end)]
        namesakes = self.recording.namesakes if self.recording else []
        hidden = not self.recording or self.recording.unwatched
        if quick and hidden and not namesakes:
            return set()
        if namesakes or (unused and (hidden or len(unused) == len(self._sources))):
            raise _not_loaded(unused or self._sources, namesakes)
        return {source.name for source in unused}

    def _control(self, source: PythonFile) -> JobResult:
        return self.run({source.name: _CONTROL})

    def run(self, files: Mapping[str, bytes], skipping: frozenset[str] = frozenset()) -> JobResult:
        job = replace(self._job, deselect=skipping, stop_early=True)
        return self._workers.run(job, self.limit, files)

    def record(self, files: Mapping[str, bytes]) -> Recording | None:
        result = self._workers.run(replace(self._job, record=self._names), self.limit, files)
        return result.answer.recording if result.answer else None

    def judge(self, files: Mapping[str, bytes], skipping: frozenset[str]) -> JobResult:
        """Run a mutant without the tests that don't reach it, unless the others rely on those."""
        result = self.run(files, skipping)
        if is_green(result):
            return result
        with self._checking:
            if skipping not in self._green_without:
                self._green_without[skipping] = is_green(self.run({}, skipping))
        return result if self._green_without[skipping] else self.run(files)

    def confirm_green(self) -> None:
        _require_green(self._workers.run(self._as_given, self.limit), "when run again at the end")


def is_green(result: JobResult) -> bool:
    report: TestReport | None = result.answer
    return bool(report and report.code == 0 and report.passed and not report.failed)


def _require_green(result: JobResult, when: str) -> None:
    if is_green(result):
        return
    report: TestReport | None = result.answer
    said = " ".join(result.output.strip().splitlines()[-4:]).strip()
    if result.timed_out:
        raise Error("tests-hang", f"can't judge: the tests time out {when}. See --timeout.")
    if report and report.failed:
        name, error = next(iter(report.failed.items()))
        others = f" So do {listed([*report.failed][1:], 3)}." if len(report.failed) > 1 else ""
        problem = f"{name} fails {when}, in a copy of the project: {error}.{others}"
        raise Error("tests-red", f"can't judge: {problem} A red test kills nothing.")
    if report and report.code in (0, _NO_TESTS_COLLECTED):
        problem = f"no test ran {when}: none was found, or all were skipped."
        raise Error("no-tests", f"can't judge: {problem} Name the tests after `--`.")
    how = f"exits with {report.code}" if report else "ends without a result"
    raise Error("tests-red", f"can't judge: pytest {how} {when}: {said}")


def _not_loaded(sources: Sequence[PythonFile], namesakes: Sequence[str]) -> Error:
    files = listed(source.shown for source in sources)
    if namesakes:
        cause = f"They import {listed(namesakes)}. Install the project with `pip install -e .`, and"
        cause += " keep its absolute path out of sys.path."
    else:
        cause = "They load another copy of it, or none. Name the tests that use it after `--`."
    return Error("not-loaded", f"can't judge: no test loads the mutated copy of {files}. {cause}")
