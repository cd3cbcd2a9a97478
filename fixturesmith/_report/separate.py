"""What `separate` says."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from fixturesmith._core import paths
from fixturesmith._core.rows import Row, to_json
from fixturesmith._core.words import counted, listed
from fixturesmith._report.terminal import table

if TYPE_CHECKING:
    from fixturesmith._search.separation import Separation
    from fixturesmith._shape.invariants import Invariant

_MOST_ROWS = 12
_MOST_BREAKS = 4
_WIDEST_ROW = 300
_WIDEST_CELL = 70
_MEANINGS = {
    "real": "rows of the ledger, in their order",
    "recombined": "real rows with values moved or changed; every invariant holds",
    "unseen": "one step outside what the ledger has had",
}


def separation_lines(found: "Separation", names: tuple[str, str], last: str) -> list[str]:
    """`last` is the last level that was searched."""
    lines = list(_witness_lines(found, names) if found else _nothing_lines(found, last))
    lines += [f"Note: {note}" for note in found.notes]
    return lines if lines[-1] else lines[:-1]


def _nothing_lines(found: "Separation", last: str) -> Iterator[str]:
    if found.fixture:
        yield _tie(found.fixture)
    yield (
        f"No difference found in {counted(found.tried, 'ledger')} of up to "
        f"{counted(found.longest, 'row')}. That does not prove that the rules are the same."
    )
    if (whole := found.whole) and not whole["differs"]:
        yield f"On the whole ledger ({counted(whole['rows'], 'row')}), {_both(whole)}."
    further = "--tries N" if last == "unseen" else "--realism unseen"
    yield f"Search further with {further}."


def _tie(fixture: dict[str, Any]) -> str:
    return f"The fixture does not tell the rules apart: {_both(fixture)}."


def _both(summary: dict[str, Any]) -> str:
    value = _cut(summary["a_repr"], _WIDEST_CELL)
    return "both raise" if value.startswith("raises ") else f"both give {value}"


def _witness_lines(found: "Separation", names: tuple[str, str]) -> Iterator[str]:
    count = counted(len(found.rows), f"{found.realism} row")
    if found.fixture and found.fixture["differs"]:
        yield "The fixture tells the rules apart."
    elif found.fixture:
        yield f"{_tie(found.fixture)} Add {count}:"
    else:
        yield f"The rules differ on {f'{count}:' if found.rows else 'the empty ledger.'}"
    if found.rows:
        yield ""
        yield from _row_lines(found.rows, found.fields)
    yield ""
    yield from _values_table(found, names)
    yield ""
    if found.raised:
        was_searched = not (found.fixture and found.fixture["differs"])
        tail = "; no ledger tried gave two different values" if was_searched else ""
        yield f"One rule raises where the other returns{tail}."
    if found.fields:
        yield f"Fields that matter: {listed(found.fields)}."
    if found.rows:
        yield f"Realism: {found.realism} ({_MEANINGS[found.realism or 'real']})."
    if found.breaks:
        yield "The rules agreed on every ledger tried that keeps the invariants. This one breaks:"
        yield from (f"  {_with_support(each)}" for each in found.breaks[:_MOST_BREAKS])
        if more := len(found.breaks[_MOST_BREAKS:]):
            yield f"  and {more:,} more, which --json lists"
    if found.allow:
        yield "If that can happen, say so under [tool.fixturesmith]:"
        yield f"  allow = {to_json(found.allow)}"


def _row_lines(rows: list[Row], fields: list[str]) -> Iterator[str]:
    shown = rows[:_MOST_ROWS]
    is_wide = any(len(to_json(row)) > _WIDEST_ROW for row in shown)
    for row in shown:
        yield f"  {_abridged(row, fields) if is_wide else to_json(row)}"
    if is_wide or len(rows) > len(shown):
        more = f"{counted(len(rows) - len(shown), 'more row')}; " * (len(rows) > len(shown))
        yield f"  ({more}-o FILE, --test and --json give the rows in full)"


def _abridged(row: Row, fields: list[str]) -> str:
    cells = []
    for path in fields:
        if values := paths.values_at(row, path):
            value = values[0] if paths.scope(path) == paths.ROOT else values
            cells.append(f"{to_json(path)}: {_cut(to_json(value), _WIDEST_CELL)}")
    return f"{{{', '.join([*cells, '...'])}}}" if cells else _cut(to_json(row), _WIDEST_CELL)


def _values_table(found: "Separation", names: tuple[str, str]) -> list[str]:
    heading = "fixture" if found.fixture else "witness"
    columns: list[list[str | None]] = [
        ["rule", *names],
        ["with them" if found.fixture and found.rows else heading, found.a_repr, found.b_repr],
    ]
    if whole := found.whole:
        title = f"whole ledger ({counted(whole['rows'], 'row')})"
        columns.append([title, whole["a_repr"], whole["b_repr"]])
    cells = [[str(title), *_told_apart(str(a), str(b))] for title, a, b in columns]
    return table(list(zip(*cells, strict=True)))


def _told_apart(first: str, second: str) -> list[str]:
    """Two texts cut to fit, so that the place where they first differ stays in view."""
    pairs = enumerate(zip(first, second, strict=False))
    alike = next((at for at, (x, y) in pairs if x != y), min(len(first), len(second)))
    is_hidden = first != second and alike > _WIDEST_CELL - 15
    start = alike - _WIDEST_CELL // 3 if is_hidden else 0
    return [_cut("..." * is_hidden + text[start:], _WIDEST_CELL) for text in (first, second)]


def _cut(text: str, width: int) -> str:
    return text if len(text) <= width else f"{text[: width - 3]}..."


def _with_support(invariant: "Invariant") -> str:
    weak = ", which could be chance" if invariant.weak else ""
    return f"{invariant} ({invariant.support:,} of {invariant.of:,}{weak})"
