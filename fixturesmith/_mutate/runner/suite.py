"""The user's tests: proving that their verdict can be trusted, and getting it for a mutant."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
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


class Suite:
    """The user's tests, known to be green."""

    def __init__(
        self,
        workers: Workers,
        mutants: Sequence[Mutant],
        arguments: Sequence[str],
        limit: float | None,
    ) -> None:
        """Run the tests unchanged, and raise unless they are green."""
        self._workers = workers
        self._sources = list(dict.fromkeys(mutant.source for mutant in mutants))
        self._originals = {each.name: each.text.encode(each.encoding) for each in self._sources}
        # Whether the unchanged tests pass without some, and with some others first.
        self._is_green: dict[tuple[Tests, Tests], bool] = {(NONE, NONE): True}
        self._as_given = TestJob(tuple(arguments))
        # Rewriting asserts is slow, and only serves messages that are not shown.
        self._job = TestJob(("--assert=plain", *arguments))
        first = self._first_run(self._marked(mutants), limit or inf)
        self.tests: list[str] = first.answer.passed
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

    def _first_run(self, marked: Mapping[str, bytes], limit: float) -> JobResult:
        """The most telling run that is green. A rare test notices that its code is rewritten."""
        recording_job = replace(self._job, record=self._originals)
        result = self._workers.run(recording_job, limit, marked)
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
        if users and not is_green(result := self.judge(files, frozenset(self.tests) - {users[0]})):
            return result
        return self.run(files)

    def run(
        self, files: Mapping[str, bytes], skipping: Tests = NONE, first: Tests = NONE
    ) -> JobResult:
        job = replace(self._without(self._job, skipping), stop_early=True, first=first)
        return self._workers.run(job, self.limit, files)

    def _without(self, job: TestJob, skipping: Tests) -> TestJob:
        needed = {_file_of(test) for test in self.tests if test not in skipping}
        return replace(job, deselect=skipping, ignore=frozenset(map(_file_of, skipping)) - needed)

    def record(self, files: Mapping[str, bytes]) -> Recording | None:
        job = replace(self._job, record={**self._originals, **files})
        result = self._workers.run(job, self.limit, files)
        return result.answer.recording if result.answer else None

    def judge(self, files: Mapping[str, bytes], skipping: Tests, first: Tests = NONE) -> JobResult:
        """Run a mutant without the tests that don't reach it, unless the others rely on those.

        The tests in `first` are the likeliest to kill it.
        """
        result = self.run(files, skipping, first)
        if is_green(result) or not (skipping or first):
            return result
        report: TestReport | None = result.answer
        if report and report.failed and report.failed.keys() <= set(self.tests):
            # The tests after the one that failed have no bearing on it.
            skipping = frozenset(self.tests) - {*report.passed, *report.failed}
        selection = skipping, first - skipping
        if selection not in self._is_green:
            self._is_green[selection] = is_green(self.run({}, *selection))
        return result if self._is_green[selection] else self.run(files)

    def confirm_green(self, killers: Collection[str] | None) -> None:
        """Raise if the tests have gone red by themselves, as one that passes only once does."""
        if killers is not None and set(killers) <= set(self.tests):
            job = self._without(self._as_given, frozenset(self.tests) - set(killers))
            if not killers or is_green(self._workers.run(job, self.limit)):
                return
        _require_green(self._workers.run(self._as_given, self.limit), "when run again at the end")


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
