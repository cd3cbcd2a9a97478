"""Checking files against shapes, and fixing them if asked."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from fixturesmith._check.faults import Fault, find_faults
from fixturesmith._check.findings import UNREADABLE, UNSEEN_COMBINATION, Finding, Outcome
from fixturesmith._check.messages import describe
from fixturesmith._check.reading import FixtureFile, read_files
from fixturesmith._check.selection import select_files
from fixturesmith._core.project_files import shown_path
from fixturesmith._core.source_text import Location
from fixturesmith._core.words import counted
from fixturesmith._invariants.invariant import MIN_ROWS
from fixturesmith._shape.model import Shape


def check(
    given: Sequence[Path], shapes: Sequence[Shape], *, strict: bool, fix: bool, write: bool
) -> Outcome:
    """`fix` works out the fixes, and `write` writes them too."""
    paths, others = select_files(given)
    outcome = Outcome(is_written=write, skipped_files=list(map(shown_path, others)))
    contents = {}
    for file in read_files(paths, shapes):
        if fix and (fixed := _fixed(file, outcome)) and write:
            file = fixed
            contents[file.path.resolve()] = file.source.encode()
        _report(file, outcome, strict=strict)
    if contents:
        from fixturesmith._core.files import write_atomically

        write_atomically(contents)
    outcome.findings.sort()
    return outcome


def row_findings(
    file: FixtureFile, *, strict: bool = False, suggest_fix: bool = False
) -> Iterator[tuple[Finding, bool]]:
    """One finding for each row and code, and whether it is ignored."""
    by_row: dict[tuple[Location, str], list[Fault]] = defaultdict(list)
    for fault in find_faults(file.fakes):
        if strict or fault.code != UNSEEN_COMBINATION:
            by_row[fault.location, fault.code].append(fault)
    for (location, code), faults in by_row.items():
        standing = [fault for fault in faults if not file.ignores_fault(fault)]
        told = standing or faults
        message = describe(told, suggest_fix=suggest_fix)
        fields = tuple(dict.fromkeys(fault.violation.path for fault in told))
        finding = Finding(file.name, location.first, code, message, told[0].fake.shape.name, fields)
        yield finding, not standing


def _fixture_findings(file: FixtureFile) -> Iterator[tuple[Finding, bool]]:
    from fixturesmith._check.strict import find_weaknesses

    for shape, location, (code, message, paths) in find_weaknesses(file.path, file.fakes):
        fields = tuple(dict.fromkeys(paths))
        finding = Finding(file.name, location.first, code, message, shape.name, fields)
        yield finding, file.ignores(code, location)


def _problem_findings(file: FixtureFile) -> Iterator[tuple[Finding, bool]]:
    """Only the first problem is told, with the number of others."""
    if file.problems:
        (line, reason, _), *others = file.problems
        message = reason + (f", like {counted(len(others), 'more line')}" if others else "")
        message += "" if message.endswith("?") else "."
        yield Finding(file.name, line, UNREADABLE, message), UNREADABLE in file.ignored_codes


def _report(file: FixtureFile, outcome: Outcome, *, strict: bool) -> None:
    outcome.files += 1
    outcome.rows += file.rows
    shapes = (fake.shape for fake in file.fakes)
    outcome.too_short |= {shape.name: shape.rows for shape in shapes if shape.rows < MIN_ROWS}
    found = [*row_findings(file, strict=strict, suggest_fix=not outcome.is_written)]
    found += _problem_findings(file)
    if strict:
        found += dict.fromkeys(_fixture_findings(file))  # code can make one list many times
    for finding, is_ignored in found:
        if is_ignored:
            outcome.ignored += 1
        elif finding.code == UNREADABLE:
            outcome.unreadable.append(finding)
        else:
            outcome.findings.append(finding)


def _fixed(file: FixtureFile, outcome: Outcome) -> FixtureFile | None:
    from fixturesmith._check.fixing import fix

    fixed, fixes = fix(file, is_written=outcome.is_written)
    if not fixes:
        return None
    outcome.fixes += fixes
    outcome.fixed_texts[file.name] = (file.source.text, fixed.source.text)
    return fixed
