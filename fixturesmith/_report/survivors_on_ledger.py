"""What `mutate --ledger` adds: a question for each survivor that differs there, and a ranking."""

from collections.abc import Iterator, Sequence
from typing import Any

from fixturesmith._core.words import counted, cut
from fixturesmith._mutate.messages import OnLedger
from fixturesmith._mutate.results import Verdict
from fixturesmith._report.rows import row_lines

_MAX_VALUE_LENGTH = 60


def by_difference(verdicts: Sequence[Verdict]) -> list[Verdict]:
    """Those that differ on the ledger come first, the largest difference before the others."""

    def rank(verdict: Verdict) -> tuple[bool, float]:
        found = verdict.on_ledger or OnLedger()
        return not found.differs, -found.distance

    return sorted(verdicts, key=rank)


def sentence(found: OnLedger) -> str:
    if not found.whole:
        return f"Not run on the ledger: {found.problem}."
    start = f"On the ledger's {counted(found.whole['rows'], 'row')}"
    if found.loader:
        start += f" as {found.loader} reads them"
    if found.is_sorted:
        start += ", sorted by time"
    if not found.differs:
        if found.subject.endswith("(...)"):
            return f"{start}, both give {values(found)[0]}."
        detail = f": {found.subject} is {values(found)[0]}" if found.subject else ""
        return f"{start}, both give the same{detail}."
    return f"{start}, {found.subject} differs, and either may be right. Which is meant?"


def values(found: OnLedger) -> tuple[str, str]:
    whole = found.whole or {}
    return _shown(whole["a"], whole["a_repr"]), _shown(whole["b"], whole["b_repr"])


def _shown(value: Any, text: str) -> str:
    if type(value) in (int, float):
        return f"{value:,}"
    return cut(text, _MAX_VALUE_LENGTH)


def evidence(found: OnLedger) -> Iterator[str]:
    # Two private values may have one description.
    if found.differs and len(set(values(found))) > 1:
        yield "  yours {}    the other {}".format(*values(found))
    if example := found.example:
        labels = [f"line {line}" for line in example.lines]
        yield from row_lines(example.rows, example.fields, labels)
        rows = "this row" if len(example.rows) == 1 else "these rows"
        yield f"  on {rows}: yours {_shown(None, example.a)}, the other {_shown(None, example.b)}"


def ledger_json(found: OnLedger | None) -> dict[str, Any]:
    question = None
    if found and found.differs:
        example = found.example
        question = {
            "subject": found.subject,
            "rows": example.rows if example else [],
            "lines": example.lines if example else [],
            "a_repr": example.a if example else None,
            "b_repr": example.b if example else None,
        }
    return {
        "whole": found.whole if found else None,
        "question": question,
        "not_on_ledger": found.problem if found else None,
    }
