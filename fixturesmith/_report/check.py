"""What `check` found: as text, as JSON, as GitHub annotations and as a diff."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from fixturesmith._check.findings import Finding, Fix, Outcome, Reverted
from fixturesmith._core.words import counted, listed
from fixturesmith._invariants.invariant import MIN_ROWS

# More findings than this are grouped by cause.
_MAX_UNGROUPED = 10
_MAX_CAUSES = 10


def finding_line(finding: Finding) -> str:
    return f"{finding.file}:{finding.line}: {finding.code}: {finding.message}"


def text_lines(outcome: Outcome, *, show_all: bool) -> Iterator[str]:
    for fix in outcome.fixes:
        yield f"{fix.file}:{fix.line}: {_added(fix, outcome)}"
    if any(fix.rare for fix in outcome.fixes):
        yield "A field with few real rows to go by can change what a test counts: read it again."
    if show_all or len(outcome.findings) <= _MAX_UNGROUPED:
        yield from map(finding_line, sorted(outcome.findings + outcome.unreadable))
    else:
        yield from _by_cause(outcome)
        yield from map(finding_line, outcome.unreadable)
    if outcome.reverted:
        yield "These tests depend on a thin row, so its fix was taken back. Read them again:"
    for each in outcome.reverted:
        yield f"  {each.file}:{each.line}: {_taken_back(each)}"
    yield from _notes(outcome)
    yield _summary(outcome)


def _by_cause(outcome: Outcome) -> Iterator[str]:
    """The commonest causes, each with its first finding in full and a few other places."""
    by_cause = defaultdict(list)
    for finding in outcome.findings:
        by_cause[finding.code, finding.ledger, finding.fields[:1]].append(finding)
    groups = sorted(by_cause.values(), key=len, reverse=True)
    for first, *others in groups[:_MAX_CAUSES]:
        files = counted(len({each.file for each in (first, *others)}), "file")
        cause = " ".join([first.code, *first.fields[:1]])
        yield f"{cause} ({first.ledger}): {counted(len(others) + 1, 'finding')} in {files}"
        yield f"  {first.file}:{first.line}: {first.message}"
        if others:
            yield f"  also {listed((f'{each.file}:{each.line}' for each in others), most=2)}"
    if rest := groups[_MAX_CAUSES:]:
        findings = counted(sum(map(len, rest)), "finding")
        yield f"... and {findings} with {counted(len(rest), 'other cause')}."
    yield "--all lists every finding. --write-baseline accepts them, so that only new ones fail."


def github_lines(outcome: Outcome) -> Iterator[str]:
    for fix in outcome.fixes:
        yield _annotation("notice", fix.file, fix.line, "fix", _added(fix, outcome))
    for each in outcome.reverted:
        yield _annotation("warning", each.file, each.line, "fix taken back", _taken_back(each))
    for finding in sorted(outcome.findings + outcome.unreadable):
        yield _annotation("error", finding.file, finding.line, finding.code, finding.message)
    yield from _notes(outcome)
    yield _summary(outcome)


def _taken_back(fix: Reverted) -> str:
    return f"with {listed(fix.fields, 3)}, {listed(fix.tests, 3) or 'the command'} failed."


def _annotation(level: str, file: str, line: int, title: str, message: str) -> str:
    def escaped(text: str, marks: str = "") -> str:
        return "".join(f"%{ord(c):02X}" if c in "%\r\n" + marks else c for c in text)

    where = f"file={escaped(file, ':,')},line={line},title=fixturesmith {title}"
    return f"::{level} {where}::{escaped(message)}"


def _added(fix: Fix, outcome: Outcome) -> str:
    """The fields that rest on few rows come first, and are all named."""
    rare = fix.rare
    parts = []
    for rows in sorted(set(rare.values())):
        names = ", ".join(path for path in rare if rare[path] == rows)
        parts.append(f"{names} (only {counted(rows, 'real row')} to go by)")
    if usual := [path for path in fix.fields if path not in rare]:
        parts.append(listed(usual))
    return f"{'added' if outcome.is_written else 'would add'} {'; also '.join(parts)}."


def _notes(outcome: Outcome) -> Iterator[str]:
    for name, rows in sorted(outcome.too_short.items()):
        yield (
            f"The shape of {name} has {counted(rows, 'real row')}, so no fake row can be found "
            f"thin. Sample it again when it has {MIN_ROWS} or more."
        )
    if outcome.recordings:
        yield (
            f"Passed as recorded, not written by hand: {listed(outcome.recordings, most=2)}. "
            "--strict shows how such a file differs from the ledger."
        )


def _summary(outcome: Outcome) -> str:
    results = [counted(len(outcome.findings), "finding") if outcome.findings else "no findings"]
    if not outcome.rows:
        results = ["no ledger rows found"]
    if outcome.fixed_texts:
        files = counted(len(outcome.fixed_texts), "file")
        results.append(f"{files} fixed" if outcome.is_written else f"{files} to fix")
    if outcome.reverted:
        results.append(f"{counted(len(outcome.reverted), 'fix', 'fixes')} taken back")
    if outcome.baselines:
        results = [
            f"{counted(outcome.in_baseline, 'finding')} accepted in {listed(outcome.baselines)}"
        ]
    elif outcome.in_baseline:
        results.append(f"{outcome.in_baseline:,} in the baseline")
    if outcome.ignored:
        results.append(f"{outcome.ignored:,} ignored")
    if outcome.unreadable:
        results.append(f"{counted(len(outcome.unreadable), 'file')} unreadable")
    if outcome.skipped_files:
        skipped = listed(outcome.skipped_files, most=3)
        results.append(f"skipped {skipped} (not Python, JSON, JSONL or CSV)")
    examined = f"{counted(outcome.rows, 'row')} in {counted(outcome.files, 'file')}"
    return f"Checked {examined}: {', '.join(results)}."


def unreadable_message(outcome: Outcome) -> str:
    return (
        f"can't judge {listed((each.file for each in outcome.unreadable), most=3)}. If a file is "
        'broken on purpose, set ignore = {"PATH" = ["unreadable"]} under [tool.fixturesmith].'
    )


def diff(outcome: Outcome) -> str:
    """A patch that `git apply` takes."""
    from difflib import unified_diff
    from io import StringIO

    lines = []
    for file, texts in outcome.fixed_texts.items():
        before, after = (StringIO(text, newline="\n").readlines() for text in texts)
        for line in unified_diff(before, after, f"a/{file}", f"b/{file}"):
            lines.append(line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n")
    return "".join(lines)


def as_json(outcome: Outcome) -> dict[str, Any]:
    document: dict[str, Any] = {
        "checked": {"files": outcome.files, "rows": outcome.rows},
        "findings": [asdict(each) for each in outcome.findings],
        "ignored": outcome.ignored,
        "in_baseline": outcome.in_baseline,
        "skipped_files": outcome.skipped_files,
        "unreadable": [
            {"file": each.file, "line": each.line, "message": each.message}
            for each in outcome.unreadable
        ],
        "fixes": [asdict(each) for each in outcome.fixes],
        "reverted": [asdict(each) for each in outcome.reverted],
        "notes": list(_notes(outcome)),
    }
    if outcome.fixed_texts and not outcome.is_written:
        document["diff"] = diff(outcome)
    if outcome.unreadable:
        document["error"] = {"code": "unreadable", "message": unreadable_message(outcome)}
    return document
