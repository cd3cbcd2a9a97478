"""Which fields were masked, and which text was kept."""

from textwrap import TextWrapper
from typing import Any

from fixturesmith._core import paths
from fixturesmith._core.words import counted, listed
from fixturesmith._mask.policy.treatment import Reason
from fixturesmith._mask.report import MaskReport
from fixturesmith._mask.text.spans import Kind

# For a list of paths, which can each be as long as a line.
_WIDTH = 100
_MAX_LISTED = 60
_MAX_LIST_LENGTH = 600
_WRAPPER = TextWrapper(_WIDTH, "  ", "    ", break_long_words=False, break_on_hyphens=False)
_REASONS = {
    Reason.ASKED: "as asked",
    Reason.MENTIONED: "named in the code",
    Reason.TERM: "a small vocabulary",
    Reason.PLACEHOLDER: "a placeholder",
    Reason.FORM: "a prefix or other form",
}


def masking_lines(report: MaskReport) -> list[str]:
    masked = [_with_kinds(path, kinds) for path, kinds in report.masked.items()]
    some_masked = listed(masked, width=_WIDTH)
    if masked:
        lines = [f"Masked {counted(len(masked), 'field')}: {some_masked}. Undo with --keep PATH."]
    else:
        lines = ["Masked no field."]
    if report.title_lines:
        lines.append("Masked the lines around the table.")
    lines += _real_text_lines(report)
    if some_masked != ", ".join(masked) or len(", ".join(report.real_text)) > _MAX_LIST_LENGTH:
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


def _with_kinds(path: str, kinds: set[Kind]) -> str:
    return path if kinds == {Kind.TEXT} else f"{path} ({', '.join(sorted(kinds))})"


def _real_text_lines(report: MaskReport) -> list[str]:
    """Each field once, under the reason for which the most of it may have stayed."""
    if not report.real_text:
        return []
    by_reason: dict[Reason, list[str]] = {reason: [] for reason in _REASONS}
    for path, reasons in report.real_text.items():
        by_reason[next(each for each in _REASONS if each in reasons)].append(path)
    fields = counted(len(report.real_text), "field")
    lines = [f"Real text stayed in {fields}. Hide one with --mask PATH."]
    for reason, found in by_reason.items():
        names = []
        for name, inside in _grouped(found).items():
            is_part = name in report.masked and reason is not Reason.FORM
            if len(inside) > 1:
                names.append(f"{len(inside):,} in {name}")
            else:
                names.append(f"{name} (in part)" if is_part else name)
        if names:
            lines += _WRAPPER.wrap(f"{_REASONS[reason]}: {listed(names, _MAX_LISTED)}")
    return lines


def _grouped(found: list[str]) -> dict[str, list[str]]:
    """Fields by themselves if they are few, else by what holds them, as near as is short enough."""
    groups: dict[str, list[str]] = {}
    for depth in range(max((len(paths.split(path)) for path in found), default=0), 0, -1):
        groups = {}
        for path in found:
            groups.setdefault(paths.join(paths.split(path)[:depth]), []).append(path)
        if len(", ".join(groups)) <= _MAX_LIST_LENGTH:
            break
    return {inside[0] if len(inside) == 1 else name: inside for name, inside in groups.items()}


def masking_json(report: MaskReport) -> dict[str, Any]:
    return {
        "masked": [{"path": path, "kinds": sorted(kinds)} for path, kinds in report.masked.items()],
        "kept": report.kept,
        "real_text": [
            {"path": path, "reasons": sorted(reasons), "partly": path in report.masked}
            for path, reasons in report.real_text.items()
        ],
        "exposed": list(report.exposed),
        "formulas": list(report.formulas),
        "title_lines": report.title_lines,
        "keyed": report.keyed,
    }
