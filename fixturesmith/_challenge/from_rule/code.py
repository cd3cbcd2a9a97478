"""Rivals that change the rule's code: the mutants of the project's functions that it runs."""

import ast
import gc
import sys
import warnings
from collections import defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import cache, partial
from hashlib import sha256
from pathlib import Path
from types import CodeType, FrameType, FunctionType
from typing import Any

from fixturesmith._challenge.probe import Probe
from fixturesmith._core.errors import Error
from fixturesmith._core.python_code import Function, first_line, parse
from fixturesmith._core.settings import project_root
from fixturesmith._core.words import cut
from fixturesmith._mutants.catalogue import catalogue
from fixturesmith._mutants.lookalikes import Lookalikes
from fixturesmith._mutants.mistakes.sql import query_variants
from fixturesmith._mutants.mutant import Mutant
from fixturesmith._mutants.source import PythonFile, read_source
from fixturesmith._rules.sql import sql_rule
from fixturesmith._shape.model import Shape
from fixturesmith._traits.reading import Count, Reading
from fixturesmith._traits.table import Table

_DAYS_LOST = "total-seconds"
# The catalogue makes right code wrong. These are the changes that as often make wrong code right.
_LIKELIHOODS = {
    _DAYS_LOST: 0.9,
    "presence-confused": 0.45,
    "boundary-moved": 0.4,
    "nulls-confused": 0.33,
    "sql-changed": 0.31,
    "first-for-last": 0.31,
    "first-wins": 0.28,
    "field-swapped": 0.25,
    "distinct-dropped": 0.2,
    "distinct-added": 0.2,
    "term-dropped": 0.2,
}
_UNLIKELY = 0.1
# A changed condition can make a loop endless, so a mutant gets less time than the rule.
_SECONDS_PER_CALL, _SECONDS_PER_ROW = 2, 0.001
_MAX_QUOTED = 60
_EXPRESSION = "<rule>"
_NOT_THE_PROJECT = (Path(__file__).parents[2], Path(sys.prefix), Path(sys.base_prefix))


def code_readings(probe: Probe, shape: Shape) -> Iterator[Reading]:
    """`shape` is the masked one, since a mutant may quote its values."""
    if probe.rule.sql:
        yield from _sql_readings(probe, probe.rule.sql, shape)
        return
    for source, functions in _functions_run(probe).items():
        for function, node in functions:
            for mutant in (*catalogue(source, [shape], within=[node]), *_repairs(source, node)):
                if _picks_the_result(mutant):
                    continue
                place = "" if source.name == _EXPRESSION else f"{source.shown}:{mutant.line}: "
                old, new = _quoted(mutant.original), _quoted(mutant.replacement)
                yield Reading(
                    mutant.kind,
                    f"{function.__name__},{_digest(function.__qualname__, mutant, node)}",
                    f"{place}Your rule has {old}. Should it be {new}?",
                    _LIKELIHOODS.get(mutant.kind, _UNLIKELY),
                    partial(_count_with, probe, function, mutant),
                )


def _repairs(source: PythonFile, function: ast.AST) -> Iterator[Mutant]:
    """A `timedelta`'s `seconds` leaves out its days. No mutant of the catalogue undoes that."""
    for node in ast.walk(function):
        if isinstance(node, ast.Attribute) and node.attr == "seconds":
            whole = f"int({source.text_of(node).removesuffix('seconds')}total_seconds())"
            mutant = Mutant(source, *source.span(node), whole, _DAYS_LOST)
            if not mutant.fault:
                yield mutant


def _picks_the_result(mutant: Mutant) -> bool:
    """Whether it only changes which part an expression such as `stats(rows)[0]` asks about."""
    is_last = mutant.source.name == _EXPRESSION and not mutant.source.text[mutant.end :].strip("]")
    return is_last and mutant.kind == "first-for-last"


def _digest(name: str, mutant: Mutant, node: ast.stmt | ast.expr) -> str:
    """A name that outlasts edits outside the function."""
    start = mutant.source.span(node)[0]
    earlier = mutant.source.text.count(mutant.original, start, mutant.start)
    parts = name, mutant.original.split(), mutant.replacement.split(), earlier
    return sha256(ascii(parts).encode()).hexdigest()[:6]


def _quoted(code: str) -> str:
    return f"`{cut(' '.join(code.split()), _MAX_QUOTED)}`"


def _sql_readings(probe: Probe, query: str, shape: Shape) -> Iterator[Reading]:
    nullable = Lookalikes([shape]).optional_keys(set(probe.rule.hints.words))
    for variant in query_variants(query, nullable):
        ours, theirs = query.split(), variant.split()
        changes = [c for c in SequenceMatcher(None, ours, theirs).get_opcodes() if c[0] != "equal"]
        _, start, end, new_start, new_end = changes[0]
        # A word on each side says where in the query it is.
        old = " ".join(ours[max(0, start - 1) : end + 1])
        new = " ".join(theirs[max(0, new_start - 1) : new_end + 1])

        def recount(count: Count, table: Table, variant: str = variant) -> Any:
            return probe.count(table, sql_rule(probe.rule.name, variant))

        subject = sha256(ascii((old, new, " ".join(ours[:start]).count(old))).encode()).hexdigest()
        question = f"Your query has {_quoted(old)}. Should it be {_quoted(new)}?"
        yield Reading("sql-changed", subject[:6], question, _LIKELIHOODS["sql-changed"], recount)


def _functions_run(
    probe: Probe,
) -> dict[PythonFile, list[tuple[FunctionType, ast.stmt | ast.expr]]]:
    """The project's functions that the rule calls, itself included, each with its syntax tree."""
    codes: dict[CodeType, None] = {}

    def note(frame: FrameType, event: str, argument: object) -> None:
        if event == "call":
            codes[frame.f_code] = None

    earlier = sys.getprofile()
    sys.setprofile(note)
    try:
        probe.answer(probe.table, probe.rule)
    finally:
        sys.setprofile(earlier)
    source_of = cache(partial(_project_source, "\n".join(probe.rule.definition)))
    own = [code for code in codes if source_of(code.co_filename)]
    # Comprehensions and inner functions are changed along with the function around them.
    inner: set[CodeType] = set()
    for code in own:
        inner.update(_codes_in(code)[1:])
    outermost = [code for code in own if code not in inner]
    referrers = [each for each in gc.get_referrers(*outermost) if isinstance(each, FunctionType)]
    found = defaultdict(list)
    for code in outermost:
        source = source_of(code.co_filename)
        function = next((each for each in referrers if each.__code__ is code), None)
        if source and function and (node := _definition(source, code)):
            found[source].append((function, node))
    return found


def _project_source(expression: str, file: str) -> PythonFile | None:
    if file == _EXPRESSION:
        return PythonFile(expression, name=file, shown=file, tree=parse(expression))
    path = Path(file).resolve()
    if "site-packages" in path.parts or any(map(path.is_relative_to, _NOT_THE_PROJECT)):
        return None
    try:
        return read_source(path, project_root())
    except Error:
        return None  # it lies outside the project, or was not loaded from a file


def _definition(source: PythonFile, code: CodeType) -> ast.stmt | ast.expr | None:
    for node in ast.walk(source.tree):
        if isinstance(node, ast.Lambda) and (node.lineno, "<lambda>") == _place(code):
            return node
        if isinstance(node, Function):
            line = first_line(node)
            # What a mutant of a cached function returned would stay in the cache.
            is_cached = any("cache" in ast.unparse(each) for each in node.decorator_list)
            if (line, node.name) == _place(code) and not is_cached:
                return node
    return None


def _place(code: CodeType) -> tuple[int, str]:
    return code.co_firstlineno, code.co_name


def _codes_in(code: CodeType) -> list[CodeType]:
    """A code object, and then all those within it."""
    codes = [code]
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            codes += _codes_in(constant)
    return codes


def _count_with(
    probe: Probe, function: FunctionType, mutant: Mutant, count: Count, table: Table
) -> Any:
    """The rule's value while one function has a mutant's code."""
    original = function.__code__
    with warnings.catch_warnings(action="ignore"):
        module = compile(mutant.text, original.co_filename, "exec", dont_inherit=True)
    mutated = [code for code in _codes_in(module) if _place(code) == _place(original)]
    # Assigning raises ValueError if the mutant closes over other names, which makes it no rival.
    function.__code__ = mutated[0] if mutated else original
    try:
        timeout = _SECONDS_PER_CALL + _SECONDS_PER_ROW * len(table)
        return probe.count(table, probe.rule, timeout)
    finally:
        function.__code__ = original
