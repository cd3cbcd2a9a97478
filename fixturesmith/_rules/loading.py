"""From what a caller gives, a function or the text of a RULE, to a Rule."""

import ast
import builtins
import os
import re
import symtable
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from importlib import import_module, invalidate_caches
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from os import PathLike
from pathlib import Path
from types import ModuleType
from typing import Any

from fixturesmith._core.errors import Error, did_you_mean
from fixturesmith._core.words import type_of
from fixturesmith._rules.fixed_path import takes_no_ledger, with_path_patched
from fixturesmith._rules.isolation import importing_quietly
from fixturesmith._rules.rule import FOLDER, FORMS, PATH, ROWS, Rule, RulePair, as_rule
from fixturesmith._rules.sql import sql_rule

_NAME = r"[^\W\d]\w*(?:\.[^\W\d]\w*)*"
_REFERENCE = re.compile(rf"(?P<home>{_NAME}|.+\.py):(?P<name>{_NAME})")
_ADVICE = "A RULE is module:function, path.py:function, an expression over `rows`, or `sql: QUERY`."


def load_rule(given: object, takes: str | None = None, via: object = None) -> Rule:
    """The Rule for a function or a RULE. With `via`, it gets what that loader makes of the file."""
    if takes is not None and takes not in FORMS:
        raise Error("bad-argument", f"takes is rows, frame, path or folder, not {takes!r}.")
    rule = _load(given, takes)
    if via is None or rule.sql:
        return rule
    loader = _load(via, takes or PATH, "loader")
    return replace(rule, takes=loader.takes, loader=loader)


def rule_pair(a: object, b: object, takes: str | None, via: object = None) -> RulePair:
    right, wrong = load_rule(a, takes, via), load_rule(b, takes, via)
    if right.function == wrong.function or (right.definition and _code(right) == _code(wrong)):
        message = f"Both rules are {right.name}. Name the right rule, then a wrong one."
        raise Error("same-rule", message)
    return right, wrong


def _code(rule: Rule) -> str:
    return ast.dump(ast.parse("\n".join([*rule.definition, rule.reference])))


def _load(given: object, takes: str | None, reference: str = "rule") -> Rule:
    """`reference` is what a test calls it, if it has no name of its own."""
    if not isinstance(given, str | PathLike):
        return as_rule(given, takes)
    text = os.fspath(given).strip()
    if text[:4].lower() == "sql:" and not _REFERENCE.fullmatch(text):
        return sql_rule(text, text[4:].strip())
    if text.lower().endswith(".sql"):
        return sql_rule(text, _read_query(Path(text)))
    if match := _REFERENCE.fullmatch(text):
        return _imported(text, *match.groups(), takes=takes, reference=reference)
    return _expression(text, takes, reference)


def _read_query(path: Path) -> str:
    try:
        return path.read_text("utf-8-sig").strip()
    except OSError as error:
        raise Error("bad-rule", f"{path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise Error("bad-rule", f"{path} is not UTF-8. Save it as that.") from None


def _expression(text: str, takes: str | None, reference: str) -> Rule:
    try:
        tree = ast.parse(text, mode="eval")
        body = text if text.isprintable() else ast.unparse(tree)
        table = symtable.symtable(f"def rule():\n    return {body}", "<rule>", "exec")
    except (SyntaxError, ValueError) as error:
        cause = getattr(error, "msg", error)
        raise Error("bad-rule", f"{text} is not Python: {cause}. {_ADVICE}") from None
    names = {name for name in _global_names(table) if not hasattr(builtins, name)}
    if re.fullmatch(_NAME, text) and "." in text and not names & {*FORMS}:
        module, _, name = text.rpartition(".")
        raise Error("bad-rule", f"{text} does not read the ledger. Did you mean {module}:{name}?")
    # The name that it gives the ledger says which form it takes.
    parameter = next((form for form in FORMS if form in names), ROWS)
    if parameter != ROWS or takes == FOLDER:
        takes = parameter
    with _importing(text):
        imports = [f"import {name}" for name in _modules(text, tree, names - {parameter})]
        definition = (*imports, f"def {reference}({parameter}):\n    return {body}")
        namespace: dict[str, Any] = {}
        exec(compile("\n".join(definition), "<rule>", "exec"), namespace)
    rule = as_rule(namespace[reference], takes)
    return replace(rule, name=text, definition=definition, reference=reference)


def _modules(text: str, tree: ast.AST, names: set[str]) -> list[str]:
    """What an expression must import: `shop.totals` for `shop.totals.net(rows)`."""
    for name in sorted(names):
        if not _is_module(name):
            raise Error("bad-rule", f"{text}: {name} is not defined. {_ADVICE}")
    modules = set(names)
    for node in ast.walk(tree):
        dotted = ast.unparse(node) if isinstance(node, ast.Attribute) else ""
        if dotted.partition(".")[0] in names and _is_module(dotted):
            modules.add(dotted)
    return sorted(modules - {name.rpartition(".")[0] for name in modules})


def _is_module(dotted: str) -> bool:
    try:
        return dotted in sys.modules or find_spec(dotted) is not None
    except (ModuleNotFoundError, ValueError):
        return False


def _global_names(table: symtable.SymbolTable) -> Iterator[str]:
    for inner in table.get_children():
        yield from (symbol.get_name() for symbol in inner.get_symbols() if symbol.is_global())
        yield from _global_names(inner)


def _imported(text: str, home: str, name: str, *, takes: str | None, reference: str) -> Rule:
    outermost = name.partition(".")[0]
    # pytest would collect a name that starts with "test".
    prefix = "rule_" if name.lower().startswith("test") else ""
    with _importing(text):
        if home.endswith(".py") and (Path(home).is_file() or not re.fullmatch(_NAME, home)):
            module, definition = _from_file(Path(home), outermost, prefix)
        else:
            module, definition = import_module(home), (_import_line(home, outermost, prefix),)
    found: Any = module
    for part in name.split("."):
        if not hasattr(found, part):
            hint = did_you_mean(part, dir(found))
            raise Error("bad-rule", f"{text}: {home} has no {name}.{hint}")
        found = getattr(found, part)
    if not callable(found):
        raise Error("bad-rule", f"{text} is {type_of(found)}, not a function.")
    if takes_no_ledger(found):
        rule = Rule(text, found, definition=definition, reference=prefix + name)
        return with_path_patched(rule, f"{reference}_on_path")
    return replace(as_rule(found, takes), name=text, definition=definition, reference=prefix + name)


def _import_line(module: str, name: str, prefix: str) -> str:
    return f"from {module} import {name}" + (f" as {prefix}{name}" if prefix else "")


def _from_file(path: Path, name: str, prefix: str) -> tuple[ModuleType, tuple[str, ...]]:
    """The module, imported by its own name where that leads to this file."""
    if not path.is_file():
        raise Error("bad-rule", f"{path}: no such file.")
    root, parts = path.parent, [path.stem]
    while (root / "__init__.py").is_file() and root.name:
        root, parts = root.parent, [root.name, *parts]
    dotted = ".".join(parts)
    _add_to_path(root)
    setup = () if root == Path() else ("import sys", f"sys.path.insert(0, {root.as_posix()!r})")
    if all(part.isidentifier() for part in parts) and _leads_to(dotted, path):
        return import_module(dotted), (*setup, _import_line(dotted, name, prefix))
    alias = f"fixturesmith_rule:{path.resolve()}"
    spec = spec_from_file_location(alias.replace(".", "_"), path)
    if spec is None or spec.loader is None:
        raise ImportError("it is not a Python file")
    if spec.name not in sys.modules:
        sys.modules[spec.name] = module_from_spec(spec)
        spec.loader.exec_module(sys.modules[spec.name])
    loading = f"{prefix}{name} = runpy.run_path({path.as_posix()!r})[{name!r}]"
    return sys.modules[spec.name], ("import runpy", *setup, loading)


def _leads_to(dotted: str, path: Path) -> bool:
    try:
        spec = find_spec(dotted)
    except (ModuleNotFoundError, ValueError):
        return False
    return spec is not None and Path(spec.origin or "").resolve() == path.resolve()


def _add_to_path(folder: Path) -> None:
    if (entry := str(folder.resolve())) not in sys.path:
        sys.path.insert(0, entry)
        invalidate_caches()


@contextmanager
def _importing(text: str) -> Iterator[None]:
    """Run the user's modules, which are found in the current folder or in its `src`."""
    if Path("src").is_dir() and not Path("src/__init__.py").exists():
        _add_to_path(Path("src"))
    _add_to_path(Path())
    try:
        with importing_quietly():
            yield
    except (Error, KeyboardInterrupt):
        raise
    except BaseException as error:
        cause = f"{type(error).__name__}: {error}."
        if isinstance(error, ImportError):
            cause += " Rules run in fixturesmith's own environment, from the current folder."
        raise Error("import-failed", f"{text} can't be imported: {cause}") from None
