"""Mistakes about order and time: which row wins, what is sorted, and where a day ends."""

import ast

from fixturesmith._mutants.mistakes.code import Code, Edits

_ENDS = {"min": "max", "first": "last", "head": "tail", "idxmin": "idxmax"}
_ENDS |= {last: first for first, last in _ENDS.items()}
_DAY_LENGTH, _MONTH_LENGTH, _HOUR_LENGTH = len("2026-03-02"), len("2026-03"), len("2026-03-02T09")


def first_wins(node: ast.AST, code: Code) -> Edits:
    """The first row of each key is kept where the last was, or the other way round."""
    match node:
        case ast.Assign([ast.Subscript(table, key)], value) if code.is_in_loop(node):
            if _is_key_of_a_row(key) and not _uses(value, table) and not _is_guarded(node, code):
                arguments = f"{_argument(key, code)}, {_argument(value, code)}"
                yield node, f"{code.text(table)}.setdefault({arguments})"
        case ast.Expr(ast.Call(ast.Attribute(table, "setdefault"), [key, value])):
            if code.is_in_loop(node) and _is_key_of_a_row(key):
                yield node, f"{code.text(table)}[{code.text(key)}] = {code.text(value)}"
        case ast.DictComp(key, _, [ast.comprehension(ast.Name(), rows)]):
            if not isinstance(key, ast.Name):  # a loop's own variable seldom repeats
                yield code.within(node, rows, f"reversed(list({code.source.text_of(rows)}))")


def _is_key_of_a_row(key: ast.expr) -> bool:
    return not isinstance(key, ast.Constant | ast.Slice | ast.UnaryOp)


def _uses(value: ast.expr, table: ast.expr) -> bool:
    """As `totals[key] = totals.get(key, 0) + 1` does, in which no row wins."""
    name = ast.unparse(table)
    return any(isinstance(n, ast.expr) and ast.unparse(n) == name for n in ast.walk(value))


def _is_guarded(store: ast.Assign, code: Code) -> bool:
    """Whether it stands under `if key not in table`, so that the first wins already."""
    match code.source.parent(store), store.targets[0]:
        case ast.If(ast.Compare(_, [ast.NotIn()], [asked])), ast.Subscript(table):
            return ast.unparse(asked) == ast.unparse(table)
    return False


def _argument(node: ast.expr, code: Code) -> str:
    return ast.unparse(node) if isinstance(node, ast.Tuple) else code.source.text_of(node)


def sort_dropped(node: ast.AST, code: Code) -> Edits:
    match node:
        case ast.Call(ast.Name("sorted"), [rows]):
            is_bare = isinstance(rows, ast.GeneratorExp)  # its text has the call's brackets
            yield node, f"list{code.text(rows)}" if is_bare else f"list({_argument(rows, code)})"
        case ast.Expr(ast.Call(ast.Attribute(attr="sort"), [])):
            yield node, "pass"
        case ast.Call(ast.Attribute(frame, "sort_values" | "sort_index")):
            yield node, code.text(frame)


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
