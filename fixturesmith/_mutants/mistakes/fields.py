"""Mistakes in reading a field: the wrong one, the wrong test for it, or its raw spelling."""

import ast

from fixturesmith._mutants.mistakes.code import Code, Edits, field_lookup

_FOLDS = ("lower", "upper", "casefold", "strip")
_NULL_TESTS = ("notna", "notnull", "isna", "isnull", "count")


def field_swapped(node: ast.AST, code: Code) -> Edits:
    match node:
        case ast.Constant(str(key)) if _names_a_field(node, code):
            is_presence = _asks_if_present(node, code)
            for other in code.lookalikes.partners(key, by_presence=is_presence):
                yield code.quoted(node, other)
        case ast.Attribute(owner, key, ast.Load()) if _may_be_a_row(owner, code):
            if getattr(code.source.parent(node), "func", None) is not node:
                is_presence = _is_null_tested(node, code)
                for other in code.lookalikes.attribute_partners(key, by_presence=is_presence):
                    yield code.renamed(node, other)


def _names_a_field(text: ast.Constant, code: Code) -> bool:
    """Whether a string may be looked up, as opposed to being written out or compared with."""
    outer = code.source.parent(text)
    if isinstance(outer, ast.Compare):
        return outer.left is text and isinstance(outer.ops[0], ast.In | ast.NotIn)
    if isinstance(outer, ast.Tuple | ast.List | ast.Set):
        return not isinstance(code.source.parent(outer), ast.Compare)
    return not isinstance(outer, ast.MatchValue) and not code.is_label(text)


def _may_be_a_row(owner: ast.expr, code: Code) -> bool:
    if isinstance(owner, ast.Name):
        return owner.id not in ("self", "cls", "args") and owner.id not in code.source.imported
    # As in `reply.usage.input_tokens`.
    return isinstance(owner, ast.Attribute) and bool(code.lookalikes.named(owner.attr))


def _asks_if_present(key: ast.Constant, code: Code) -> bool:
    outer = code.source.parent(key)
    if isinstance(outer, ast.Subscript | ast.Call):
        return _is_null_tested(outer, code)
    # It stands in `key in row`, or in a constant or a list that could be used for anything.
    return True


def _is_null_tested(value: ast.expr, code: Code) -> bool:
    match code.source.parent(value):
        case ast.Compare(ops=[ast.Is() | ast.IsNot()]):
            return True
        case ast.Attribute(attr=method):
            return method in _NULL_TESTS
    return code.is_tested(value)


def folding_dropped(node: ast.AST, code: Code) -> Edits:
    match node:
        case ast.Call(ast.Attribute(text, method), [], []) if method in _FOLDS:
            # `if line.strip():` only asks for a blank.
            if not code.is_tested(node) and not isinstance(text, ast.Constant):
                yield node, code.text(text).removesuffix(".str")


def presence_confused(node: ast.AST, code: Code) -> Edits:
    if not isinstance(node, ast.expr) or not (test := _presence_test(node, code)):
        return
    way, negated, row, key = test
    if not code.lookalikes.named(str(key.value)):
        return
    value = f"{code.text(row)}.get({code.text(key)})"
    truthy = value if code.is_tested(node) else f"bool({value})"
    ways = {
        "present": f"{code.text(key)} {'not in' if negated else 'in'} {code.text(row)}",
        "non-null": f"{value} {'is' if negated else 'is not'} None",
        "truthy": f"not {value}" if negated else truthy,
    }
    if not any(field.null for field in code.lookalikes.named(str(key.value))):
        # On such a ledger, present and non-null are one thing.
        del ways["non-null" if way != "non-null" else "present"]
    yield from ((node, text) for name, text in ways.items() if name != way)


def _presence_test(node: ast.expr, code: Code) -> tuple[str, bool, ast.expr, ast.Constant] | None:
    """How a node tests for a field, whether it is negated, and its row and key."""
    match node:
        case ast.Compare(ast.Constant(str()) as key, [ast.In() | ast.NotIn() as op], [row]):
            return "present", isinstance(op, ast.NotIn), row, key
        case ast.Compare(left, [ast.Is() | ast.IsNot() as op], [ast.Constant(None)]):
            if found := field_lookup(left):
                return "non-null", isinstance(op, ast.Is), *found
    if code.is_tested(node) and (found := field_lookup(node)):
        return "truthy", False, *found
    return None
