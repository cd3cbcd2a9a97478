"""The fields that a query can see. Loading only those makes a call on a wide ledger far quicker."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

# What a syntax tree holds if the query reaches columns without naming them.
_UNNAMED = frozenset(
    {"star", "positional_reference", "natural", "pivot", "show_ref", "query", "query_table"}
)


@dataclass(frozen=True)
class QueryNames:
    """Names in lower case. In `usage.cost`, `usage` is an outer one and `cost` is used whole."""

    whole: frozenset[str]
    outer: frozenset[str]

    def narrowed(self, members: dict[str, Any]) -> dict[str, Any]:
        """A struct's member types, but for those that the query can't see."""
        kept = {}
        for key, kind in members.items():
            if key.lower() in self.whole:
                kept[key] = kind
            elif key.lower() in self.outer:
                kept[key] = self.narrowed(kind) if isinstance(kind, dict) else kind
        # A struct can't be empty.
        return kept or dict([next(iter(members.items()))])


def names_in(connection: "DuckDBPyConnection", query: str) -> QueryNames | None:
    """None if the query may see every field, as `SELECT *` does."""
    ((text,),) = connection.execute("SELECT json_serialize_sql(?::VARCHAR)", [query]).fetchall()
    tree = json.loads(text)
    whole: set[str] = set()
    outer: set[str] = set()
    tables, columns = set(), set()
    for node in _nodes(tree):
        if "column_names" in node:
            *holders, last = map(str.lower, node["column_names"])
            outer.update(holders)
            columns.add(last)
            continue
        if node.get("type") == "BASE_TABLE":
            if node.get("column_name_alias"):
                return None
            tables |= {node["table_name"].lower(), node["alias"].lower()}
        # Any other text may be a name too, as in `USING (id)` or `note.upper()`.
        for value in node.values():
            texts = value if isinstance(value, list) else [value]
            whole.update(text.lower() for text in texts if isinstance(text, str))
    # A table's own name stands for a whole row.
    if tree["error"] or whole & _UNNAMED or columns & tables:
        return None
    return QueryNames(frozenset(whole | columns), frozenset(outer))


def _nodes(tree: Any) -> Iterator[dict[str, Any]]:
    if isinstance(tree, dict):
        yield tree
        tree = list(tree.values())
    if isinstance(tree, list):
        for branch in tree:
            yield from _nodes(branch)
