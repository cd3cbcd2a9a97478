"""Mistakes in choosing the rows that count."""

import ast

from fixturesmith._mutants.mistakes.code import Code, Edits

_BOUNDARIES = {ast.Lt: ("<", "<="), ast.LtE: ("<=", "<"), ast.Gt: (">", ">="), ast.GtE: (">=", ">")}


def condition_deleted(node: ast.AST, code: Code) -> Edits:
    match node:
        case ast.BoolOp(operator, parts):
            for gone in parts:
                rest = [_operand(part, code) for part in parts if part is not gone]
                is_default = (
                    gone is not parts[-1] and not code.is_tested(node) and _is_literal(parts)
                )
                if not is_default:
                    yield node, (" and " if isinstance(operator, ast.And) else " or ").join(rest)
        case ast.BinOp(left, ast.BitAnd() | ast.BitOr(), right) if _is_mask(node):
            yield from ((node, code.text(side)) for side in (right, left))
        case ast.Subscript(frame, ast.Compare() | ast.Call() as mask) if _is_mask(mask):
            yield node, code.text(frame).removesuffix(".loc")
        case ast.If(test, body) if not isinstance(test, ast.BoolOp | ast.NamedExpr):
            leaves = isinstance(body[-1], ast.Continue | ast.Break | ast.Return | ast.Raise)
            yield test, str(not leaves)
        case ast.IfExp(test) if not isinstance(test, ast.BoolOp | ast.NamedExpr):
            yield test, "True"
        case ast.comprehension(ifs=tests):
            yield from ((t, "True") for t in tests if not isinstance(t, ast.BoolOp | ast.NamedExpr))
        case ast.Call(ast.Name("sum" | "any" | "all"), [ast.GeneratorExp(ast.Compare() as test)]):
            yield test, "True"


def _operand(node: ast.expr, code: Code) -> str:
    binds_tighter = isinstance(node, ast.Compare | ast.BinOp | ast.UnaryOp)
    return code.source.text_of(node) if binds_tighter else code.text(node)


def _is_literal(parts: list[ast.expr]) -> bool:
    return isinstance(parts[-1], ast.Constant | ast.Dict | ast.List | ast.Tuple)


def _is_mask(node: ast.AST) -> bool:
    """Whether this looks like a pandas condition."""
    match node:
        case ast.BinOp(left, _, right):
            return _is_mask(left) or _is_mask(right)
        case ast.Call(ast.Attribute(attr=method)):
            return method in ("notna", "notnull", "isna", "isnull", "isin", "between", "contains")
    return isinstance(node, ast.Compare)


def boundary_moved(node: ast.AST, code: Code) -> Edits:
    match node:
        case ast.Compare(left, operators, rights):
            start, end = code.source.span(node)
            text = code.source.text
            for before, operator in zip([left, *rights], operators, strict=False):
                if signs := _BOUNDARIES.get(type(operator)):
                    after = code.source.span(before)[1]
                    yield node, text[start:after] + text[after:end].replace(*signs, 1)


def tag_value_swapped(node: ast.AST, code: Code) -> Edits:
    match node:
        case ast.Constant(str(value)) if value and not code.is_label(node):
            if other := code.lookalikes.other_value(value, code.words):
                yield code.quoted(node, other)
