"""Which fields the code that gets a row may read. Adding such a field can turn a test red.

Nothing is imported, so calls are followed by name alone. That errs towards finding too much.
"""

import ast
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from fixturesmith._check.python.values import name_of
from fixturesmith._check.selection import TEST_PATH
from fixturesmith._core.project_files import project_files, shown_path

# Code that uses one of these may run any part of the project.
_RUNS_ANYTHING = frozenset({"subprocess", "runpy", "importlib", "system", "CliRunner", "pytester"})
# These refuse or compare every key: a CSV writer, a strict model or schema, a stored result.
_TAKES_ALL_KEYS = frozenset({"DictWriter", "forbid", "additionalProperties", "snapshot"})
_LOOKUPS = frozenset({"get", "pop", "getattr", "itemgetter", "groupby", "sort_values"})
# What a definition "reads" if it takes all keys.
_ANY_KEY = "*"


@dataclass(eq=False)
class _Definition:
    """A function, or another statement at the top of a module or of a class of tests."""

    file: Path
    lines: range
    is_in_tests: bool
    # The names that it defines, those that it uses, and the keys that it may read.
    defines: set[str]
    uses: set[str] = field(default_factory=set)
    keys: set[str] = field(default_factory=set)


class Readers:
    """An index of a project's Python, which is built on first use."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._keys_read: dict[frozenset[_Definition], dict[str, Path]] = {}

    def reader_of(self, keys: Iterable[str], file: Path, line: int) -> str | None:
        """If the code that gets the row on this line may read one of the keys, a clause on that."""
        read = self._keys_read_from(self._users_of(file.resolve(), line))
        for key in keys:
            if key in read:
                return f"{shown_path(read[key])} may read {key}"
        if _ANY_KEY in read:
            return f"{shown_path(read[_ANY_KEY])} may refuse or compare every key"
        return None

    @cached_property
    def _by_file(self) -> dict[Path, list[_Definition]]:
        found = {}
        for path in project_files(self._root, (".py",)):
            is_in_tests = bool(TEST_PATH.search(path.relative_to(self._root).as_posix()))
            found[path.resolve()] = list(_definitions(path.resolve(), is_in_tests))
        return found

    @cached_property
    def _all(self) -> list[_Definition]:
        return [each for definitions in self._by_file.values() for each in definitions]

    @cached_property
    def _by_name(self) -> dict[str, list[_Definition]]:
        found = defaultdict(list)
        for definition in self._all:
            for name in definition.defines:
                found[name].append(definition)
        return found

    @cached_property
    def _imports(self) -> dict[Path, set[str]]:
        """The names that each file uses, among which are the modules that it imports."""
        return {f: {n for each in own for n in each.uses} for f, own in self._by_file.items()}

    def _sees(self, user: _Definition, used: _Definition) -> bool:
        """Test modules define the same names again and again, so one counts only if imported."""
        if not used.is_in_tests or used.file == user.file:
            return True
        return used.file.name == "conftest.py" or used.file.stem in self._imports[user.file]

    def _users_of(self, file: Path, line: int) -> frozenset[_Definition]:
        """The definition that holds a row and those that use it. Any test may open a data file."""
        tests = [each for each in self._all if each.is_in_tests or each.file == file]
        if file not in self._by_file:
            return frozenset(tests)
        pending = [each for each in self._by_file[file] if line in each.lines]
        found = set(pending)
        while pending:
            used = pending.pop()
            for user in tests:
                if user not in found and user.uses & used.defines and self._sees(user, used):
                    found.add(user)
                    pending.append(user)
        return frozenset(found)

    def _keys_read_from(self, start: frozenset[_Definition]) -> dict[str, Path]:
        """The keys that these and all that they use may read, each with one such file."""
        if start not in self._keys_read:
            reached = sorted(start, key=lambda each: (each.file, each.lines.start))
            seen = set(start)
            for user in reached:  # it grows
                used = [each for name in sorted(user.uses) for each in self._by_name.get(name, ())]
                if user.is_in_tests and user.uses & _RUNS_ANYTHING:
                    used += [each for each in self._all if not each.is_in_tests]
                for each in used:
                    if each not in seen and self._sees(user, each):
                        seen.add(each)
                        reached.append(each)
            self._keys_read[start] = {k: each.file for each in reversed(reached) for k in each.keys}
        return self._keys_read[start]


def _definitions(path: Path, is_in_tests: bool) -> Iterator[_Definition]:
    try:
        with warnings.catch_warnings(action="ignore"):
            statements = ast.parse(path.read_bytes()).body
    except (OSError, SyntaxError, ValueError, RecursionError):
        return
    for statement in statements:
        parts = [statement]
        if isinstance(statement, ast.ClassDef) and is_in_tests:
            parts = statement.body
        for part in parts:
            first = min(each.lineno for each in (part, *getattr(part, "decorator_list", ())))
            lines = range(first, (part.end_lineno or first) + 1)
            definition = _Definition(path, lines, is_in_tests, _defined_names(part))
            if part is not statement:  # a test runs with its class's bases and its `setUp`
                definition.defines.add(getattr(statement, "name", ""))
                definition.uses.update(map(name_of, getattr(statement, "bases", ())))
            for node in ast.walk(part):
                _note(node, definition)
            yield definition


def _defined_names(statement: ast.stmt) -> set[str]:
    if isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef):
        attributes = (node for node in ast.walk(statement) if isinstance(node, ast.Attribute))
        return {statement.name, *(a.attr for a in attributes if isinstance(a.ctx, ast.Store))}
    names = set()
    for node in ast.walk(statement):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            names.add(node.name)
        elif isinstance(node, ast.alias) and node.asname:
            names.add(node.asname)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.update([] if isinstance(statement, ast.ClassDef) else [node.id])
    return {name for name in names if not name.startswith("__")}


def _note(node: ast.AST, definition: _Definition) -> None:
    if isinstance(node, ast.Name | ast.Attribute):
        definition.uses.add(name_of(node))
    elif isinstance(node, ast.arg):  # it may name a pytest fixture
        definition.uses.add(node.arg)
    elif isinstance(node, ast.alias):
        definition.uses.update(node.name.split("."))
    elif isinstance(node, ast.ImportFrom) and node.module:
        definition.uses.update(node.module.split("."))
    text = node.value if isinstance(node, ast.Constant) else name_of(node)
    if text in _TAKES_ALL_KEYS or _is_built_from_keys(node):
        definition.keys.add(_ANY_KEY)
    definition.keys.update(_keys_in(node, definition.is_in_tests))


def _is_built_from_keys(node: ast.AST) -> bool:
    """As in `Entry(**row)`."""
    is_class_call = isinstance(node, ast.Call) and name_of(node)[:1].isupper()
    return is_class_call and any(each.arg is None for each in getattr(node, "keywords", ()))


def _keys_in(node: ast.AST, is_in_tests: bool) -> list[str]:
    """Tests name keys in order to write rows, so there only a lookup counts."""
    if isinstance(node, ast.AnnAssign):  # a field of a model
        return [name_of(node.target)]
    if isinstance(node, ast.Attribute) and not is_in_tests:
        return [node.attr]
    looked_up: list[ast.AST] = [] if is_in_tests else [node]
    if isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Load):
        looked_up = [node.slice]
    elif isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.In | ast.NotIn):
        looked_up = [node.left]
    elif isinstance(node, ast.Call) and name_of(node) in _LOOKUPS:
        looked_up = list(node.args)
    values = (each.value for each in looked_up if isinstance(each, ast.Constant))
    return [value for value in values if isinstance(value, str) and value != _ANY_KEY]
