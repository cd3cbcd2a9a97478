"""Checking files against shapes, and fixing them or recording a baseline if asked."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path

from fixturesmith._check.baseline import Baseline
from fixturesmith._check.faults import Fault
from fixturesmith._check.findings import UNREADABLE, Finding, Outcome
from fixturesmith._check.messages import describe
from fixturesmith._check.reading import FixtureFile, read_files
from fixturesmith._check.selection import select_files
from fixturesmith._core.project_files import shown_path
from fixturesmith._core.source_text import Location
from fixturesmith._core.words import counted
from fixturesmith._invariants.invariant import MIN_ROWS
from fixturesmith._shape.model import Shape


@dataclass(frozen=True)
class CheckOptions:
    """What `check` is asked to do besides judging rows."""

    strict: bool = False
    # `fix` works out the fixes, and `write` writes them too.
    fix: bool = False
    write: bool = False
    # A shell command that has to pass with the fixes.
    verify: str | None = None
    use_baseline: bool = True
    write_baseline: bool = False


def check(
    given: Sequence[Path],
    shapes: Sequence[Shape],
    options: CheckOptions,
    on_step: Callable[[str], None],
) -> Outcome:
    paths, others = select_files(given)
    outcome = Outcome(is_written=options.write, skipped_files=list(map(shown_path, others)))
    # A baseline that is written for the whole project owes nothing to the one before.
    is_read = bool(given) if options.write_baseline else options.use_baseline
    baseline_of = cache(partial(Baseline, is_read=is_read))
    files: Iterable[FixtureFile] = read_files(paths, shapes)
    if options.fix:
        from fixturesmith._check.fixing import fix_files

        accepted = {file: _accepted_rows(file, baseline_of(file.root)) for file in files}
        files = fix_files(accepted, outcome, options.verify, on_step)
    changed = set()
    for file in files:
        baseline = baseline_of(file.root)
        found = _standing_findings(file, outcome, options)
        entries = baseline.entries(file.path, file.source, found)
        if options.write_baseline:
            baseline.record(file.path, entries)
            if entries or baseline.path.exists():
                changed.add(baseline)
        covered = baseline.covers(file.path, entries)
        new = [finding for (finding, _), is_old in zip(found, covered, strict=True) if not is_old]
        outcome.in_baseline += sum(covered)
        outcome.findings += [each for each in new if each.code != UNREADABLE]
        if problems := [each for each in new if each.code == UNREADABLE]:
            outcome.unreadable.append(_first_of(problems))
    if changed:
        from fixturesmith._core.files import write_atomically

        write_atomically({each.path: each.encode() for each in changed})
        outcome.baselines = sorted(shown_path(each.path) for each in changed)
    outcome.findings.sort()
    return outcome


def row_findings(file: FixtureFile) -> Iterator[tuple[Finding, bool]]:
    """One finding for each row and code, and whether it is ignored."""
    for finding, _, is_ignored in _row_findings(file, strict=False, suggest_fix=False):
        yield finding, is_ignored


def _row_findings(
    file: FixtureFile, *, strict: bool, suggest_fix: bool
) -> Iterator[tuple[Finding, Location, bool]]:
    by_row: dict[tuple[Location, str], list[Fault]] = defaultdict(list)
    for fault in file.faults:
        if strict or (fault.is_sure and not file.is_recording):
            by_row[fault.location, fault.code].append(fault)
    for (location, code), faults in by_row.items():
        standing = [fault for fault in faults if not file.ignores_fault(fault)]
        told = standing or faults
        message = describe(told, suggest_fix=suggest_fix and location.offset not in file.not_fixed)
        fields = tuple(dict.fromkeys(fault.violation.path for fault in told))
        finding = Finding(file.name, location.first, code, message, told[0].fake.shape.name, fields)
        if told[0].violation.missing and (reason := file.not_fixed.get(location.offset)):
            finding = replace(finding, message=f"{message} Not fixed: {reason}.")
        yield finding, location, not standing


def _fixture_findings(file: FixtureFile) -> Iterator[tuple[Finding, Location, bool]]:
    from fixturesmith._check.strict import find_weaknesses

    for shape, location, (code, message, paths) in find_weaknesses(file.path, file.fakes):
        fields = tuple(dict.fromkeys(paths))
        finding = Finding(file.name, location.first, code, message, shape.name, fields)
        yield finding, location, file.ignores(code, location)


def _accepted_rows(file: FixtureFile, baseline: Baseline) -> set[Location]:
    """The rows whose findings are all in the baseline. `--fix` leaves them alone."""
    if not baseline.path.exists():
        return set()
    judged = _row_findings(file, strict=False, suggest_fix=False)
    found = [(finding, location) for finding, location, is_ignored in judged if not is_ignored]
    covered = baseline.covers(file.path, baseline.entries(file.path, file.source, found))
    new = {location for (_, location), is_old in zip(found, covered, strict=True) if not is_old}
    return {location for _, location in found} - new


def _standing_findings(
    file: FixtureFile, outcome: Outcome, options: CheckOptions
) -> list[tuple[Finding, Location]]:
    """The findings that are not ignored. All else about the file goes into the outcome."""
    outcome.files += 1
    outcome.rows += file.rows
    shapes = (fake.shape for fake in file.fakes)
    outcome.too_short |= {shape.name: shape.rows for shape in shapes if shape.rows < MIN_ROWS}
    if not options.strict and file.is_recording and any(each.is_sure for each in file.faults):
        outcome.recordings.append(file.name)
    found = list(_row_findings(file, strict=options.strict, suggest_fix=not options.write))
    if options.strict:
        found += dict.fromkeys(_fixture_findings(file))  # code can make one list many times
    if UNREADABLE in file.ignored_codes:
        outcome.ignored += bool(file.problems)
    elif file.problems and not file.fakes:  # a baseline must not pass a file that was not judged
        outcome.unreadable.append(_first_of([finding for finding, _, _ in _broken_lines(file)]))
    else:
        found += _broken_lines(file)
    outcome.ignored += sum(is_ignored for _, _, is_ignored in found)
    return [(finding, location) for finding, location, is_ignored in found if not is_ignored]


def _broken_lines(file: FixtureFile) -> Iterator[tuple[Finding, Location, bool]]:
    for line, reason, _ in file.problems:
        yield Finding(file.name, line, UNREADABLE, reason), Location(line, line), False


def _first_of(problems: Sequence[Finding]) -> Finding:
    """Only a file's first problem is told, with the number of others."""
    first, *others = problems
    message = first.message + (f", like {counted(len(others), 'more line')}" if others else "")
    return replace(first, message=message if message.endswith("?") else f"{message}.")
