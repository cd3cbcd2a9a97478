"""The catalogue of counting mistakes. Each one yields the edits that would make it at a node."""

import ast
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from fixturesmith._mutants import lookalikes
from fixturesmith._mutants.source import PythonFile
from fixturesmith._shape.model import Shape

Edits = Iterator[tuple[ast.expr, str]]

_LOOSE = (ast.BoolOp, ast.IfExp, ast.Lambda, ast.NamedExpr, ast.Compare, ast.BinOp, ast.UnaryOp)
_BOUNDARIES = {ast.Lt: ("<", "<="), ast.LtE: ("<=", "<"), ast.Gt: (">", ">="), ast.GtE: (">=", ">")}
_ENDS = {"min": "max", "first": "last", "head": "tail", "idxmin": "idxmax"}
_ENDS |= {last: first for first, last in _ENDS.items()}
_DAY_LENGTH, _MONTH_LENGTH, _HOUR_LENGTH = len("2026-03-02"), len("2026-03"), len("2026-03-02T09")


@dataclass(frozen=True)
class Code:
    source: PythonFile
    shapes: Sequence[Shape]
    words: set[str]

    def text(self, node: ast.expr) -> str:
        """A node's text, safe to use as an operand."""
        text = self.source.text_of(node)
        return f"({text})" if isinstance(node, _LOOSE) else text

    def within(self, outer: ast.expr, inner: ast.expr, new: str) -> tuple[ast.expr, str]:
        """An edit of `inner` that shows all of `outer`, so that it can be read."""
        (start, end), (left, right) = self.source.span(outer), self.source.span(inner)
        return outer, self.source.text[start:left] + new + self.source.text[right:end]

    def quoted(self, node: ast.expr, value: str) -> tuple[ast.expr, str]:
        """Another string in the same quotes."""
        quote = self.source.text_of(node)[-1]
        plain = value.isprintable() and not {quote, "\\"} & {*value}
        return node, quote + value + quote if plain else repr(value)

    def renamed(self, node: ast.Attribute, name: str) -> tuple[ast.expr, str]:
        return node, self.source.text_of(node).removesuffix(node.attr) + name

    def is_label(self, node: ast.expr) -> bool:
        """Whether a string is written out, as a key or in a text, rather than looked up."""
        outer = self.source.parent(node)
        if isinstance(outer, ast.Subscript):
            return not isinstance(outer.ctx, ast.Load)
        is_key = isinstance(outer, ast.Dict) and node in outer.keys
        return is_key or isinstance(outer, ast.JoinedStr | ast.Return)

    def is_looked_into(self, key: ast.expr) -> bool:
        """Whether the value under a key is itself indexed."""
        lookup = self.source.parent(key)
        outer = self.source.parent(lookup) if lookup else None
        return isinstance(outer, ast.Subscript) and outer.value is lookup

    def is_tested(self, node: ast.AST) -> bool:
        """Whether only the truth of a node matters."""
        match self.source.parent(node):
            case ast.If(test=test) | ast.IfExp(test=test) | ast.While(test=test):
                return test is node
            case ast.comprehension(ifs=conditions):
                return node in conditions
            case ast.UnaryOp(op=ast.Not()) | ast.Call(func=ast.Name("bool")):
                return True
            case ast.BoolOp() as outer:
                return self.is_tested(outer)
        return False


def field_swapped(node: ast.AST, code: Code) -> Edits:
    match node:
        case ast.Constant(value=str(key)) if not code.is_label(node):
            # Looking inside a field of another type would only crash.
            names = lookalikes.partners(code.shapes, key, alike_only=code.is_looked_into(node))
            yield from (code.quoted(node, new) for new in names)
        case ast.Attribute(value=ast.Name(id=owner), attr=key, ctx=ast.Load()):
            is_called = getattr(code.source.parent(node), "func", None) is node
            if owner not in ("self", "cls") and not is_called:
                names = lookalikes.partners(code.shapes, key)
                yield from (code.renamed(node, new) for new in names if new.isidentifier())


def presence_confused(node: ast.AST, code: Code) -> Edits:
    if not isinstance(node, ast.expr) or not (test := _presence_test(node, code)):
        return
    way, negated, row, key = test
    if not any(lookalikes.fields_named(shape, str(key.value)) for shape in code.shapes):
        return
    value = f"{code.text(row)}.get({code.text(key)})"
    truthy = value if code.is_tested(node) else f"bool({value})"
    ways = {
        "present": f"{code.text(key)} {'not in' if negated else 'in'} {code.text(row)}",
        "non-null": f"{value} {'is' if negated else 'is not'} None",
        "truthy": f"not {value}" if negated else truthy,
    }
    if not lookalikes.has_nulls(code.shapes, str(key.value)):
        # On such a ledger, present and non-null are one thing.
        del ways["non-null" if way != "non-null" else "present"]
    yield from ((node, text) for name, text in ways.items() if name != way)


def _presence_test(node: ast.expr, code: Code) -> tuple[str, bool, ast.expr, ast.Constant] | None:
    """How a node tests for a field, whether it is negated, and its row and key."""
    match node:
        case ast.Compare(ast.Constant(str()) as key, [ast.In() | ast.NotIn() as op], [row]):
            return "present", isinstance(op, ast.NotIn), row, key
        case ast.Compare(left, [ast.Is() | ast.IsNot() as op], [ast.Constant(None)]):
            if found := _lookup(left):
                return "non-null", isinstance(op, ast.Is), *found
    if code.is_tested(node) and (found := _lookup(node)):
        return "truthy", False, *found
    return None


def _lookup(node: ast.expr) -> tuple[ast.expr, ast.Constant] | None:
    match node:
        case ast.Call(ast.Attribute(row, "get"), [ast.Constant(str()) as key]):
            return row, key
        case ast.Subscript(row, ast.Constant(str()) as key):
            return row, key
    return None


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
    reads = any(_lookup(inner) for inner in ast.walk(node) if isinstance(inner, ast.expr))
    return reads and isinstance(node, ast.Subscript | ast.Call | ast.Tuple)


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
            if other := lookalikes.other_value(code.shapes, value, code.words):
                yield code.quoted(node, other)


def first_for_last(node: ast.AST, code: Code) -> Edits:
    match node:
        case ast.Subscript(owner, index, ast.Load()) if ast.unparse(index) in ("0", "-1"):
            if not _is_split(owner):
                yield code.within(node, index, "-1" if ast.unparse(index) == "0" else "0")
        case ast.Call(ast.Name("min" | "max") as name, [_]):
            yield code.within(node, name, _ENDS[name.id])
        case ast.Call(ast.Name("reversed"), [rows]):
            yield node, f"iter({code.text(rows)})"
        case ast.Call(ast.Name("next"), [ast.GeneratorExp() as rows, *default]):
            arguments = [f"reversed(list{code.text(rows)})", *map(code.text, default)]
            yield node, f"next({', '.join(arguments)})"
        case ast.Call(ast.Attribute(attr=name) as method) if name in _ENDS:
            yield code.renamed(method, _ENDS[name])
        case ast.keyword("keep", ast.Constant("first" | "last" as end) as value):
            yield code.quoted(value, _ENDS[end])


def _is_split(node: ast.expr) -> bool:
    method = getattr(getattr(node, "func", None), "attr", "")
    return method in ("split", "rsplit", "partition")


def day_cut(node: ast.AST, code: Code) -> Edits:
    match node:
        case ast.Subscript(_, ast.Slice(_, ast.Constant(end) as upper)) if end == _DAY_LENGTH:
            yield from (code.within(node, upper, str(n)) for n in (_MONTH_LENGTH, _HOUR_LENGTH))
        case ast.Subscript(ast.Call(ast.Attribute(time, "split"), [ast.Constant("T")])):
            yield node, code.text(time)
        case ast.Call(ast.Attribute(time, "date"), []):
            yield node, f"{code.text(node)}.replace(day=1)"
            yield node, code.text(time)
        case ast.Call(ast.Attribute(time, "astimezone" | "tz_convert")):
            yield node, code.text(time).removesuffix(".dt")
        case ast.Attribute(ast.Attribute(times, "dt"), "date"):
            yield node, code.text(times)
        case ast.Call(ast.Attribute(attr="strftime"), [ast.Constant(str(layout)) as argument]):
            if "%d" in layout:
                yield code.quoted(argument, layout.replace("%d", "01"))


MISTAKES: dict[str, Callable[[ast.AST, Code], Edits]] = {
    "field-swapped": field_swapped,
    "presence-confused": presence_confused,
    "distinct-dropped": distinct_dropped,
    "distinct-added": distinct_added,
    "condition-deleted": condition_deleted,
    "boundary-moved": boundary_moved,
    "tag-value-swapped": tag_value_swapped,
    "first-for-last": first_for_last,
    "day-cut": day_cut,
}
