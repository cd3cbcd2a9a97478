"""What each function or class of a project may do with a row's keys, judged by its text alone."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from importlib.util import find_spec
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
# These show all that an object stores.
_DUMPS_OBJECTS = frozenset(
    {"asdict", "astuple", "model_dump", "model_dump_json", "vars", "__dict__", "repr", "NamedTuple"}
)
# What runs around the tests of a class or a module without being named by them.
_SET_UP = re.compile(r"set_?up(_?(class|module|method|function))?|asyncSetUp", re.IGNORECASE)
_LOOKUPS = frozenset(
    {"get", "pop", "setdefault", "getattr", "hasattr", "itemgetter", "groupby", "sort_values"}
)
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
    statement: ast.stmt | None = None
    # Its functions, by the name that calls them.
    functions: list[tuple[str, Function]] = field(default_factory=list)
    bases: set[str] = field(default_factory=set)
    # Whether it dumps objects or is a test that compares them, and so may see what is stored.
    compares_objects: bool = False
    # Whether it runs for tests that don't name it, as `setUp` or an autouse fixture does.
    is_set_up: bool = False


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


def bound_names(definition: Definition) -> Iterator[str]:
    """The names that it gives a value, also in a function or by importing from a library."""
    yield from definition.defines
    for node in ast.walk(definition.statement or ast.Pass()):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id
        elif isinstance(node, ast.arg):
            yield node.arg
        elif isinstance(node, ast.ImportFrom) and _is_installed(node.module or ""):
            yield from (each.asname or each.name for each in node.names)


@cache
def _is_installed(module: str) -> bool:
    try:
        return find_spec(module.partition(".")[0]) is not None
    except ValueError:  # as for `__main__`
        return True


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
    definition.statement = statement
    definition.is_set_up = bool(_SET_UP.fullmatch(owner))
    for node in ast.walk(statement):
        definition.uses.update(_names_in(node))
        if isinstance(node, ast.Call):
            no_reads.update(_note_call(node, definition, owner))
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):  # a docstring
            no_reads.add(node.value)
        elif isinstance(node, ast.AnnAssign):
            _note_field(node, definition)
        elif isinstance(node, Function):
            definition.functions.append((owner if node.name == "__init__" else node.name, node))
            if node.name == "__init__":  # it may do more than store its parameters
                definition.reads |= {each.arg for each in (*node.args.args, *node.args.kwonlyargs)}
        if node not in no_reads:
            definition.reads.update(_keys_in(node, definition.is_in_tests))
        definition.compares_objects |= definition.is_in_tests and _compares_objects(node)
    definition.compares_objects |= bool(definition.uses & _DUMPS_OBJECTS)
    is_snapshot_test = definition.is_in_tests and any("snapshot" in n for n in definition.uses)
    if is_snapshot_test or (definition.uses | definition.reads) & _TAKES_ALL_KEYS:
        definition.reads.add(ANY_KEY)


def _names_in(node: ast.AST) -> list[str]:
    if isinstance(node, ast.Name | ast.Attribute):
        return [name_of(node)]
    if isinstance(node, ast.arg):  # it may name a pytest fixture
        return [node.arg]
    if isinstance(node, ast.Call) and name_of(node) in ("usefixtures", "getfixturevalue"):
        return list(map(text_of, node.args))
    if isinstance(node, ast.alias):
        return node.name.split(".")
    return (node.module or "").split(".") if isinstance(node, ast.ImportFrom) else []


def _note_call(call: ast.Call, definition: Definition, owner: str) -> Iterator[ast.AST]:
    """Yields the nodes that name a key only to copy its value."""
    callee = owner if name_of(call) == "cls" else name_of(call)
    for keyword in call.keywords:
        definition.is_set_up |= keyword.arg == "autouse"
        if keyword.arg and callee[:1].isupper() and (source := _looked_up(keyword.value)):
            key = text_of(source) or name_of(source)
            definition.copies.add(CopiedValue(key, callee, keyword.arg))
            yield from (keyword.value, source)


def _looked_up(node: ast.expr) -> ast.expr | None:
    """The node that names the key in `row.key`, `row["key"]` or `row.get("key")`."""
    if isinstance(node, ast.Subscript) and text_of(node.slice):
        return node.slice
    if isinstance(node, ast.Call) and name_of(node) == "get" and node.args:
        return node.args[0] if text_of(node.args[0]) else None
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
    if not is_in_tests and _QUERY.search(text := text_of(node)):
        return [text, *re.findall(r"\w+", text)]
    looked_up: list[ast.AST] = [] if is_in_tests else [node]
    if isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Load):
        looked_up = [node.slice] if is_in_tests else []
    elif isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.In | ast.NotIn):
        looked_up = [node.left]
    elif isinstance(node, ast.Call) and name_of(node) in _LOOKUPS:
        looked_up = list(node.args)
    return [text for text in map(text_of, looked_up) if text not in ("", ANY_KEY)]


def text_of(node: ast.AST) -> str:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""


def _compares_objects(node: ast.AST) -> bool:
    if isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.Eq | ast.NotEq):
        return not (_is_plain(node.left) or _is_plain(node.comparators[0]))
    if isinstance(node, ast.Compare):
        return name_of(node.comparators[0]) == "str"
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
    return isinstance(node, ast.Constant | ast.UnaryOp) and not re.search(r"[{(\n]", text_of(node))
