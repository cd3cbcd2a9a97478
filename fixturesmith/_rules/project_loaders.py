"""Finding the project's own loader for a rule, to suggest for `--via`. Nothing here is run."""

import ast
import inspect
import re
from collections.abc import Iterator
from pathlib import Path
from textwrap import dedent

from fixturesmith._core.project_files import project_files
from fixturesmith._core.python_code import Function, is_test_code, parse
from fixturesmith._rules.rule import FOLDER, PATH, Rule

_PATH_PARAMETER = re.compile(r"path|file|csv|jsonl|source|^(p|fn|src)$", re.IGNORECASE)
LOADER_NAME = re.compile(r"_?(load|read|parse)")
_COLLECTION = re.compile(r"(?:list|sequence|iterable|iterator|collection)\[(.+)\]", re.IGNORECASE)
_MAX_SUGGESTED = 2


def via_advice(rule: Rule) -> str | None:
    """Flags such as `--via bank:load`, for the loaders that return what the rule takes."""
    if rule.sql or (rule.takes in (PATH, FOLDER) and not rule.loader):
        return None
    wanted = _kind(written_annotation(rule))
    found: list[str] = []
    for path in project_files(Path(), (".py",)):
        if not is_test_code(path.as_posix()):
            found += _loaders_in(path, wanted)
    # The plainest name first: `load` before `load_sample`.
    found.sort(key=lambda each: ("(" in each, len(each)))
    in_use = rule.loader.name if rule.loader else None
    flags = [
        f'--via "{each}"' if "(" in each else f"--via {each}" for each in found if each != in_use
    ]
    return " or ".join(flags[:_MAX_SUGGESTED]) or None


def written_annotation(rule: Rule) -> str:
    """That of the first parameter, from the source: once evaluated, an alias has lost its name."""
    try:
        node = parse(dedent(inspect.getsource(rule.function))).body[0]
    except (OSError, TypeError, SyntaxError):
        return ""
    if not isinstance(node, Function):
        return ""
    parameters = [*node.args.posonlyargs, *node.args.args]
    if inspect.ismethod(rule.function):
        del parameters[:1]
    annotation = parameters[0].annotation if parameters else None
    return ast.unparse(annotation) if annotation else ""


def _kind(annotation: str) -> str:
    """An annotation, but for its modules, quotes and the kind of collection: `[Post]`."""
    text = re.sub(r"""(?:\w+\.)+|['" ]""", "", annotation)
    match = _COLLECTION.fullmatch(text)
    return f"[{match[1]}]" if match else text


def _loaders_in(path: Path, wanted: str) -> Iterator[str]:
    try:
        source = path.read_bytes()
        if wanted.strip("[]").partition("[")[0].encode() not in source:
            return
        tree = parse(source)
    except (OSError, SyntaxError, ValueError):
        return
    parts = [part for part in path.with_suffix("").parts if part != "__init__"]
    if parts[:1] == ["src"] and not Path("src/__init__.py").exists():
        del parts[0]
    if not parts or not all(part.isidentifier() for part in parts):
        return
    module = ".".join(parts)
    for name, function, parameters in _callables(tree):
        if not _takes_just_a_path(function, parameters):
            continue
        returns = function.returns
        if not wanted:
            if LOADER_NAME.match(function.name):
                yield f"{module}:{name}"
        elif returns and _kind(ast.unparse(returns)) == wanted:
            yield f"{module}:{name}"
        elif isinstance(returns, ast.Subscript) and isinstance(returns.slice, ast.Tuple):
            kinds = [_kind(ast.unparse(each)) for each in returns.slice.elts]
            if wanted in kinds and _kind(ast.unparse(returns.value)).lower() == "tuple":
                yield f"{module}.{name}(path)[{kinds.index(wanted)}]"


def _callables(tree: ast.Module) -> Iterator[tuple[str, Function, list[ast.arg]]]:
    """The functions that need no object, each with its name and the parameters to fill."""
    for node in tree.body:
        if isinstance(node, Function):
            yield node.name, node, [*node.args.posonlyargs, *node.args.args]
        elif isinstance(node, ast.ClassDef):
            for method in node.body:
                if not isinstance(method, Function):
                    continue
                decorators = set(map(ast.unparse, method.decorator_list))
                parameters = [*method.args.posonlyargs, *method.args.args]
                if "classmethod" in decorators:
                    yield f"{node.name}.{method.name}", method, parameters[1:]
                elif "staticmethod" in decorators:
                    yield f"{node.name}.{method.name}", method, parameters


def _takes_just_a_path(function: Function, parameters: list[ast.arg]) -> bool:
    required = len(parameters) - len(function.args.defaults)
    if not parameters or required > 1 or None in function.args.kw_defaults:
        return False
    return names_a_file(parameters[0].arg)


def names_a_file(parameter: str) -> bool:
    return bool(_PATH_PARAMETER.search(parameter)) and "dir" not in parameter
