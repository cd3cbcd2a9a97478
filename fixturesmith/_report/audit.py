"""The private values that an audit found."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from fixturesmith._core.words import counted

if TYPE_CHECKING:
    from fixturesmith._mask.audit import Audit, Leak

_MAX_LINES = 30


def audit_lines(audit: "Audit", *, show: bool) -> list[str]:
    lines = _findings(audit, show)
    if audit.skipped:
        unread = counted(len(audit.skipped), "line")
        lines.append(f"Not looked at: {unread} of the ledger, set aside in reading.")
    return lines


def _findings(audit: "Audit", show: bool) -> list[str]:
    files, rows = counted(audit.files, "file"), counted(audit.rows, "row")
    if not audit.private_fields:
        return [f"Found no private value in the {rows} of {audit.ledger}, so none to look for."]
    evidence = f"{rows}, {counted(audit.private_fields, 'private field')}"
    if not audit.leaks:
        return [f"No private value of {audit.ledger} ({evidence}) is in {files}."]
    shown = audit.leaks if show else audit.leaks[:_MAX_LINES]
    lines = [
        f"{leak.file}:{leak.line}: {leak.kind} from {_source(leak)}: {_value(leak, show)}"
        for leak in shown
    ]
    leaky = counted(len({leak.file for leak in audit.leaks}), "file")
    summary = f"Found {counted(len(audit.leaks), 'private value')} of {audit.ledger} in {leaky}."
    if len(shown) < len(audit.leaks):
        summary += f" These are the first {len(shown)}."
    return [*lines, summary if show else f"{summary} --show prints all of them whole."]


def audit_json(audit: "Audit", *, show: bool) -> dict[str, Any]:
    return {
        "checked": {
            "files": audit.files,
            "rows": audit.rows,
            "private_fields": audit.private_fields,
        },
        "skipped": list(map(asdict, audit.skipped)),
        "leaks": [
            {
                "file": leak.file,
                "line": leak.line,
                "kind": leak.kind,
                "field": leak.field,
                "length": len(leak.value),
                "value": leak.value if show else None,
            }
            for leak in audit.leaks
        ],
    }


def _source(leak: "Leak") -> str:
    return "a title line" if leak.field is None else leak.field or "a key"


def _value(leak: "Leak", show: bool) -> str:
    """Enough to find the value on its line. A CI log is as public as a commit."""
    if show:
        return leak.value
    start = "" if leak.kind == "secret" else leak.value[: min(2, len(leak.value) // 4)]
    return f"{start}... ({counted(len(leak.value), 'character')})"
