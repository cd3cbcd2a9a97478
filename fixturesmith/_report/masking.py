"""Which fields were masked, and which text was kept."""

from typing import TYPE_CHECKING, Any

from fixturesmith._core.words import counted, listed

if TYPE_CHECKING:
    from fixturesmith._mask.report import MaskReport

# For a list of paths, which can each be as long as a line.
_WIDTH = 120


def masking_lines(report: "MaskReport") -> list[str]:
    masked = [f"{path} ({', '.join(sorted(kinds))})" for path, kinds in report.masked.items()]
    kept = report.kept
    some_masked, some_kept = listed(masked, width=_WIDTH), listed(kept, 10, _WIDTH)
    if masked:
        lines = [f"Masked {counted(len(masked), 'field')}: {some_masked}. Undo with --keep PATH."]
    else:
        lines = ["Masked no field: found nothing private."]
    if report.title_lines:
        lines.append("Masked the lines around the table.")
    if kept:
        lines.append(
            f"Kept the real text of {counted(len(kept), 'field')}: {some_kept}. "
            "Hide one with --mask PATH."
        )
    if (some_masked, some_kept) != (", ".join(masked), ", ".join(kept)):
        lines.append("--json lists them all.")
    if report.exposed:
        lines.append(
            f"Kept as asked, with values that are masked elsewhere: {listed(report.exposed)}."
        )
    if report.formulas:
        lines.append(
            f"A spreadsheet would run real cells of {listed(report.formulas)} as formulas. "
            "--mask PATH replaces them."
        )
    return lines


def masking_json(report: "MaskReport") -> dict[str, Any]:
    return {
        "masked": [{"path": path, "kinds": sorted(kinds)} for path, kinds in report.masked.items()],
        "kept": report.kept,
        "exposed": list(report.exposed),
        "formulas": list(report.formulas),
        "title_lines": report.title_lines,
        "keyed": report.keyed,
    }
