"""Checking files against shapes, and mending them if asked."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath

from fixturesmith._check import findings
from fixturesmith._check.candidates import Lines
from fixturesmith._check.faults import Fault, find_faults
from fixturesmith._check.findings import Finding, Outcome
from fixturesmith._check.ignores import check_setting, ignored_at
from fixturesmith._check.messages import describe
from fixturesmith._check.reading import Reading, kind_of, read_file, read_source
from fixturesmith._check.recognise import Recogniser
from fixturesmith._check.selection import select_files
from fixturesmith._core.project_files import shown_path
from fixturesmith._core.settings import load_settings, project_root
from fixturesmith._shape.model import Shape


@dataclass(frozen=True)
class Options:
    strict: bool = False
    # Work out the fixes; and write them.
    fix: bool = False
    write: bool = False
    suggest_fix: bool = True


def check(given: Sequence[Path], shapes: Sequence[Shape], options: Options) -> Outcome:
    outcome, mended = Outcome(), {}
    for file in fixture_files(given, shapes, outcome):
        reading = file.read()
        after = file.mended(reading, outcome, written=options.write) if options.fix else reading
        if after is not reading:
            outcome.changes[file.name] = (reading.source.text, after.source.text)
            if options.write:
                mended[file.path.resolve()], reading = after.source.encode(), after
        file.report(reading, outcome, options)
    if mended:
        from fixturesmith._core.files import write_atomically

        write_atomically(mended)
    outcome.findings.sort()
    return outcome


def fixture_files(
    given: Sequence[Path], shapes: Sequence[Shape], outcome: Outcome
) -> Iterator["FixtureFile"]:
    root, known, setting = project_root(), Recogniser(shapes), load_settings().ignore
    check_setting(setting)
    for path in select_files(given, root):
        if kind := kind_of(path):
            yield FixtureFile(path, kind, known, _ignored_codes(path, root, setting))
        else:
            outcome.skipped.append(shown_path(path))


def _ignored_codes(path: Path, root: Path, setting: Mapping[str, Sequence[str]]) -> frozenset[str]:
    if not setting:
        return frozenset()
    whole = path.parent.resolve() / path.name
    inside = whole.relative_to(root) if whole.is_relative_to(root) else whole
    return ignored_at(setting, PurePosixPath(inside.as_posix()))


@dataclass(frozen=True)
class FixtureFile:
    path: Path
    kind: str
    known: Recogniser
    # The codes that the `ignore` setting covers here.
    ignored: frozenset[str]

    @cached_property
    def name(self) -> str:
        return shown_path(self.path)

    def read(self) -> Reading:
        return read_file(self.path, self.kind, self.known)

    def is_ignored(self, reading: Reading, code: str, *places: Lines) -> bool:
        by_comment = (each.covers(code, lines) for each in reading.ignores for lines in places)
        return code in self.ignored or any(by_comment)

    def _excuses(self, reading: Reading, fault: Fault) -> bool:
        candidate = fault.fake.candidate
        in_helper = [candidate.helper.lines] if candidate.helper else []
        return self.is_ignored(reading, fault.code, candidate.lines, *in_helper)

    def mended(self, reading: Reading, outcome: Outcome, *, written: bool) -> Reading:
        """The file with its thin rows filled in, or `reading` itself if there is nothing to add."""
        from fixturesmith._check.mending import Mending

        def faults_in(now: Reading) -> list[Fault]:
            return [fault for fault in find_faults(now.fakes) if not self._excuses(now, fault)]

        mending = Mending(reading, lambda source: read_source(source, self.kind, self.known))
        mending.fill(self.name, faults_in)
        if mending.additions and self.kind == "python":
            mending.break_long_lines()
        outcome.additions += mending.additions_as_written() if written else mending.additions
        return mending.reading

    def report(self, reading: Reading, outcome: Outcome, options: Options) -> None:
        outcome.files += 1
        outcome.rows += len({fake.candidate.lines for fake in reading.fakes})
        for problem in reading.problems[:1]:
            more = len(reading.problems) - 1
            message = problem.reason + (f", like {more:,} more lines" if more else "")
            if findings.UNREADABLE in self.ignored:
                outcome.ignored += 1
            else:
                broken = Finding(self.name, problem.line, findings.UNREADABLE, f"{message}.")
                outcome.unreadable.append(broken)
        for finding in self.findings(reading, options):
            if finding:
                outcome.findings.append(finding)
            else:
                outcome.ignored += 1

    def findings(self, reading: Reading, options: Options) -> Iterator[Finding | None]:
        """One finding for each row and code, with None in place of one that is ignored."""
        rows: dict[tuple[Lines, str], list[Fault]] = defaultdict(list)
        for fault in find_faults(reading.fakes):
            if options.strict or fault.code != findings.UNSEEN_COMBINATION:
                rows[fault.lines, fault.code].append(fault)
        for (lines, code), faults in rows.items():
            standing = [fault for fault in faults if not self._excuses(reading, fault)]
            yield self._finding(lines, code, standing, options) if standing else None
        if options.strict:
            from fixturesmith._check.strict import find_weaknesses

            weaknesses = dict.fromkeys(find_weaknesses(self.path, reading.fakes))
            for shape, lines, code, message, fields in weaknesses:
                finding = Finding(self.name, lines.first, code, message, shape.name, fields)
                yield None if self.is_ignored(reading, code, lines) else finding

    def _finding(self, lines: Lines, code: str, faults: list[Fault], options: Options) -> Finding:
        can_fix = options.suggest_fix and any(fault.violation.missing for fault in faults)
        fields = tuple(dict.fromkeys(fault.violation.path for fault in faults))
        message = describe(faults, fixable=can_fix)
        return Finding(self.name, lines.first, code, message, faults[0].fake.shape.name, fields)
