"""What `drift` found, as text and as JSON."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from fixturesmith._core.project_files import shown_path
from fixturesmith._core.words import counted
from fixturesmith._drift.changes import STOPPED, Change, Drift
from fixturesmith._report.check import finding_line


def text_lines(drift: Drift, files: Sequence[str]) -> Iterator[str]:
    for change in drift.changes:
        yield f"{change.file}:{change.line}: {change.code}: {change.message}"
    yield from map(finding_line, drift.fixtures)
    yield from (f"Note: {note}" for note in drift.notes)
    results = [counted(len(drift.changes), "change")] if drift.changes else []
    if thin := {finding.file for finding in drift.fixtures}:
        results.append(f"{counted(len(thin), 'fixture')} now thin")
    yield (
        f"Compared {counted(drift.rows, 'row')} with {shown_path(drift.shape_file)} (made from "
        f"{drift.shape_rows:,}), and {counted(drift.fixture_rows, 'fake row')}: "
        f"{', '.join(results) or 'no drift'}."
    )
    if any(change.code == STOPPED for change in drift.changes):
        yield "So perfect a stretch usually means that what writes the ledger is broken."
    if drift.found:
        yield f"If the ledger is right, run `fixturesmith sample {' '.join(files)}` and commit."


def as_json(drift: Drift) -> dict[str, Any]:
    return {
        "ledger": drift.name,
        "shape": shown_path(drift.shape_file),
        "drifted": drift.found,
        "checked": {
            "rows": drift.rows,
            "shape_rows": drift.shape_rows,
            "fixture_rows": drift.fixture_rows,
            "stretches": drift.tested,
        },
        "changes": list(map(_change_json, drift.changes)),
        "findings": list(map(asdict, drift.fixtures)),
        "skipped": list(map(asdict, drift.ledger.skipped)),
        "notes": drift.notes,
    }


def _change_json(change: Change) -> dict[str, Any]:
    return vars(change) | {"invariant": change.invariant and change.invariant.to_json()}
