"""What each function or class of a project may do with a row's keys, judged by its text alone."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from fixturesmith._check.python.values import name_of
from fixturesmith._core.python_code import Function, first_line, parse

# What a definition reads if it may refuse or compare every key.
ANY_KEY = "*"
# Such as a CSV writer, a model or schema with a rule for other keys, and pandas on whole rows.
_TAKES_ALL_KEYS = {"DictWriter", "ConfigDict", "forbid", "additionalProperties"}
_TAKES_ALL_KEYS |= {"drop_duplicates", "duplicated", "dropna"}
# What runs around the tests of a class or a module without being named by them.
_SET_UP = re.compile(r"set_?up(_?(class|module|method|function))?|asyncSetUp", re.IGNORECASE)
_LOOKUPS = frozenset(
    {"get", "pop", "setdefault", "getattr", "hasattr", "itemgetter", "groupby", "sort_values"}
)
# A string that names fields among other words: SQL, a JSON path, a comparison or a template.
_QUERY = re.compile(r"\bSELECT\b|\$\.\w|\w [<>=!]=? |\{\w+[:!}]")
_TEMPLATE_CODE = re.compile(r"\{[{%].*?[%}]\}", re.DOTALL)
TEMPLATE_SUFFIXES = (".html", ".j2", ".jinja", ".jinja2", ".sql")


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
    statement: ast.stmt | None = None
    # Its functions, by the name that calls them.
    functions: list[tuple[str, Function]] = field(default_factory=list)
    bases: set[str] = field(default_factory=set)
    # Whether it runs for tests that don't name it, as `setUp`, an autouse fixture or a mark does.
    is_set_up: bool = False


def python_definitions(path: Path, is_in_tests: bool) -> Iterator[Definition]:
    try:
        statements = parse(path.read_bytes()).body
    except (OSError, SyntaxError, ValueError, RecursionError):
        return
    for statement in statements:
        bases = set(map(name_of, getattr(statement, "bases", ())))
        parts, decorators = [statement], []
        if isinstance(statement, ast.ClassDef) and is_in_tests:
            decorators = [ast.copy_location(ast.Expr(d), d) for d in statement.decorator_list]
            parts = [*decorators, *statement.body]
        for part in parts:
            first = first_line(part)
            lines = range(first, (part.end_lineno or first) + 1)
            definition = Definition(path, lines, is_in_tests, _defined_names(part), bases=bases)
            if part is not statement:  # a test runs with its class's bases and its `setUp`
                definition.defines.add(getattr(statement, "name", ""))
                definition.uses.update(bases)
            _scan(part, definition)
            definition.is_set_up |= part in decorators or "pytestmark" in definition.defines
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
        assigned = (each.attr for each in attributes if isinstance(each.ctx, ast.Store))
        return {statement.name, *fixture_aliases(statement), *assigned}
    names = set()
    for node in ast.walk(statement):
        if isinstance(node, Function | ast.ClassDef):
            names.add(node.name)
        elif isinstance(node, ast.alias) and node.asname:
            names.add(node.asname)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.update([] if isinstance(statement, ast.ClassDef) else [node.id])
    return {name for name in names if not name.startswith("__")}


def fixture_aliases(function: Function) -> Iterator[str]:
    """The name that `@pytest.fixture(name=...)` gives it."""
    for decorator in function.decorator_list:
        if isinstance(decorator, ast.Call) and name_of(decorator) == "fixture":
            yield from (string_in(each.value) for each in decorator.keywords if each.arg == "name")


def _scan(statement: ast.stmt, definition: Definition) -> None:
    # The walk meets each of these after its parent.
    docstrings: set[ast.AST] = set()
    owner = getattr(statement, "name", "")
    definition.statement = statement
    definition.is_set_up = bool(_SET_UP.fullmatch(owner))
    for node in ast.walk(statement):
        definition.uses.update(_names_in(node))
        if isinstance(node, ast.keyword) and node.arg == "autouse":
            definition.is_set_up = True
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            docstrings.add(node.value)
        elif isinstance(node, ast.AnnAssign) and definition.bases:  # a model fills its own fields
            definition.reads.add(name_of(node.target))
        elif isinstance(node, Function):
            definition.functions.append((owner if node.name == "__init__" else node.name, node))
            if node.name == "__init__":  # a library may fill its parameters from a row
                definition.reads |= {each.arg for each in (*node.args.args, *node.args.kwonlyargs)}
        if node not in docstrings:
            definition.reads.update(_keys_in(node, definition.is_in_tests))
    is_snapshot_test = definition.is_in_tests and any("snapshot" in n for n in definition.uses)
    if is_snapshot_test or (definition.uses | definition.reads) & _TAKES_ALL_KEYS:
        definition.reads.add(ANY_KEY)


def _names_in(node: ast.AST) -> list[str]:
    if isinstance(node, ast.Name | ast.Attribute):
        return [name_of(node)]
    if isinstance(node, ast.arg):  # it may name a pytest fixture
        return [node.arg]
    if isinstance(node, ast.Call) and name_of(node) in ("usefixtures", "getfixturevalue"):
        return list(map(string_in, node.args))
    if isinstance(node, ast.Assign) and name_of(node.targets[0]) == "pytest_plugins":
        return re.findall(r"\w+", ast.unparse(node.value))
    if isinstance(node, ast.alias):
        return node.name.split(".")
    return (node.module or "").split(".") if isinstance(node, ast.ImportFrom) else []


def _keys_in(node: ast.AST, is_in_tests: bool) -> list[str]:
    """Tests name keys in order to write rows, so there a string counts only in a lookup."""
    if isinstance(node, ast.Attribute):
        return [node.attr]
    if not is_in_tests and _QUERY.search(text := string_in(node)):
        return [text, *re.findall(r"\w+", text)]
    looked_up: list[ast.AST] = [] if is_in_tests else [node]
    if isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Load):
        looked_up = [node.slice] if is_in_tests else []
    elif isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.In | ast.NotIn):
        looked_up = [node.left]
    elif isinstance(node, ast.Call) and name_of(node) in _LOOKUPS:
        looked_up = list(node.args)
    return [text for text in map(string_in, looked_up) if text not in ("", ANY_KEY)]


def string_in(node: ast.AST) -> str:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""
