"""Mistakes in what goes into a total: repeats, terms and nulls."""

import ast

from fixturesmith._core.python_code import Function
from fixturesmith._mutants.mistakes.code import Code, Edits, field_lookup, names_in

_NULL_KEYWORDS = ("dropna", "skipna")
# pandas methods that leave out the rows with a null key, unless told otherwise.
_DROP_NULL_KEYS = ("groupby", "value_counts")


def distinct_dropped(node: ast.AST, code: Code) -> Edits:
    match node:
        case ast.SetComp() if not _needs_a_set(node, code):
            yield node, f"[{code.text(node)[1:-1]}]"
        case ast.Call(ast.Name("set" | "frozenset") as name, [_]) if not _needs_a_set(node, code):
            yield code.within(node, name, "list")
        case ast.Call(ast.Attribute(attr="nunique") as method):
            yield code.renamed(method, "count")
        case ast.Call(ast.Attribute(owner, "unique" | "drop_duplicates")):
            yield node, code.text(owner)


def _needs_a_set(node: ast.expr, code: Code) -> bool:
    return isinstance(code.source.parent(node), ast.BinOp | ast.Compare | ast.Attribute)


def distinct_added(node: ast.AST, code: Code) -> Edits:
    match node:
        case ast.Call(ast.Name("sum" | "Counter") as name, [ast.GeneratorExp(value)]):
            if _is_field_value(value):
                yield node, f"{name.id}(set{code.text(node).removeprefix(name.id)})"
        case ast.ListComp(value) if _is_field_value(value):
            yield node, f"list(dict.fromkeys({code.text(node)[1:-1]}))"
        case ast.Call(ast.Attribute(ast.Subscript(), "count") as method, []):
            yield code.renamed(method, "nunique")


def _is_field_value(node: ast.expr) -> bool:
    reads = any(field_lookup(inner) for inner in ast.walk(node) if isinstance(inner, ast.expr))
    return reads and isinstance(node, ast.Subscript | ast.Call | ast.Tuple)


def term_dropped(node: ast.AST, code: Code) -> Edits:
    match node:
        case ast.BinOp(left, ast.Add() | ast.Sub() as sign, right):
            if _is_amount(right, code):
                yield node, _term(left, code)
            is_first = not (isinstance(left, ast.BinOp) and isinstance(left.op, ast.Add | ast.Sub))
            if is_first and isinstance(sign, ast.Add) and _is_amount(left, code):
                yield node, _term(right, code)
        case ast.AugAssign(_, ast.Add() | ast.Sub(), value) if _is_amount(value, code):
            if _is_one_of_several(node, code):
                yield node, "pass"


def _term(node: ast.expr, code: Code) -> str:
    return code.source.text_of(node) if isinstance(node, ast.BinOp) else code.text(node)


def _is_amount(node: ast.expr, code: Code) -> bool:
    return any(map(code.lookalikes.is_amount, names_in(node)))


def _is_one_of_several(step: ast.AugAssign, code: Code) -> bool:
    """Whether its function adds other things to the same total."""
    scope = next((each for each in code.source.ancestors(step) if isinstance(each, Function)), step)
    targets = [ast.unparse(n.target) for n in ast.walk(scope) if isinstance(n, ast.AugAssign)]
    return targets.count(ast.unparse(step.target)) > 1


def nulls_confused(node: ast.AST, code: Code) -> Edits:
    match node:
        case ast.Call(ast.Attribute(frame, "dropna" | "fillna")):
            yield node, code.text(frame)
        case ast.Call(ast.Attribute(attr=method), arguments, keywords):
            given = [each.value for each in keywords if each.arg in _NULL_KEYWORDS]
            for value in given:
                if isinstance(value, ast.Constant):
                    yield code.within(node, value, str(not value.value))
            # `itertools.groupby` has the same name.
            is_pandas = method in _DROP_NULL_KEYS and not code.text(node).startswith("itertools")
            if is_pandas and not given:
                opening = code.text(node).removesuffix(")").rstrip().removesuffix(",")
                yield node, f"{opening}{', ' if arguments or keywords else ''}dropna=False)"
