"""What `drift` found, as text and as JSON."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from fixturesmith._core.project_files import shown_path
from fixturesmith._core.words import counted
from fixturesmith._drift.changes import CODES, STOPPED, Change, Drift
from fixturesmith._report.check import finding_line
from fixturesmith._report.shell import command_line

# Of each kind. A ledger that has changed a great deal gives hundreds.
_MAX_LINES = 5


def text_lines(drift: Drift, files: Sequence[str]) -> Iterator[str]:
    for code in CODES:
        changes = (each for each in drift.changes if each.code == code)
        yield from _first([f"{c.file}:{c.line}: {code}: {c.message}" for c in changes], code)
    yield from _first(list(map(finding_line, drift.findings)), "in fixtures")
    yield from _first([f"Note: {note}" for note in drift.notes], "notes")
    results = [counted(len(drift.changes), "change")] if drift.changes else []
    if thin := {finding.file for finding in drift.findings}:
        results.append(f"{counted(len(thin), 'fixture')} now thin")
    yield (
        f"Compared {counted(drift.rows, 'row')} with {shown_path(drift.shape_file)} (made from "
        f"{drift.shape.rows:,}), and {counted(drift.fixture_rows, 'fixture row')}: "
        f"{', '.join(results) or 'no drift'}."
    )
    if any(change.code == STOPPED for change in drift.changes):
        yield "When something stops appearing, the program that writes the ledger may be broken."
    if drift.drifted:
        yield f"If the ledger is right, run `{_sample_command(drift, files)}` and commit."


def _first(lines: list[str], what: str) -> list[str]:
    if len(lines) <= _MAX_LINES + 1:
        return lines
    return [*lines[:_MAX_LINES], f"... and {len(lines) - _MAX_LINES:,} more {what} (see --json)."]


def _sample_command(drift: Drift, files: Sequence[str]) -> str:
    """The command that writes this shape file again, wherever it is."""
    stem = shown_path(drift.shape_file).removesuffix(".shape.json")
    is_default = stem == f"tests/fixtures/{drift.ledger.name}" and "-" not in files
    words = [*files, *([] if is_default else ["-o", f"{stem}.{drift.ledger.kind}"])]
    return command_line(["sample", *words])


def as_json(drift: Drift) -> dict[str, Any]:
    return {
        "ledger": drift.shape.name,
        "shape": shown_path(drift.shape_file),
        "drifted": drift.drifted,
        "checked": {
            "rows": drift.rows,
            "shape_rows": drift.shape.rows,
            "fixture_rows": drift.fixture_rows,
            "stretches": drift.stretches_tested,
        },
        "changes": list(map(_change_json, drift.changes)),
        "findings": list(map(asdict, drift.findings)),
        "skipped": list(map(asdict, drift.ledger.skipped)),
        "notes": drift.notes,
    }


def _change_json(change: Change) -> dict[str, Any]:
    return vars(change) | {"invariant": change.invariant and change.invariant.to_json()}
