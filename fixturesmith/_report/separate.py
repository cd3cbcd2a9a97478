"""What `separate` says."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from fixturesmith._core import paths
from fixturesmith._core.rows import Row, to_json
from fixturesmith._core.words import counted, cut, listed, shared_length
from fixturesmith._report.terminal import table

if TYPE_CHECKING:
    from fixturesmith._invariants.invariant import Invariant
    from fixturesmith._rules.comparer import Comparison
    from fixturesmith._search.result import SearchResult
    from fixturesmith._search.witness import Witness

_MAX_ROWS = 12
_MAX_BREAKS = 4
_MAX_ROW_WIDTH = 300
_MAX_CELL_WIDTH = 70
_MEANINGS = {
    "real": "rows of the ledger, in their order",
    "recombined": "real rows with values moved or changed; every invariant holds",
    "unseen": "one step outside what the ledger has had",
}


def result_lines(result: "SearchResult", names: tuple[str, str], last: str) -> list[str]:
    """`last` is the last level that was searched."""
    if result.witness:
        lines = list(_witness_lines(result, result.witness, names))
    else:
        lines = list(_nothing_lines(result, last))
    lines += [f"Note: {note}" for note in result.notes]
    return lines if lines[-1] else lines[:-1]


def written_lines(result: "SearchResult", rows: int, file: str, notes: list[str]) -> Iterator[str]:
    yield f"Wrote {counted(rows, 'row')} to {file}."
    yield from notes
    if result.allow:
        yield "Add the `allow` line, or `fixturesmith check --fix` will undo the witness."


def _nothing_lines(result: "SearchResult", last: str) -> Iterator[str]:
    if result.on_fixture:
        yield _tie(result.on_fixture)
    yield (
        f"No difference found in {counted(result.tried, 'ledger')} of up to "
        f"{counted(result.longest, 'row')}. That does not prove that the rules are the same."
    )
    if (whole := result.on_whole) and not whole.differs:
        yield f"On the whole ledger ({counted(len(whole.ledger), 'row')}), {_both(whole)}."
    further = "--tries N" if last == "unseen" else "--realism unseen"
    yield f"Search further with {further}."


def _tie(on_fixture: "Comparison") -> str:
    return f"The fixture does not tell the rules apart: {_both(on_fixture)}."


def _both(comparison: "Comparison") -> str:
    value = cut(str(comparison.a), _MAX_CELL_WIDTH)
    return "both raise" if value.startswith("raises ") else f"both give {value}"


def _witness_lines(
    result: "SearchResult", witness: "Witness", names: tuple[str, str]
) -> Iterator[str]:
    rows, fixture = witness.rows, result.on_fixture
    count = counted(len(rows), f"{witness.realism} row")
    if fixture and fixture.differs:
        yield "The fixture tells the rules apart."
    elif fixture:
        yield f"{_tie(fixture)} Add {count}:"
    elif rows:
        yield f"The rules differ on {count}:"
    else:
        yield "The rules differ on the empty ledger."
    if rows:
        yield from ("", *_row_lines(rows, result.fields))
    yield from ("", *_values_table(result, witness, names), "")
    if witness.raised:
        tail = "" if fixture and fixture.differs else "; no ledger tried gave two different values"
        yield f"One rule raises where the other returns{tail}."
    if result.fields:
        yield f"Fields that matter: {listed(result.fields)}."
    if rows:
        yield f"Realism: {witness.realism} ({_MEANINGS[witness.realism]})."
    if breaks := witness.label.breaks:
        yield "The rules agreed on every ledger tried that keeps the invariants. This one breaks:"
        yield from (f"  {_with_support(each)}" for each in breaks[:_MAX_BREAKS])
        if more := len(breaks[_MAX_BREAKS:]):
            yield f"  and {more:,} more, which --json lists"
    if result.allow:
        yield "If that can happen, say so under [tool.fixturesmith]:"
        yield f"  allow = {to_json(result.allow)}"


def _row_lines(rows: list[Row], fields: Sequence[str]) -> Iterator[str]:
    shown, left_out = rows[:_MAX_ROWS], len(rows[_MAX_ROWS:])
    is_wide = any(len(to_json(row)) > _MAX_ROW_WIDTH for row in shown)
    for row in shown:
        yield f"  {_abridged(row, fields) if is_wide else to_json(row)}"
    if is_wide or left_out:
        more = f"{counted(left_out, 'more row')}; " if left_out else ""
        yield f"  ({more}-o FILE, --test and --json give the rows in full)"


def _abridged(row: Row, fields: Sequence[str]) -> str:
    cells = []
    for path in fields:
        if values := paths.values_at(row, path):
            value = values[0] if paths.scope(path) == paths.ROOT else values
            cells.append(f"{path}={cut(to_json(value), _MAX_CELL_WIDTH)}")
    return "  ".join([*cells, "..."]) if cells else cut(to_json(row), _MAX_CELL_WIDTH)


def _values_table(result: "SearchResult", witness: "Witness", names: tuple[str, str]) -> list[str]:
    title = "witness"
    if result.on_fixture:
        title = "with them" if witness.edited_rows else "fixture"
    compared = {title: witness.comparison}
    if whole := result.on_whole:
        compared[f"whole ledger ({counted(len(whole.ledger), 'row')})"] = whole
    columns = [["rule", *_told_apart(*names)]]
    columns += [[title, *_told_apart(str(each.a), str(each.b))] for title, each in compared.items()]
    return table(list(zip(*columns, strict=True)))


def _told_apart(first: str, second: str) -> list[str]:
    """Two texts cut to fit, so that the place where they first differ stays in view."""
    alike = shared_length(first, second)
    is_hidden = first != second and alike > _MAX_CELL_WIDTH - 15
    if is_hidden:
        start = alike - _MAX_CELL_WIDTH // 3
        first, second = f"...{first[start:]}", f"...{second[start:]}"
    return [cut(first, _MAX_CELL_WIDTH), cut(second, _MAX_CELL_WIDTH)]


def _with_support(invariant: "Invariant") -> str:
    weak = ", which could be chance" if invariant.weak else ""
    return f"{invariant} ({invariant.support:,} of {invariant.of:,}{weak})"
