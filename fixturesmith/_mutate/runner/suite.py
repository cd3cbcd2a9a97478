"""The user's tests: proving that their verdict can be trusted, and getting it for a mutant."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate
from math import inf

from fixturesmith._core.errors import Error
from fixturesmith._core.words import listed
from fixturesmith._mutants.mutant import Mutant
from fixturesmith._mutants.source import PythonFile
from fixturesmith._mutate.messages import Recording, TestJob, TestReport
from fixturesmith._mutate.record.markers import with_markers
from fixturesmith._mutate.runner.workers import JobResult, Workers

Tests = frozenset[str]
NONE: Tests = frozenset()
_CONTROL = b'raise RuntimeError("this is the control mutant")\n'
_NO_TESTS_COLLECTED = 5
# Tests that take longer than this for one mutant are run in stages.
LONG_SECONDS = 6
_MIN_STAGE_SECONDS = 2
_FIRST_STAGE_SHARE = 0.1
# A stage is worth a start of pytest only if it takes this many times as long.
_STARTUPS_PER_STAGE = 2
# Another order needs a run to vouch for it, which is not worth it among a few tests.
_MIN_TESTS_TO_REORDER = 10


class Suite:
    """The user's tests, known to be green."""

    def __init__(
        self,
        workers: Workers,
        mutants: Sequence[Mutant],
        arguments: Sequence[str],
        limit: float | None,
        *,
        skip_failing: bool,
    ) -> None:
        """Run the tests unchanged, and raise unless they are green."""
        self._workers = workers
        self._sources = list(dict.fromkeys(mutant.source for mutant in mutants))
        self._originals = {each.name: each.text.encode(each.encoding) for each in self._sources}
        # Whether the unchanged tests pass without some, and with some others first.
        self._is_green: dict[tuple[Tests, Tests], bool] = {}
        # The tests that have killed a mutant.
        self._killers: Tests = NONE
        # With `skip_failing`, the tests and the files that are left out.
        self.failing: list[str] = []
        self._as_given = TestJob(tuple(arguments), stop_early=True)
        # Rewriting asserts is slow, and only serves messages that are not shown.
        self._job = TestJob(("--assert=plain", *arguments), stop_early=True)
        first = self._first_run(self._marked(mutants), limit or inf, skip_failing)
        self.tests: list[str] = first.answer.passed
        # How long each test, and the start of pytest, took when last run. Recording slows both.
        self._seconds: dict[str, float] = first.answer.seconds
        self._startup = 0.0
        self.recording: Recording | None = first.answer.recording
        self.limit = limit or 10 + 5 * first.seconds
        self._job = replace(self._job, preload=first.answer.libraries)

    def _marked(self, mutants: Sequence[Mutant]) -> dict[str, bytes]:
        files = {}
        for index, source in enumerate(self._sources):
            around = {source.function_at(each.start) for each in mutants if each.source is source}
            prefix = self._workers.markers / str(index)
            files[source.name] = with_markers(source, filter(None, around), prefix)
        return files

    def _first_run(self, marked: Mapping[str, bytes], limit: float, skip: bool) -> JobResult:
        """The most telling run that is green. A rare test notices that its code is rewritten."""
        recording_job = replace(self._job, record=self._originals)
        if skip:
            arguments = (*self._job.arguments, "--maxfail=0", "--continue-on-collection-errors")
            recording_job = replace(recording_job, arguments=arguments, stop_early=False)
        result = self._workers.run(recording_job, limit, marked)
        if skip and result.answer:
            self._leave_out_failing(result.answer)
        if is_green(result):
            return result
        plain = result if result.timed_out else self._workers.run(self._as_given, limit)
        _require_green(plain, "before any change")
        result = self._workers.run(recording_job, limit)
        if not is_green(result):
            self._job = self._as_given
            return plain
        result.answer.recording.untraced.update(result.answer.recording.unwatched)
        return result

    def _leave_out_failing(self, report: TestReport) -> None:
        """Make the report, and every later run, as if the tests that failed were not there."""
        failing = frozenset(report.failed)
        passed = [test for test in report.passed if test not in failing]
        if not (failing and passed and report.recording):
            return
        self.failing = list(report.failed)
        self._job = replace(self._job, deselect=failing, ignore=failing)
        self._as_given = replace(self._as_given, deselect=failing, ignore=failing)
        report.code, report.passed, report.failed = 0, passed, {}
        report.recording.leave_out(failing)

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
        """Run, without the file, the tests that are likeliest to need it."""
        ran = self.recording.lines if self.recording else {}
        users = [test for test in self.tests if any(f == source.name for f, _ in ran.get(test, ()))]
        files = {source.name: _CONTROL}
        quickest = sorted(users, key=self._seconds.__getitem__)[:1]
        if quickest and not is_green(result := self.judge_together(files, quickest)):
            return result
        return self.run(files)

    def seconds_for(self, tests: Iterable[str]) -> float:
        return sum(self._seconds[test] for test in tests)

    def run(
        self, files: Mapping[str, bytes], skipping: Tests = NONE, first: Tests = NONE
    ) -> JobResult:
        needed = {_file_of(test) for test in self.tests if test not in skipping}
        ignore = self._job.ignore | (set(map(_file_of, skipping)) - needed)
        job = replace(self._job, deselect=self._job.deselect | skipping, ignore=ignore, first=first)
        result = self._workers.run(job, self.limit, files)
        if is_green(result):
            self._seconds.update(result.answer.seconds)
            self._startup = result.seconds - sum(result.answer.seconds.values())
        return result

    def record(self, files: Mapping[str, bytes]) -> Recording | None:
        job = replace(self._job, record={**self._originals, **files}, stop_early=False)
        result = self._workers.run(job, self.limit, files)
        return result.answer.recording if result.answer else None

    def judge(self, files: Mapping[str, bytes], tests: Sequence[str], likely: Tests) -> JobResult:
        """Run a mutant with the tests that reach it, those that are `likely` to kill it first.

        Of slow tests, the likeliest and quickest are tried alone, since they kill most mutants.
        All workers then share the rest, so that one survivor is known before the next is begun.
        """
        total = self.seconds_for(tests)
        shortest = max(_MIN_STAGE_SECONDS, _STARTUPS_PER_STAGE * self._startup)
        if total < max(LONG_SECONDS, 3 * shortest):
            return self.judge_together(files, tests, likely)

        def rank(test: str) -> tuple[bool, bool, float]:
            return test not in self._killers, test not in likely, self._seconds[test]

        ranked = sorted(tests, key=rank)
        budget = max(_MIN_STAGE_SECONDS, _FIRST_STAGE_SHARE * total)
        ends = accumulate(self._seconds[test] for test in ranked)
        quick = ranked[: max(1, sum(end <= budget for end in ends))]
        result = self.judge_together(files, quick, self._killers | likely)
        if is_green(result):
            rest = [test for test in tests if test not in quick]
            results = self._workers.map(
                partial(self.judge_together, files), self._shares(rest, shortest)
            )
            result = next((each for each in results if not is_green(each)), result)
        if result.answer:
            self._killers = self._killers.union(result.answer.failed)
        return result

    def _shares(self, tests: Sequence[str], shortest: float) -> list[list[str]]:
        """Stretches of the tests that take equally long, one or two for each worker."""
        total, workers = self.seconds_for(tests), self._workers.count
        # With two, a kill ends the work sooner, and other jobs wait less.
        count = 2 * workers if total > 4 * workers * shortest else workers
        count = max(1, min(count, int(total / shortest))) if workers > 1 else 1
        shares: list[list[str]] = []
        elapsed = 0.0
        for test in tests:
            if len(shares) < count and elapsed >= total * len(shares) / count:
                shares.append([])
            shares[-1].append(test)
            elapsed += self._seconds[test]
        return shares

    def judge_together(
        self, files: Mapping[str, bytes], tests: Sequence[str], first: Tests = NONE
    ) -> JobResult:
        """Run a mutant with just these tests, unless they rely on the others."""
        everything = frozenset(self.tests)
        skipping = everything.difference(tests)
        first = first - skipping if len(tests) >= _MIN_TESTS_TO_REORDER else NONE
        result = self.run(files, skipping, first)
        # A run with a deadline may never get to the closing run, which vouches for all the tests.
        is_vouched_for = not (skipping or first) and self._workers.deadline == inf
        if is_green(result) or is_vouched_for:
            return result
        report: TestReport | None = result.answer
        if report and report.failed and report.failed.keys() <= everything:
            # The tests after the one that failed have no bearing on it.
            skipping = everything - {*report.passed, *report.failed}
        selection = skipping, first - skipping
        if selection not in self._is_green:
            self._is_green[selection] = is_green(self.run({}, *selection))
        if self._is_green[selection]:
            return result
        if self._workers.deadline < inf and not self._is_green.get((NONE, NONE)):
            self.confirm_green()
        return self.run(files)

    def confirm_green(self) -> None:
        """Raise if the tests have gone red by themselves, as one that passes only once does."""
        _require_green(self._workers.run(self._as_given, self.limit), "when run again at the end")
        self._is_green[NONE, NONE] = True


def _file_of(test: str) -> str:
    return test.partition("::")[0]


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
        problem = (
            f"{name} fails {when}, in a copy of the project: {error}. A red test kills nothing"
        )
        advice = "mend it, name other tests after `--`, or pass --skip-failing"
        raise Error("tests-red", f"can't judge: {problem}: {advice}.")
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
