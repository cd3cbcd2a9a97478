"""Reading a test's source around a call: how the call is written, and what asserts on it."""

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, groupby
from pathlib import Path
from textwrap import indent

from fixturesmith._core.errors import Error
from fixturesmith._core.python_code import Function
from fixturesmith._mutants.source import PythonFile, read_source
from fixturesmith._mutate.differences import Difference
from fixturesmith._mutate.messages import AddedRows, Call, Script
from fixturesmith._mutate.outline import UNREAD

_DECODER = re.compile(r"loads?|\w*decode\w*|unpackb?|from_json|read_json|read_csv|\w*[rR]eader")
_COLLECTOR = "all_items"
_RUNNERS = ("run", "run_until_complete")
_CONSUMERS = ("list", "tuple", "sorted", "set", "sum", "next", "len", "dict")


@dataclass(frozen=True)
class CallSite:
    """The place in a test where a recorded call is written."""

    file: str
    # The line of the call, and of the first assertion on its result, with that assertion's text.
    line: int | None
    assert_line: int | None = None
    assert_text: str | None = None
    # Python for the call's result, as the test could write it.
    subject: str | None = None
    # The calls from there on that decode something.
    decoders: tuple[str, ...] = ()
    # The imports that `subject` needs, and the names that the file has without them.
    imports: tuple[str, ...] = ()
    defined: frozenset[str] = frozenset()
    # The names that mean something else there: its variables, and the modules that it imports.
    taken: frozenset[str] = frozenset()
    # The statements that must come before `subject`.
    statements: tuple[str, ...] = ()

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line}" if self.line else self.file

    def decodes(self, difference: Difference) -> bool:
        """Whether the test decodes the part of the result that differs."""
        part = re.search(r"\{\}(\['[^']*'\]|\.\w+)", difference.template or "")
        return any(not part or part[1] in each for each in self.decoders)

    def with_script(self, script: Script) -> "CallSite":
        return replace(
            self, subject=script.subject, imports=script.imports, statements=script.statements
        )

    def exact_assertion(self, difference: Difference) -> str | None:
        if not (self.subject and difference.template and difference.literal):
            return None
        part = difference.template.replace("{}", self.subject, 1)
        if difference.words:
            test = f"{difference.words!r} in {part}"
        elif {difference.literal, difference.b} == {"True", "False"}:
            test = part if difference.literal == "True" else f"not {part}"
        else:
            test = f"{part} {'is' if difference.literal == 'None' else '=='} {difference.literal}"
        return self._completed(f"assert {test}", difference.imports)

    def raises_assertion(self, difference: Difference) -> str | None:
        if not self.subject or self.subject.isidentifier():
            return None
        pattern = re.escape(difference.words).replace("\\ ", " ")
        match = f", match={pattern!r}" if pattern else ""
        code = f"with pytest.raises({difference.error}{match}):\n{indent(self.subject, '    ')}"
        return self._completed(code, ["import pytest", *difference.imports])

    def _completed(self, code: str, imports: Sequence[str]) -> str:
        runner = ["import asyncio"] if "asyncio.run(" in code else []
        code = "\n".join([*self.statements, code])
        lacking = []
        for line in dict.fromkeys([*runner, *self.imports, *imports]):
            name = line.split()[-1]
            if line.startswith("from datetime ") and name in self.taken:
                code = re.sub(rf"(?<![\w.]){name}(?=\.fromisoformat\(')", f"{name}_", code)
                lacking.append(f"{line} as {name}_")
            elif name not in self.defined:
                lacking.append(line)
        lines = _merged(lacking)
        if f"{_COLLECTOR}(" in code:
            lines += [f"async def {_COLLECTOR}(stream):", "    return [x async for x in stream]"]
        return "\n".join([*lines, code])


def _merged(imports: list[str]) -> list[str]:
    """One line for each module."""
    names: dict[str, list[str]] = {}
    for line in imports:
        start, _, name = line.partition("import ")
        names.setdefault(start, []).append(name)
    return [f"{start}import {', '.join(each)}" for start, each in names.items()]


def read_call_site(call: Call, root: Path) -> CallSite:
    name, line = call.caller
    try:
        source = read_source(root / name, root)
    except Error:  # the caller is no Python file of the project's: a doctest, say
        return CallSite(call.test, None)
    statements = _statements_at(source, line)
    if not statements:
        return CallSite(source.shown, line)
    statement = statements[-1]
    scope = next((each for each in statements if isinstance(each, Function)), source.tree)
    node = _call_node(statement, call)
    variable = _variable(statement, _finished(node, source, call))
    is_lazy = bool(call.result) and UNREAD in call.result.values()
    subject = variable if not is_lazy else None
    if node and not subject:
        subject = _run_to_its_end(_one_line(source, node), node, source, call)
    later = [each for each in ast.walk(scope) if _ends(each) >= line]
    assertions = [each for each in later if isinstance(each, ast.stmt) and _is_assertion(each)]
    reading = [each for each in assertions if variable and variable in _names(each)]
    assertion = min(reading or assertions, key=_ends, default=None)
    return CallSite(
        file=source.shown,
        line=line,
        assert_line=assertion.lineno if assertion else None,
        assert_text=_one_line(source, assertion) if assertion else None,
        subject=subject or None,
        decoders=tuple(_decoders([each for each in later if isinstance(each, ast.Call)], source)),
        defined=_names_in_scope(source, scope),
        taken=_other_names(source),
    )


def _names_in_scope(source: PythonFile, scope: ast.AST) -> frozenset[str]:
    """What is imported or defined as a class, at the top of the file or in this function."""
    top = (node for node in source.tree.body if not isinstance(node, Function | ast.If))
    names = set()
    for node in chain.from_iterable(map(ast.walk, (*top, scope))):
        match node:
            case ast.alias(name, alias):
                names.add(alias or name)
            case ast.ClassDef(name) | ast.Assign([ast.Name(name)]):
                names.add(name)
    return frozenset(names)


def _other_names(source: PythonFile) -> frozenset[str]:
    names = set()
    for node in ast.walk(source.tree):
        match node:
            case ast.Import(aliases):
                names |= {each.asname or each.name for each in aliases}
            case ast.Name(name, ast.Store()) | ast.arg(name):
                names.add(name)
    return frozenset(names)


def _finished(node: ast.expr | None, source: PythonFile, call: Call) -> ast.AST | None:
    """The `await` or the `asyncio.run(...)` around an async call; any other call itself."""
    outer = source.parent(node) if node and call.is_async else None
    is_run = isinstance(outer, ast.Call) and _last_name(outer.func) in _RUNNERS
    return outer if is_run or isinstance(outer, ast.Await) else node


def _run_to_its_end(text: str, node: ast.expr, source: PythonFile, call: Call) -> str:
    """Python for a call's result, given the text of the call. An async one must be awaited."""
    if call.is_async_generator:
        text = f"{_COLLECTOR}({text})"
    elif not call.is_async:
        return text
    outer = _finished(node, source, call)
    if isinstance(outer, ast.Call) and outer is not node:
        return f"{_one_line(source, outer.func)}({text})"
    function = next((each for each in source.ancestors(node) if isinstance(each, Function)), None)
    if isinstance(function, ast.AsyncFunctionDef):
        return f"(await {text})"
    return f"asyncio.run({text})"


def _statements_at(source: PythonFile, line: int) -> list[ast.stmt]:
    """The statements that hold a line, the outermost first."""
    return [
        node
        for node in ast.walk(source.tree)
        if isinstance(node, ast.stmt) and node.lineno <= line <= (node.end_lineno or 0)
    ]


def call_with_rows(call: Call, witness: AddedRows, root: Path) -> str | None:
    """The test's call with the witness written into it, one row to a line, if that can be done."""
    name, line = call.caller
    if witness.argument is None or witness.positions or witness.sources is None:
        return None
    try:
        source = read_source(root / name, root)
    except Error:
        return None
    statements = _statements_at(source, line)
    node = _call_node(statements[-1], call) if statements else None
    if not isinstance(node, ast.Call) or not (given := _argument(node, call, witness.argument)):
        return None
    own = given.elts if isinstance(given, ast.List) else [ast.Starred(given)]
    items = [] if witness.alone else [ast.unparse(each) for each in own]
    for text, same in groupby(witness.sources):
        count = len([*same])
        items.append(text if count == 1 else f"*[{text} for _ in range({count})]")
    rows = "".join(["[\n", *(f"    {item},\n" for item in items), "]"]) if items else "[]"

    def written(argument: ast.expr) -> str:
        return rows if argument is given else _one_line(source, argument)

    texts = list(map(written, node.args))
    texts += [f"{keyword.arg}={written(keyword.value)}" for keyword in node.keywords]
    text = f"{_one_line(source, node.func)}({', '.join(texts)})"
    return _run_to_its_end(text, node, source, call)


def _argument(node: ast.Call, call: Call, which: int | str) -> ast.expr | None:
    """What the test writes for one argument, if the recorded call is clearly the written one."""
    keywords = {each.arg: each.value for each in node.keywords}
    is_plain = None not in keywords and not any(isinstance(a, ast.Starred) for a in node.args)
    unwritten = len(call.arguments) - len(node.args) - len(keywords)  # `self` is not written
    *owners, name = call.function.split(".")
    if not is_plain or _last_name(node.func) != name or unwritten not in (0, bool(owners)):
        return None
    if isinstance(which, str):
        return keywords.get(which)
    return node.args[which - unwritten] if 0 <= which - unwritten < len(node.args) else None


def _decoders(calls: list[ast.Call], source: PythonFile) -> Iterator[str]:
    """The calls that decode something. One to a helper that does comes with the helper's text."""
    helpers = {each.name: each for each in ast.walk(source.tree) if isinstance(each, Function)}
    for call in calls:
        helper = helpers.get(_last_name(call.func))
        nodes = [call, *(ast.walk(helper) if helper else ())]
        if any(isinstance(n, ast.Call) and _DECODER.fullmatch(_last_name(n.func)) for n in nodes):
            yield "\n".join(ast.unparse(each) for each in (call, helper) if each)


def _call_node(statement: ast.stmt, call: Call) -> ast.expr | None:
    """The call in a statement, if it can be told from the others there."""
    *owners, name = call.function.split(".")
    nodes = list(ast.walk(statement))
    calls = [node for node in nodes if isinstance(node, ast.Call)]
    wanted = owners[-1] if name == "__init__" and owners else name
    named: list[ast.expr] = [each for each in calls if _last_name(each.func) == wanted]
    named = named or [n for n in nodes if isinstance(n, ast.Attribute) and n.attr == name]
    # It may be imported under another name, or be a decorator's wrapper.
    not_it = (*_CONSUMERS, "assert")
    named = named or [each for each in calls if not _last_name(each.func).startswith(not_it)]
    return named[0] if len(named) == 1 and name != "__init__" else None


def _last_name(node: ast.expr) -> str:
    return str(getattr(node, "attr", None) or getattr(node, "id", ""))


def _variable(statement: ast.stmt, call: ast.AST | None) -> str | None:
    match statement:
        case ast.Assign([ast.Name(name)], value) if value is call:
            return name
    return None


def _is_assertion(node: ast.AST) -> bool:
    match node:
        case ast.Expr(ast.Call(function)):
            return _last_name(function).startswith("assert")
    return isinstance(node, ast.Assert)


def _ends(node: ast.AST) -> int:
    return getattr(node, "end_lineno", 0)


def _names(node: ast.AST) -> set[str]:
    return {inner.id for inner in ast.walk(node) if isinstance(inner, ast.Name)}


def _one_line(source: PythonFile, node: ast.expr | ast.stmt) -> str:
    text = source.text_of(node)
    return ast.unparse(node) if "\n" in text else text
