"""The questions of a challenge, each to be answered in seconds."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from textwrap import wrap
from typing import Any

from fixturesmith._challenge.result import Challenge, Rival
from fixturesmith._challenge.values import is_number
from fixturesmith._core.words import counted, cut, listed
from fixturesmith._report.rows import row_lines
from fixturesmith._rules.snapshots import Parts, show, snapshot_of

MAX_SHOWN = 5
_WIDTH = 100
_MAX_ROW_WIDTH, _MIN_FIELDS = 120, 3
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
        if ours == theirs and rival.value is None:
            totals = "the totals are private (--no-mask shows them)    "
    yield f"{_INDENT}  {totals}[{rival.id}]"
    several_files = len({line["file"] for line in rival.lines}) > 1
    labels = [
        f"{line['file']}:{line['line']}" if several_files else f"line {line['line']}"
        for line in rival.lines
    ]
    yield from (_INDENT + line for line in _fitting_rows(rival, labels))
    if rival.a_repr is not None and rival.b_repr is not None:
        ours, theirs = _contrast(rival.a, rival.b, rival.a_repr, rival.b_repr)
        rows = "this row" if len(rival.rows) == 1 else "these rows"
        yield f"{_INDENT}  on {rows}: yours {ours}, the other {theirs}"


def _fitting_rows(rival: Rival, labels: Sequence[str]) -> list[str]:
    """The rows, with as many of their fields as fit on a line."""
    fields = list(rival.fields)
    while True:
        lines = row_lines(rival.rows, fields, labels)
        if len(fields) <= _MIN_FIELDS or max(map(len, lines)) <= _MAX_ROW_WIDTH:
            return lines
        fields.pop()


def _contrast(ours: Any, theirs: Any, our_text: str, their_text: str) -> tuple[str, str]:
    """Two values, briefly. Of two tables of numbers, only some entries that differ."""
    one, other = _entries(ours), _entries(theirs)
    if one is None or other is None or max(len(our_text), len(their_text)) <= _MAX_VALUE:
        return _value(ours, our_text), _value(theirs, their_text)
    differing = [key for key in one | other if one.get(key) != other.get(key)]

    def brief(entries: dict[Any, Any]) -> str:
        shown = {key: entries[key] for key in differing[:_MAX_ENTRIES] if key in entries}
        text = cut(show(shown)[1:-1], 2 * _MAX_VALUE)
        return "{" + ", ".join(filter(None, [text, "..." * (len(entries) > len(shown))])) + "}"

    return brief(one), brief(other)


def _entries(value: Any) -> dict[Any, Any] | None:
    """The innermost values of a dictionary, an object, a frame or a list of rows, by their keys."""
    parts = _parts(snapshot_of(value))
    if parts is None:
        return None
    entries: dict[Any, Any] = {}
    for key, part in parts.items():
        if inner := _entries(part):
            entries |= {f"{key}.{inner_key}": leaf for inner_key, leaf in inner.items()}
        else:
            entries[key] = part
    return entries


def _parts(snapshot: Any) -> dict[Any, Any] | None:
    parts = snapshot.parts if isinstance(snapshot, Parts) else snapshot
    if _is_frame(snapshot):
        rows = [dict(zip(parts["columns"], row, strict=True)) for row in parts["data"]]
        # After `as_index=False` or `reset_index`, the first column says what a row is about.
        firsts = [row[0] for row in parts["data"] if row and isinstance(row[0], str)]
        is_named = len(set(firsts)) == len(rows)
        return dict(zip(firsts if is_named else map(_label, parts["index"]), rows, strict=True))
    if isinstance(parts, list) and all(isinstance(part, tuple) and part[1:] for part in parts):
        return {_label(p[0]): p[1] if len(p) == 2 else p[1:] for p in parts}
    if isinstance(parts, list) and all(isinstance(part, dict | Parts) for part in parts):
        return dict(enumerate(parts))
    return parts if isinstance(parts, dict) else None


def _is_frame(snapshot: Any) -> bool:
    return isinstance(snapshot, Parts) and snapshot.kind == "DataFrame"


def _label(key: Any) -> str:
    return show(key).strip("'")


def _value(value: Any, text: str) -> str:
    snapshot = snapshot_of(value)
    if _is_frame(snapshot):
        return f"a DataFrame of {counted(len(snapshot.parts['data']), 'row')}"
    if not is_number(snapshot):
        return cut(text, _MAX_VALUE)
    return f"{snapshot:,}" if isinstance(snapshot, int | Decimal) else f"{snapshot:,.12g}"
