"""The private values that an audit found."""

from typing import TYPE_CHECKING, Any

from fixturesmith._core.words import counted

if TYPE_CHECKING:
    from fixturesmith._mask.audit import Audit, Leak

_MOST_LINES = 30


def audit_lines(audit: "Audit", *, show: bool) -> list[str]:
    unread = f"Not looked at: {counted(audit.skipped, 'line')} of the ledger, set aside in reading."
    return [*_findings(audit, show), *([unread] if audit.skipped else [])]


def _findings(audit: "Audit", show: bool) -> list[str]:
    files, rows = counted(audit.files, "file"), counted(audit.rows, "row")
    if not audit.fields:
        return [f"Found no private value in the {rows} of {audit.ledger}, so none to look for."]
    evidence = f"{rows}, {counted(audit.fields, 'private field')}"
    if not audit.leaks:
        return [f"No private value of {audit.ledger} ({evidence}) is in {files}."]
    shown = audit.leaks if show else audit.leaks[:_MOST_LINES]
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
        "checked": {"files": audit.files, "rows": audit.rows, "fields": audit.fields},
        "skipped": audit.skipped,
        "leaks": [
            {
                "file": leak.file,
                "line": leak.line,
                "kind": leak.kind,
                "field": leak.field,
                "value": _value(leak, show),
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
