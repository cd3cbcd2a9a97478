"""SQL rules, which run in DuckDB on the table `ledger`.

The rows and the names of their fields reach DuckDB as JSON in bound parameters, never as SQL.
"""

import json
import re
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from fixturesmith._core.errors import Error
from fixturesmith._core.rows import Row
from fixturesmith._rules.errors import UnusableRule
from fixturesmith._rules.rule import TABLE, Rule
from fixturesmith._rules.sql_names import names_in
from fixturesmith._rules.sql_table import SqlTable
from fixturesmith._shape.model import Shape

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

# One thread, so that rows keep their order. A query reads no files and fetches no extensions.
CONFIG: dict[str, Any] = {"threads": 1, "enable_external_access": False}
SET_ZONE = "SET TimeZone = 'UTC'"
CREATE_TABLE = (
    "CREATE OR REPLACE TABLE ledger AS SELECT unnest(r) FROM (SELECT unnest(from_json(?, ?)) AS r)"
)
_QUOTED_OR_COMMENT = re.compile(r"""'[^']*'|"[^"]*"|--.*|/\*[\s\S]*?\*/""")


def sql_rule(name: str, query: str) -> Rule:
    try:
        import duckdb
    except ImportError:
        message = "A SQL rule needs DuckDB. Install it with: pip install 'fixturesmith[sql]'"
        raise Error("missing-extra", message) from None
    try:
        with duckdb.connect(config=CONFIG) as connection:
            kinds = [each.type for each in connection.extract_statements(query)]
    except duckdb.Error as error:
        raise Error("bad-rule", f"{name} is not SQL: {_first_line(error)}") from None
    if kinds != [duckdb.StatementType.SELECT]:
        raise Error("bad-rule", f"{name}: a SQL rule is one SELECT over the table `ledger`.")
    is_ordered = _is_ordered(query)
    fetched = "db.execute(QUERY).fetchall()"
    definition = (
        f"QUERY = {query!r}",
        "def rule(db):\n"
        f"    found = {fetched if is_ordered else f'sorted({fetched}, key=repr)'}\n"
        "    return found[0][0] if len(found) == len(db.description) == 1 else found",
    )
    function = partial(_run, query, is_ordered)
    return Rule(name, function, TABLE, sql=query, definition=definition, reference="rule")


def _run(query: str, is_ordered: bool, connection: "DuckDBPyConnection") -> Any:
    """One cell is given as its value, and any other result as a list of tuples."""
    found = connection.execute(query).fetchall()
    if len(found) == 1 and len(found[0]) == 1:
        return found[0][0]
    return found if is_ordered else sorted(found, key=repr)


def _is_ordered(query: str) -> bool:
    """Whether the outermost SELECT has an ORDER BY. Without one, the order means nothing."""
    text, nested = _QUOTED_OR_COMMENT.sub(" ", query), 1
    while nested:
        text, nested = re.subn(r"\([^()]*\)", " ", text)
    return re.search(r"\border\s+by\b", text, re.IGNORECASE) is not None


def _first_line(error: Exception) -> str:
    return " ".join(str(error).partition("\n\n")[0].split())


class Database:
    """A connection whose table `ledger` is filled anew for each call."""

    def __init__(self, shape: Shape | None) -> None:
        import duckdb

        if shape is None:
            raise UnusableRule("bad-argument", "A SQL rule needs shape= for its column types.")
        self._shape = shape
        self._connection = duckdb.connect(config=CONFIG)
        self._connection.execute(SET_ZONE)
        self._tables: dict[str, SqlTable] = {}
        self._narrowed: dict[str, SqlTable] = {}
        self._loaded: tuple[str, str] | None = None

    def close(self) -> None:
        self._connection.close()

    def filled(self, rows: Sequence[Row], query: str) -> "DuckDBPyConnection":
        if query not in self._narrowed:
            table, names = self.table_for(query), names_in(self._connection, query)
            self._narrowed[query] = table.narrowed(names) if names else table
        self._load(self._narrowed[query], rows)
        return self._connection

    def table_for(self, query: str) -> SqlTable:
        """Times are timestamps, unless the query takes them for text, as `left(ts, 10)` does."""
        import duckdb

        if query in self._tables:
            return self._tables[query]
        errors = []
        for parses_times in (True, False):
            table = SqlTable(self._shape, parses_times=parses_times)
            try:
                self._load(table, [])
                self._connection.execute(query)
            except duckdb.Error as error:
                errors.append(_first_line(error))
            else:
                return self._tables.setdefault(query, table)
        raise UnusableRule("bad-rule", f"The query can't run on the table `ledger`: {errors[0]}")

    def _load(self, table: SqlTable, rows: Sequence[Row]) -> None:
        parameters = json.dumps(table.rows(rows)), json.dumps([table.columns(rows)])
        if parameters != self._loaded:  # two rules are often called on one ledger
            self._loaded = None
            self._connection.execute(CREATE_TABLE, parameters)
            self._loaded = parameters
