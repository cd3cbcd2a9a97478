"""CSV rows written as lists of cells under a header, as for `csv.writer` or a DataFrame."""

import ast
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from fixturesmith._check.candidates import Candidate
from fixturesmith._check.python.positions import literal, location_of, quote_of, span_of
from fixturesmith._check.python.values import List, Node, Value, is_scalar
from fixturesmith._core.source_text import Edit, SourceText
from fixturesmith._ledger.csv.scanner import table_of_cells
from fixturesmith._ledger.positions import UNKNOWN, Route, RowPosition


def list_candidates(source: SourceText, table: List) -> Iterator[Candidate]:
    """The first item of `table` is its header."""
    header, *others = table.items
    records = [each for each in others if _is_record(each, header)]
    cells = []
    for record in records:
        cells.append([str(_cell(value)) for value in record.items])
    names, indexes = table_of_cells(header.items, cells)
    is_whole = table.exact and len(set(records)) == len(others)
    for record in map(records.__getitem__, indexes):
        yield Candidate(
            dict(zip(names, map(_cell, record.items), strict=True)),
            location_of(source, record.node),
            _CellsPosition(source, record.node, names).at,
            group=table,
            fixture=location_of(source, table.node) if is_whole else None,
            is_tabular=True,
            is_converted=True,
        )


def _is_record(value: Value, header: List) -> bool:
    """A list of another length, or of the columns' names, is something else."""
    return (
        isinstance(value, List)
        and value.exact
        and value.stands_alone
        and len(value.items) == len(header.items)
        and 2 * sum(cell in header.items for cell in value.items) <= len(header.items)
    )


def _cell(value: Value) -> Any:
    if value is None:
        return ""
    return value if is_scalar(value) else UNKNOWN


@dataclass(frozen=True)
class _CellsPosition(RowPosition):
    """Only a cell that is written as "" or None is filled. No column is added."""

    source: SourceText = field(compare=False, repr=False)
    node: Node
    names: tuple[str, ...]

    def at(self, route: Route) -> RowPosition | None:
        return None if route else self

    def takes(self, key: str, *, is_blank: bool) -> bool:
        return key in self._blanks()

    def add(self, fields: Mapping[str, Any]) -> list[Edit]:
        blanks, quote = self._blanks(), quote_of(self.source, self.node)
        return [
            Edit(*span_of(self.source, blanks[key]), literal(value, quote))
            for key, value in fields.items()
        ]

    def _blanks(self) -> dict[str, ast.expr]:
        cells = self.node.elts if isinstance(self.node, ast.List | ast.Tuple) else []
        if len(cells) != len(self.names) or any(isinstance(each, ast.Starred) for each in cells):
            return {}
        return {
            name: cell
            for name, cell in zip(self.names, cells, strict=True)
            if isinstance(cell, ast.Constant) and cell.value in ("", None)
        }
