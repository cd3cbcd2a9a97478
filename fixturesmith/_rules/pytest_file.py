"""A pytest file that calls a rule as the Caller does, and asserts exact values."""

import builtins
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from pprint import pformat
from textwrap import indent
from typing import Any

from fixturesmith._core.errors import Error
from fixturesmith._core.rows import Row, fresh
from fixturesmith._rules import sql
from fixturesmith._rules.caller import Answer, Caller
from fixturesmith._rules.frames import columns_of, object_columns
from fixturesmith._rules.literals import SourceWriter
from fixturesmith._rules.rule import FOLDER, FRAME, PATH, Rule
from fixturesmith._rules.snapshots import as_source, snapshot_of

# Ways to turn a value into one that a literal can equal, the most exact first.
_READINGS: dict[str, Callable[[Any], Any]] = {
    "{}": lambda value: value,
    '{}.to_dict("split")': lambda value: value.to_dict("split"),
    "list({}.items())": lambda value: list(value.items()),
    "list({})": list,
    "vars({})": vars,
    "[repr(item) for item in {}.items()]": lambda value: list(map(repr, value.items())),
    "sorted(map(repr, {}))": lambda value: sorted(map(repr, value)),
    "[repr(item) for item in {}]": lambda value: list(map(repr, value)),
    "{}.to_csv(lineterminator='|')": lambda value: value.to_csv(lineterminator="|"),
    "repr({})": repr,
}
_AS_LIST = "async def as_list(items):\n    return [item async for item in items]"
_MAX_COMMENT_LENGTH = 200


class PytestFile:
    """Tests of one rule. They need nothing of fixturesmith's."""

    def __init__(self, caller: Caller, rule: Rule) -> None:
        self._caller, self._rule = caller, rule
        self._feeder = caller.feeder
        self._writer = SourceWriter()
        self._functions: dict[str, None] = {}
        self._tables: list[str] = []
        self._tests: list[str] = []
        for line in (*(rule.loader.definition if rule.loader else ()), *rule.definition):
            if line.startswith(("def ", "QUERY")):
                self._functions[line] = None
            else:
                self._writer.needs(line)

    def add_test(
        self,
        name: str,
        rows: Sequence[Row],
        expected: Answer,
        wrong: Answer,
        *,
        comments: Sequence[str] = (),
        skip: str | None = None,
        ignored: bool = False,
    ) -> None:
        """A test that passes if the rule gives `expected` on the rows, and fails with `wrong`.

        `skip` is a reason to skip it. `ignored` keeps `check` away from the rows.
        """
        first = self._rule.loader or self._rule
        argument, setup = self._argument(first, rows, ignored)
        assertion = self._assertion(self._call(argument, rows), expected, wrong)
        body = [*setup, *(f"# {_one_line(comment)}" for comment in comments), *assertion]
        parameters = "tmp_path" if first.takes in (PATH, FOLDER) else ""
        identifier = re.sub(r"\W+", "_", f"test_{name}", flags=re.ASCII)
        lines = [f"def {identifier}({parameters}):", *(indent(line, "    ") for line in body)]
        if skip is not None:
            self._writer.needs("import pytest")
            lines.insert(0, f"@pytest.mark.skip(reason={skip!r})")
        self._tests.append("\n".join(lines))

    def text(self) -> str:
        top = "\n\n".join(filter(None, ["\n".join(self._writer.imports), *self._tables]))
        return "\n\n\n".join(filter(None, [top, *self._functions, *self._tests])) + "\n"

    def _call(self, argument: str, rows: Sequence[Row]) -> str:
        if loader := self._rule.loader:
            template = self._caller.call(loader, rows).template
            # A generator that the loader returns goes to the rule as it is.
            template = template if "asyncio" in template else "{}"
            argument = self._wrapped(template, f"{loader.reference}({argument})")
        template = self._caller.call(self._rule, rows).template
        return self._wrapped(template, f"{self._rule.reference}({argument})")

    def _wrapped(self, template: str, call: str) -> str:
        if "asyncio" in template:
            self._writer.needs("import asyncio")
        if "as_list" in template:
            self._functions[_AS_LIST] = None
        return template.format(call)

    def _argument(self, rule: Rule, rows: Sequence[Row], ignored: bool) -> tuple[str, list[str]]:
        """What the rule is called with, and the lines that make it."""
        if rule.takes in (PATH, FOLDER):
            return self._file(rule, rows)
        if rule.sql:
            return self._database(rule.sql, rows)
        if rule.item_class:
            return self._table([self._object(rule, row) for row in rows], ignored), []
        if as_source(list(rows)) is None:
            self._writer.needs("from math import inf, nan")
        table = self._table([_pretty(row) for row in rows], ignored)
        return self._frame(table, rows) if rule.takes == FRAME else (table, [])

    def _table(self, items: list[str], ignored: bool) -> str:
        """Add a list to the top of the file, and return its name."""
        name = f"ROWS_{len(self._tables) + 1}" if self._tables else "ROWS"
        comment = "  # fixturesmith: ignore" if ignored else ""
        lines = [f"{name} = [{comment}", *(indent(f"{item},", "    ") for item in items), "]"]
        self._tables.append("\n".join(lines) if items else f"{name} = []")
        return name

    def _object(self, rule: Rule, row: Row) -> str:
        kind: Any = rule.item_class
        with suppress(TypeError, ValueError):
            return self._writer.source(self._feeder.argument(rule, [fresh(row)])[0])
        with suppress(TypeError):
            if hasattr(kind, "model_validate"):  # it holds a type of its own, such as a URL
                return f"{self._writer.name_of(kind)}.model_validate({row!r})"
        raise Error(
            "bad-rule",
            f"A test can't make a {kind.__name__} of these rows by calling the class. Name the "
            "function that makes them with --via module:loader.",
        )

    def _frame(self, table: str, rows: Sequence[Row]) -> tuple[str, list[str]]:
        shape = self._feeder.shape
        self._writer.needs("import pandas as pd")
        lines = [f"witness_frame = pd.DataFrame({table}, columns={columns_of(shape, rows)!r})"]
        for name in object_columns(shape, rows):
            cells = f"[row.get({name!r}) for row in {table}]"
            lines.append(f"witness_frame[{name!r}] = pd.Series({cells}, dtype=object)")
        return "witness_frame", lines

    def _file(self, rule: Rule, rows: Sequence[Row]) -> tuple[str, list[str]]:
        content = self._feeder.encode(rows).splitlines(keepends=True) or [b""]
        lines = [
            f"witness_file = tmp_path / {self._feeder.file_name!r}",
            "witness_file.write_bytes(",
            *(f"    {line!r}" for line in content),
            ")",
        ]
        path = "witness_file" if rule.takes == PATH else "tmp_path"
        return f"str({path})" if rule.wants_text else path, lines

    def _database(self, query: str, rows: Sequence[Row]) -> tuple[str, list[str]]:
        table = self._feeder.database.table_for(query)
        written = table.rows(rows)
        self._writer.needs("import json")
        self._writer.needs("import duckdb")
        if as_source(written) is None:
            self._writer.needs("from math import inf, nan")
        # Its values are written for DuckDB, and no longer as the ledger has them.
        name = self._table([_pretty(row) for row in written], ignored=True)
        return "db", [
            f"columns = {_pretty(table.columns(rows))}",
            f"db = duckdb.connect(config={sql.CONFIG!r})",
            f"db.execute({sql.SET_ZONE!r})",
            "db.execute(",
            f"    {sql.CREATE_TABLE!r},",
            f"    [json.dumps({name}), json.dumps([columns])],",
            ")",
        ]

    def _assertion(self, call: str, expected: Answer, wrong: Answer) -> list[str]:
        if expected.error is not None:
            self._writer.needs("import pytest")
            kinds = type(expected.error).__mro__
            builtin = next(kind for kind in kinds if getattr(builtins, kind.__name__, None) is kind)
            return [f"with pytest.raises({builtin.__name__}):", f"    {call}"]
        lines = []
        for template, reading in _READINGS.items():
            writer = SourceWriter()
            try:
                literal = writer.source(snapshot_of(reading(expected.value)))
            except Exception:  # the reading does not apply to this value
                continue
            namespace: dict[str, Any] = {}
            exec("\n".join(writer.imports), namespace)
            pinned = eval(literal, namespace)
            if _passes(reading, expected, pinned):
                self._writer.imports.update(writer.imports)
                lines = [f"assert {template.format(call)} == {literal}"]
                if not _passes(reading, wrong, pinned):
                    break
        return lines


def _passes(reading: Callable[[Any], Any], answer: Answer, pinned: Any) -> bool:
    try:
        return answer.error is None and bool(reading(answer.value) == pinned)
    except Exception:
        return False


def _pretty(value: Any) -> str:
    return pformat(value, width=94, sort_dicts=False)


def _one_line(text: str) -> str:
    line = "".join(char if char.isprintable() else " " for char in text)
    return line if len(line) <= _MAX_COMMENT_LENGTH else f"{line[:_MAX_COMMENT_LENGTH]}..."
