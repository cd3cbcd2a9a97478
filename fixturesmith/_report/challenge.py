"""The questions of a challenge, each to be answered in seconds."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from textwrap import wrap
from typing import Any

from fixturesmith._challenge.result import Challenge, Rival
from fixturesmith._challenge.values import is_number
from fixturesmith._core import paths
from fixturesmith._core.rows import Row, to_json
from fixturesmith._core.words import counted, listed
from fixturesmith._invariants.invariant import show_value
from fixturesmith._report.terminal import table
from fixturesmith._rules.snapshots import show, snapshot_of

MAX_SHOWN = 5
_WIDTH = 100
_MAX_VALUE = 44
_MAX_ENTRIES = 2
_INDENT = "   "


def challenge_lines(
    challenge: Challenge, rule: str, tried: Sequence[str], *, everything: bool
) -> Iterator[str]:
    """`tried` holds the ids of the ways of counting that were tried."""
    rivals = challenge.rivals
    shown = rivals if everything else rivals[:MAX_SHOWN]
    yield _headline(challenge, rule)
    for number, rival in enumerate(shown, 1):
        yield ""
        yield from wrap(
            f"{number}. {rival.question}",
            _WIDTH,
            subsequent_indent=_INDENT,
            break_on_hyphens=False,
            break_long_words=False,
        )
        yield from _evidence(challenge, rival)
    if not rivals and tried:
        yield f"Tried {listed(tried, 8, 2 * _WIDTH)}."
    if rivals or challenge.notes:
        yield ""
    yield from challenge.notes
    if len(shown) < len(rivals):
        yield f"--all shows {len(rivals) - len(shown):,} more, and the unlikely ones."
    if rivals:
        yield 'If your rule is right, close a question with settled = ["ID"] in pyproject.toml.'


def _headline(challenge: Challenge, rule: str) -> str:
    if challenge.value_repr is None:
        start = f"{rule} was tried on {counted(challenge.rows, 'stored row')}."
    else:
        value = _value(challenge.value, challenge.value_repr)
        start = f"{rule} gives {value} on {counted(challenge.rows, 'row')}."
    settled = f" {len(challenge.settled):,} settled." if challenge.settled else ""
    if count := len(challenge.rivals):
        verb = "gives" if count == 1 else "give"
        return f"{start} {counted(count, 'other reading')} {verb} another answer.{settled}"
    if not challenge.tried:
        return f"{start} Nothing in the ledger suggests another reading."
    return f"{start} No open question, of {counted(challenge.tried, 'reading')} tried.{settled}"


def _evidence(challenge: Challenge, rival: Rival) -> Iterator[str]:
    totals = ""
    if challenge.value_repr is not None and rival.value_repr is not None:
        ours, theirs = _contrast(
            challenge.value, rival.value, challenge.value_repr, rival.value_repr
        )
        totals = f"yours {ours}    the other {theirs}    "
    yield f"{_INDENT}  {totals}[{rival.id}]"
    several_files = len({line["file"] for line in rival.lines}) > 1
    labels = [
        f"{line['file']}:{line['line']}" if several_files else f"line {line['line']}"
        for line in rival.lines
    ]
    yield from (_INDENT + line for line in row_lines(rival.rows, rival.fields, labels))
    if rival.a_repr is not None and rival.b_repr is not None:
        ours, theirs = _contrast(rival.a, rival.b, rival.a_repr, rival.b_repr)
        rows = "this row" if len(rival.rows) == 1 else "these rows"
        yield f"{_INDENT}  on {rows}: yours {ours}, the other {theirs}"


def row_lines(rows: Sequence[Row], fields: Sequence[str], labels: Sequence[str] = ()) -> list[str]:
    """Rows cut to some of their fields, aligned, each after its label if there are labels."""
    cells = [[_cell(row, path) for path in fields] or [_cut(to_json(row), _WIDTH)] for row in rows]
    if labels:
        cells = [[label, *row] for label, row in zip(labels, cells, strict=True)]
    return table(cells)


def _cell(row: Row, path: str) -> str:
    values = paths.values_at(row, path)
    if not values:
        return f"no {path}"
    if isinstance(values[0], list):
        return f"{path}=[{counted(len(values[0]), 'item')}]"
    shown = (to_json(value) if isinstance(value, dict) else show_value(value) for value in values)
    return f"{path}={_cut(','.join(shown), _MAX_VALUE)}"


def _contrast(ours: Any, theirs: Any, our_text: str, their_text: str) -> tuple[str, str]:
    """Two values, briefly. Of two tables of numbers, only some entries that differ."""
    one, other = _entries(ours), _entries(theirs)
    if one is None or other is None or max(len(our_text), len(their_text)) <= _MAX_VALUE:
        return _value(ours, our_text), _value(theirs, their_text)
    differing = [key for key in one | other if one.get(key) != other.get(key)]

    def brief(entries: dict[Any, Any]) -> str:
        shown = {key: entries[key] for key in differing[:_MAX_ENTRIES] if key in entries}
        text = _cut(show(shown)[1:-1], 2 * _MAX_VALUE)
        return "{" + ", ".join(filter(None, [text, "..." * (len(entries) > len(shown))])) + "}"

    return brief(one), brief(other)


def _entries(value: Any) -> dict[Any, Any] | None:
    """A dictionary, a Series or the rows of a grouped query, by key."""
    snapshot = snapshot_of(value)
    parts = getattr(snapshot, "parts", snapshot)
    if isinstance(parts, list) and all(isinstance(part, tuple) and part[1:] for part in parts):
        return {show(p[0]).strip("'"): p[1] if len(p) == 2 else p[1:] for p in parts}
    return parts if isinstance(parts, dict) else None


def _value(value: Any, text: str) -> str:
    number = snapshot_of(value)
    if not is_number(number):
        return _cut(text, _MAX_VALUE)
    return f"{number:,}" if isinstance(number, int | Decimal) else f"{number:,.12g}"


def _cut(text: str, width: int) -> str:
    return text if len(text) <= width else f"{text[: width - 3]}..."
