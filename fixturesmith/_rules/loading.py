"""From what a caller gives, a function or the text of a RULE, to a Rule."""

import ast
import builtins
import re
import symtable
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import replace
from importlib import import_module, invalidate_caches
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any

from fixturesmith._core.errors import Error, did_you_mean
from fixturesmith._rules.rule import Rule, RulePair, as_rule

_NAME = r"[^\W\d]\w*(?:\.[^\W\d]\w*)*"
_REFERENCE = re.compile(rf"(?P<home>{_NAME}|.+\.py):(?P<name>{_NAME})")


def rule_pair(a: object, b: object, takes: str | None) -> RulePair:
    right, wrong = _load(a, takes), _load(b, takes)
    if right.function == wrong.function or (right.definition and _code(right) == _code(wrong)):
        message = f"Both rules are {right.name}. Name the right rule, then a wrong one."
        raise Error("same-rule", message)
    return right, wrong


def _code(rule: Rule) -> str:
    return ast.dump(ast.parse("\n".join([*rule.definition, rule.reference])))


def _load(given: object, takes: str | None) -> Rule:
    if not isinstance(given, str):
        return as_rule(given, takes)
    text = given.strip()
    match = _REFERENCE.fullmatch(text)
    return _imported(text, *match.groups(), takes=takes) if match else _expression(text, takes)


def _expression(text: str, takes: str | None) -> Rule:
    advice = "A RULE is module:function, path.py:function or an expression over `rows`."
    try:
        tree = ast.parse(text, mode="eval")
        source = f"def rule(rows):\n    return {text if text.isprintable() else ast.unparse(tree)}"
        names = set(_global_names(symtable.symtable(source, "<rule>", "exec")))
    except (SyntaxError, ValueError) as error:
        cause = getattr(error, "msg", error)
        raise Error("bad-rule", f"{text} is not Python: {cause}. {advice}") from None
    modules = sorted(name for name in names if not hasattr(builtins, name))
    for name in modules:
        if name not in sys.stdlib_module_names:
            raise Error("bad-rule", f"{text}: {name} is not defined. {advice}")
    definition = (*(f"import {name}" for name in modules), source)
    namespace: dict[str, Any] = {}
    with _importing(text):
        exec(compile("\n".join(definition), "<rule>", "exec"), namespace)
    rule = as_rule(namespace["rule"], takes)
    return replace(rule, name=text, definition=definition, reference="rule")


def _global_names(table: symtable.SymbolTable) -> Iterator[str]:
    for inner in table.get_children():
        yield from (symbol.get_name() for symbol in inner.get_symbols() if symbol.is_global())
        yield from _global_names(inner)


def _imported(text: str, home: str, name: str, *, takes: str | None) -> Rule:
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
        raise Error("bad-rule", f"{text} is a {type(found).__name__}, not a function.")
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
    """Run the user's module, leaving no bytecode behind and standard output clean."""
    _add_to_path(Path())
    earlier, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        with redirect_stdout(sys.stderr):
            yield
    except Error:
        raise
    except (Exception, SystemExit) as error:
        cause = f"{type(error).__name__}: {error}."
        if isinstance(error, ImportError):
            cause += " Rules run in fixturesmith's own environment, from the current folder."
        raise Error("import-failed", f"{text} can't be imported: {cause}") from None
    finally:
        sys.dont_write_bytecode = earlier
