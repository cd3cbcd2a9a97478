"""What each function or class of a project may do with a row's keys, judged by its text alone."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from fixturesmith._check.python.values import name_of
from fixturesmith._core.python_code import Function, first_line, parse

# What a definition reads if it may refuse or compare every key.
ANY_KEY = "*"
# Such as a CSV writer, a strict model or schema, and pandas on whole rows.
_TAKES_ALL_KEYS = frozenset(
    {"DictWriter", "forbid", "additionalProperties", "drop_duplicates", "duplicated", "dropna"}
)
_LOOKUPS = frozenset({"get", "pop", "getattr", "hasattr", "itemgetter", "groupby", "sort_values"})
# A field of only these types takes whatever the ledger has there.
_PLAIN_TYPE = re.compile(r"(?:\W|Optional|None|Any|str|int|float|bool|[dD]ict|[lL]ist)*")
# A string that names fields among other words: SQL, a JSON path, a comparison or a template.
_QUERY = re.compile(r"\bSELECT\b|\$\.\w|\w [<>=!]=? |\{\w+[:!}]")
_TEMPLATE_CODE = re.compile(r"\{[{%].*?[%}]\}", re.DOTALL)
TEMPLATE_SUFFIXES = (".html", ".j2", ".jinja", ".jinja2", ".sql")


class CopiedValue(NamedTuple):
    """A value that only moves into an object, as in `Entry(branch=row.get("git_branch"))`."""

    key: str
    class_name: str
    attribute: str


@dataclass(eq=False)
class Definition:
    """A function, or another statement at the top of a module or of a class of tests."""

    file: Path
    lines: range
    is_in_tests: bool
    # The names that it defines, and those that it uses.
    defines: set[str]
    uses: set[str] = field(default_factory=set)
    # The keys and attributes whose values it may act on.
    reads: set[str] = field(default_factory=set)
    # Those that it only stores: a model's optional fields, and what it copies into objects.
    stores: set[str] = field(default_factory=set)
    copies: set[CopiedValue] = field(default_factory=set)
    # The keywords that its class and each of its functions take, by their name.
    accepts: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    # Its base classes, and what it calls with `**`.
    bases: set[str] = field(default_factory=set)
    unpacks_into: set[str] = field(default_factory=set)
    # Whether it is a test that compares more than plain values, and so may see what is stored.
    compares_objects: bool = False


def python_definitions(path: Path, is_in_tests: bool) -> Iterator[Definition]:
    try:
        statements = parse(path.read_bytes()).body
    except (OSError, SyntaxError, ValueError, RecursionError):
        return
    for statement in statements:
        bases = set(map(name_of, getattr(statement, "bases", ())))
        is_test_class = isinstance(statement, ast.ClassDef) and is_in_tests
        parts = getattr(statement, "body", ()) if is_test_class else [statement]
        for part in parts:
            first = first_line(part)
            lines = range(first, (part.end_lineno or first) + 1)
            definition = Definition(path, lines, is_in_tests, _defined_names(part), bases=bases)
            if is_test_class:  # a test runs with its class's bases and its `setUp`
                definition.defines.add(getattr(statement, "name", ""))
                definition.uses.update(bases)
            _scan(part, definition)
            yield definition


def template_definition(path: Path) -> Definition:
    """A page template or an SQL file, which may read any field that its code names."""
    text = path.read_text("utf-8", errors="replace")
    code = text if path.suffix == ".sql" else " ".join(_TEMPLATE_CODE.findall(text))
    return Definition(path, range(0), False, set(), reads=set(re.findall(r"\w+", code)))


def _defined_names(statement: ast.stmt) -> set[str]:
    if isinstance(statement, Function):
        attributes = (node for node in ast.walk(statement) if isinstance(node, ast.Attribute))
        return {statement.name, *(a.attr for a in attributes if isinstance(a.ctx, ast.Store))}
    names = set()
    for node in ast.walk(statement):
        if isinstance(node, Function | ast.ClassDef):
            names.add(node.name)
        elif isinstance(node, ast.alias) and node.asname:
            names.add(node.asname)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.update([] if isinstance(statement, ast.ClassDef) else [node.id])
    return {name for name in names if not name.startswith("__")}


def _scan(statement: ast.stmt, definition: Definition) -> None:
    # The nodes that name a key without reading it. The walk meets each after its parent.
    no_reads: set[ast.AST] = set()
    owner = getattr(statement, "name", "")
    for node in ast.walk(statement):
        definition.uses.update(_names_in(node))
        if isinstance(node, ast.Call):
            no_reads.update(_note_call(node, definition, owner))
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):  # a docstring
            no_reads.add(node.value)
        elif isinstance(node, ast.AnnAssign):
            definition.accepts[owner].add(name_of(node.target))
            _note_field(node, definition)
        elif isinstance(node, Function):
            parameters = {each.arg for each in (*node.args.args, *node.args.kwonlyargs)}
            definition.accepts[node.name] |= parameters
            if node.name == "__init__":  # it may do more than store them
                definition.accepts[owner] |= parameters
                definition.reads |= parameters
        if node not in no_reads:
            definition.reads.update(_keys_in(node, definition.is_in_tests))
        definition.compares_objects |= definition.is_in_tests and _compares_objects(node)
    is_snapshot_test = definition.is_in_tests and any("snapshot" in n for n in definition.uses)
    if is_snapshot_test or (definition.uses | definition.reads) & _TAKES_ALL_KEYS:
        definition.reads.add(ANY_KEY)


def _names_in(node: ast.AST) -> list[str]:
    if isinstance(node, ast.Name | ast.Attribute):
        return [name_of(node)]
    if isinstance(node, ast.arg):  # it may name a pytest fixture
        return [node.arg]
    if isinstance(node, ast.alias):
        return node.name.split(".")
    return (node.module or "").split(".") if isinstance(node, ast.ImportFrom) else []


def _note_call(call: ast.Call, definition: Definition, owner: str) -> Iterator[ast.AST]:
    """Yields the nodes that name a key only to copy its value."""
    callee = owner if name_of(call) == "cls" else name_of(call)
    for keyword in call.keywords:
        if keyword.arg is None:
            definition.unpacks_into.add(callee)
        elif callee[:1].isupper() and (source := _looked_up(keyword.value)):
            key = _text_of(source) or name_of(source)
            definition.copies.add(CopiedValue(key, callee, keyword.arg))
            yield from (keyword.value, source)


def _looked_up(node: ast.expr) -> ast.expr | None:
    """The node that names the key in `row.key`, `row["key"]` or `row.get("key")`."""
    if isinstance(node, ast.Subscript) and _text_of(node.slice):
        return node.slice
    if isinstance(node, ast.Call) and name_of(node) == "get" and node.args:
        return node.args[0] if _text_of(node.args[0]) else None
    return node if isinstance(node, ast.Attribute) else None


def _note_field(node: ast.AnnAssign, definition: Definition) -> None:
    """A model may validate a field that is required, or has a type of its own."""
    name = name_of(node.target)
    is_plain = isinstance(node.value, ast.Constant)
    is_plain &= bool(_PLAIN_TYPE.fullmatch(ast.unparse(node.annotation)))
    if is_plain or not definition.bases:
        definition.stores.add(name)
    else:
        definition.reads.add(name)


def _keys_in(node: ast.AST, is_in_tests: bool) -> list[str]:
    """Tests name keys in order to write rows, so there a string counts only in a lookup."""
    if isinstance(node, ast.Attribute):
        return [node.attr]
    if not is_in_tests and _QUERY.search(text := _text_of(node)):
        return [text, *re.findall(r"\w+", text)]
    looked_up: list[ast.AST] = [] if is_in_tests else [node]
    if isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Load):
        looked_up = [node.slice] if is_in_tests else []
    elif isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.In | ast.NotIn):
        looked_up = [node.left]
    elif isinstance(node, ast.Call) and name_of(node) in _LOOKUPS:
        looked_up = list(node.args)
    return [text for text in map(_text_of, looked_up) if text not in ("", ANY_KEY)]


def _text_of(node: ast.AST) -> str:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""


def _compares_objects(node: ast.AST) -> bool:
    if isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.Eq | ast.NotEq):
        return not (_is_plain(node.left) or _is_plain(node.comparators[0]))
    is_assertion = isinstance(node, ast.Call) and re.match(
        r"(?i)assert.*(equal|with)", name_of(node)
    )
    return bool(is_assertion) and not any(map(_is_plain, getattr(node, "args", ())[:2]))


def _is_plain(node: ast.expr) -> bool:
    """Whether it is a number, a short text or a list of them, which no dumped object equals."""
    if isinstance(node, ast.List | ast.Tuple | ast.Set):
        return all(map(_is_plain, node.elts))
    if isinstance(node, ast.Call):
        return name_of(node) in ("approx", "len", "Decimal")
    return isinstance(node, ast.Constant | ast.UnaryOp) and not re.search(r"[{(\n]", _text_of(node))
