"""The private values that an audit found."""

from collections import defaultdict
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from fixturesmith._core.words import counted

if TYPE_CHECKING:
    from fixturesmith._mask.audit import Audit, AuditFinding

_MAX_LINES = 30


def audit_lines(audit: "Audit", *, show: bool) -> list[str]:
    lines = [*_leaks(audit, show), *_suspects(audit, show)]
    if audit.skipped:
        unread = counted(len(audit.skipped), "line")
        lines.append(f"Not looked at: {unread} of the ledger, set aside in reading.")
    return lines


def _leaks(audit: "Audit", show: bool) -> list[str]:
    files, rows = counted(audit.files, "file"), counted(audit.rows, "row")
    if not audit.private_fields:
        return [f"Found no private value in the {rows} of {audit.ledger}, so none to look for."]
    evidence = f"{rows}, {counted(audit.private_fields, 'private field')}"
    if not audit.leaks:
        return [f"No private value of {audit.ledger} ({evidence}) is in {files}."]
    shown = audit.leaks if show else audit.leaks[:_MAX_LINES]
    lines = []
    for leak in shown:
        place = f"{leak.file}:{leak.line}"
        lines.append(f"{place}: {leak.kind} from {_source(leak)}: {_value(leak, show)}")
    leaky = counted(len({leak.file for leak in audit.leaks}), "file")
    summary = f"Found {counted(len(audit.leaks), 'private value')} of {audit.ledger} in {leaky}."
    if len(shown) < len(audit.leaks):
        summary += f" These are the first {len(shown)}."
    if not show:
        summary += " --show prints all of them whole."
    return [*lines, summary]


def _suspects(audit: "Audit", show: bool) -> list[str]:
    if not audit.suspects:
        return []
    by_field = defaultdict(list)
    for suspect in audit.suspects:
        by_field[_source(suspect)].append(suspect)
    lines = ["", "Masking keeps these, but they are rare or may identify someone:"]
    most = len(by_field) if show else _MAX_LINES
    for field, found in list(by_field.items())[:most]:
        values = list(dict.fromkeys(each.value for each in found))
        kinds = " or ".join(sorted({each.kind for each in found}))
        first = found[0]
        line = (
            f"  {field}: {counted(len(values), f'{kinds} value')}, from {first.file}:{first.line}"
        )
        lines.append(f"{line}: {', '.join(values)}" if show else line)
    if len(by_field) > most:
        lines.append(f"  ... and {len(by_field) - most:,} more fields.")
    advice = "Decide with --mask PATH or --keep PATH. With --strict they fail the audit."
    return [*lines, advice if show else f"--show prints them. {advice}"]


def audit_json(audit: "Audit", *, show: bool) -> dict[str, Any]:
    return {
        "checked": {
            "files": audit.files,
            "rows": audit.rows,
            "private_fields": audit.private_fields,
        },
        "skipped": list(map(asdict, audit.skipped)),
        "leaks": [_finding_json(each, show) for each in audit.leaks],
        "suspects": [_finding_json(each, show) for each in audit.suspects],
    }


def _finding_json(finding: "AuditFinding", show: bool) -> dict[str, Any]:
    length = len(finding.value)
    return asdict(finding) | {"length": length, "value": finding.value if show else None}


def _source(leak: "AuditFinding") -> str:
    if leak.field is None:
        return "a title line"
    return leak.field or "a key"


def _value(leak: "AuditFinding", show: bool) -> str:
    """Enough to find the value on its line. A CI log is as public as a commit."""
    if show:
        return leak.value
    start = "" if leak.kind == "secret" else leak.value[: min(2, len(leak.value) // 4)]
    return f"{start}... ({counted(len(leak.value), 'character')})"
