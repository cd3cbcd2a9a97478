"""A pytest file that pins the right rule down on a witness."""

import ast
import builtins
import re
from collections.abc import Callable
from pprint import pformat
from textwrap import indent
from typing import Any

from fixturesmith._core.rows import Row
from fixturesmith._generate.frames import columns_of, object_columns
from fixturesmith._generate.realism import UNSEEN
from fixturesmith._search.rules.comparer import Call, Comparer
from fixturesmith._search.rules.rule import FRAME, PATH, Encode, Rule, called_with_rows, file_name
from fixturesmith._search.rules.snapshots import as_source
from fixturesmith._search.separation import Separation
from fixturesmith._shape.model import Shape
from fixturesmith._shape.violations import ledger_violations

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
_LONGEST_COMMENT = 60


def pytest_file(shape: Shape, rules: tuple[Rule, Rule], found: Separation, encode: Encode) -> str:
    right, wrong = rules
    rows = found.ledger
    # `check --fix` would change such rows, and with them the value that is asserted.
    is_odd = found.realism == UNSEEN or bool(ledger_violations(shape, rows))
    ignore = "  # fixturesmith: ignore" if is_odd else ""
    argument, setup = _argument(shape, right, rows, encode)
    with called_with_rows(rules, shape, encode) as (a, b):
        assertion = _assertion(f"{right.reference}({argument})", a, b, rows)
    comment = _one_line(f"{wrong.name} {'' if found.raised == 'b' else 'gives '}{found.b_repr}")
    body = [*setup, f"# The wrong rule would fail this: {comment}", *assertion]
    table = "" if right.takes == PATH else _rows_source(rows, ignore)
    imports = [line for line in right.definition if not line.startswith("def ")]
    needed = {
        "import pytest": found.raised == "a",
        "import pandas as pd": right.takes == FRAME,
        "from math import inf, nan": bool(table) and as_source(rows) is None,
    }
    name = re.sub(r"\W", "_", f"test_{right.reference}_on_a_witness")
    signature = f"def {name}({'tmp_path' * (right.takes == PATH)}):"
    top = "\n".join([*(line for line, is_needed in needed.items() if is_needed), *imports])
    blocks = [
        "\n\n".join(filter(None, [top, table])),
        *(line for line in right.definition if line.startswith("def ")),
        "\n".join([signature, *(indent(line, "    ") for line in body)]),
    ]
    return "\n\n\n".join(filter(None, blocks)) + "\n"


def _one_line(text: str) -> str:
    line = "".join(char if char.isprintable() else " " for char in text)
    return line if len(line) <= _LONGEST_COMMENT else f"...{line[-_LONGEST_COMMENT:]}"


def _rows_source(rows: list[Row], comment: str) -> str:
    lines = [indent(f"{pformat(row, width=94, sort_dicts=False)},", "    ") for row in rows]
    return "\n".join([f"ROWS = [{comment}", *lines, "]"]) if rows else "ROWS = []"


def _argument(shape: Shape, rule: Rule, rows: list[Row], encode: Encode) -> tuple[str, list[str]]:
    """What the rule is called with, and the lines that make it."""
    if rule.takes == FRAME:
        return "witness_frame", [
            f"witness_frame = pd.DataFrame(ROWS, columns={columns_of(shape, rows)!r})",
            *(
                f"witness_frame[{name!r}] = "
                f"pd.Series([row.get({name!r}) for row in ROWS], dtype=object)"
                for name in object_columns(shape, rows)
            ),
        ]
    if rule.takes == PATH:
        lines = [f"    {line!r}" for line in encode(rows).splitlines(keepends=True) or [b""]]
        setup = [
            f"witness_file = tmp_path / {file_name(shape)!r}",
            "witness_file.write_bytes(",
            *lines,
            ")",
        ]
        return "str(witness_file)" if rule.wants_text else "witness_file", setup
    return "ROWS", []


def _assertion(call: str, a: Call, b: Call, rows: list[Row]) -> list[str]:
    """An exact assertion that is seen to pass with the right rule and fail with the wrong one."""
    with Comparer(a, b).running() as comparer:
        error = comparer.compare(rows).a.error
    if error is not None:
        builtin = next(k for k in type(error).__mro__ if getattr(builtins, k.__name__, None) is k)
        return [f"with pytest.raises({builtin.__name__}):", f"    {call}"]
    lines = []
    for template, reading in _READINGS.items():
        literal, tells_apart = _literal_for(reading, a, b, rows)
        if literal is not None:
            lines = [f"assert {template.format(call)} == {literal}"]
            if tells_apart:
                break
    return lines


def _literal_for(
    reading: Callable[[Any], Any], a: Call, b: Call, rows: list[Row]
) -> tuple[str | None, bool]:
    """A literal equal to the right rule's value when so read, and whether the other's is not."""

    def literal_of(ledger: list[Row]) -> str | None:
        return as_source(reading(a(ledger)))

    def equals(rule: Call) -> Call:
        return lambda ledger: bool(reading(rule(ledger)) == ast.literal_eval(literal))

    with Comparer(literal_of, len).running() as comparer:
        literal = comparer.compare(rows).a.value
    with Comparer(equals(a), equals(b)).running() as comparer:
        outcome = comparer.compare(rows)
    return (literal if outcome.a.value else None), not outcome.b.value
