"""The source in which the search looks for the fields and constants that matter to a mutant."""

import ast
from collections.abc import Iterator

from fixturesmith._core.python_code import Function, parse
from fixturesmith._mutate.causes.reach import Reach


def focus_of(reach: Reach) -> str:
    """The changed code in both versions, the functions that ran with it, and what those name."""
    source, line = reach.mutant.source, reach.site.line
    ran = {at for call in reach.direct_calls for file, at in call.lines if file == source.name}
    units = [*_units(source.tree), *_units(parse(reach.mutant.content))]

    def lines(unit: ast.stmt) -> range:
        return range(unit.lineno, (unit.end_lineno or 0) + 1)

    found = [unit for unit in units if line in lines(unit)]
    found += [unit for unit in units if unit not in found and not ran.isdisjoint(lines(unit))]
    defining = [(unit, _names_defined(unit)) for unit in units]
    for unit in found:  # it grows
        named = {getattr(node, "id", None) or getattr(node, "attr", "") for node in ast.walk(unit)}
        found += [other for other, names in defining if names & named and other not in found]
    return "\n".join(dict.fromkeys(map(ast.unparse, found)))


def _units(holder: ast.Module | ast.ClassDef) -> Iterator[ast.stmt]:
    for statement in holder.body:
        yield from _units(statement) if isinstance(statement, ast.ClassDef) else [statement]


def _names_defined(unit: ast.stmt) -> set[str]:
    if isinstance(unit, Function):
        return {unit.name}
    names = (node for node in ast.walk(unit) if isinstance(node, ast.Name))
    return {node.id for node in names if isinstance(node.ctx, ast.Store)}
