"""A pytest file that pins the right rule down on a witness."""

import ast
import builtins
import re
from collections.abc import Callable
from functools import partial
from pprint import pformat
from textwrap import indent
from typing import Any

from fixturesmith._core.rows import Row, fresh
from fixturesmith._generate.realism import UNSEEN
from fixturesmith._judge.violations import ledger_violations
from fixturesmith._rules.calling import Encode, comparing, file_name
from fixturesmith._rules.comparer import Comparer
from fixturesmith._rules.frames import columns_of, object_columns
from fixturesmith._rules.rule import FRAME, PATH, Rule, RulePair
from fixturesmith._rules.snapshots import as_source
from fixturesmith._search.witness import Witness
from fixturesmith._shape.model import Shape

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


def pytest_file(shape: Shape, rules: RulePair, witness: Witness, encode: Encode) -> str:
    right = rules[0]
    rows = witness.ledger
    # `check --fix` would change such rows, and with them the value that is asserted.
    is_odd = witness.realism == UNSEEN or bool(ledger_violations(shape, rows))
    table = "" if right.takes == PATH else _rows_source(rows, ignored=is_odd)
    needed = {
        "import pytest": witness.raised == "a",
        "import pandas as pd": right.takes == FRAME,
        "from math import inf, nan": bool(table) and as_source(rows) is None,
    }
    functions = [line for line in right.definition if line.startswith("def ")]
    imports = [line for line, is_needed in needed.items() if is_needed]
    imports += [line for line in right.definition if line not in functions]
    top = "\n\n".join(filter(None, ["\n".join(imports), table]))
    blocks = [top, *functions, _test_function(shape, rules, witness, encode)]
    return "\n\n\n".join(filter(None, blocks)) + "\n"


def _test_function(shape: Shape, rules: RulePair, witness: Witness, encode: Encode) -> str:
    right, wrong = rules
    argument, setup = _argument(shape, right, witness.ledger, encode)
    with comparing(rules, shape, encode) as comparer:
        assertion = _assertion(f"{right.reference}({argument})", comparer, witness.ledger)
    verb = "" if witness.raised == "b" else "gives "
    comment = _one_line(f"{wrong.name} {verb}{witness.comparison.b}")
    body = [*setup, f"# The wrong rule would fail this: {comment}", *assertion]
    name = re.sub(r"\W", "_", f"test_{right.reference}_on_a_witness")
    parameters = "tmp_path" if right.takes == PATH else ""
    return "\n".join([f"def {name}({parameters}):", *(indent(line, "    ") for line in body)])


def _one_line(text: str) -> str:
    line = "".join(char if char.isprintable() else " " for char in text)
    return line if len(line) <= _LONGEST_COMMENT else f"...{line[-_LONGEST_COMMENT:]}"


def _rows_source(rows: list[Row], *, ignored: bool) -> str:
    comment = "  # fixturesmith: ignore" if ignored else ""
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


def _assertion(call: str, comparer: Comparer, rows: list[Row]) -> list[str]:
    """An exact assertion that is seen to pass with the right rule and fail with the wrong one."""
    error = comparer.compare(rows).a.error
    if error is not None:
        builtin = next(k for k in type(error).__mro__ if getattr(builtins, k.__name__, None) is k)
        return [f"with pytest.raises({builtin.__name__}):", f"    {call}"]
    lines = []
    for template, reading in _READINGS.items():
        literal = comparer.call("a", fresh(rows), partial(_literal, reading)).value
        if literal is None:
            continue
        right, wrong = (
            comparer.call(side, fresh(rows), partial(_equals, reading, literal)).value
            for side in "ab"
        )
        if right:
            lines = [f"assert {template.format(call)} == {literal}"]
            if not wrong:
                break
    return lines


def _literal(reading: Callable[[Any], Any], value: Any) -> str | None:
    return as_source(reading(value))


def _equals(reading: Callable[[Any], Any], literal: str, value: Any) -> bool:
    return bool(reading(value) == ast.literal_eval(literal))
