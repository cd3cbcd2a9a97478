"""A user's rule, and handing it a ledger in the form that it takes."""

import ast
import inspect
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from fixturesmith._core.errors import Error
from fixturesmith._core.rows import Row
from fixturesmith._generate.frames import to_frame
from fixturesmith._ledger.writing import encode_plain
from fixturesmith._search.rules.comparer import Call
from fixturesmith._search.rules.hints import Hints, hints_of
from fixturesmith._shape.model import Shape

ROWS, FRAME, PATH = FORMS = ("rows", "frame", "path")
Encode = Callable[[Sequence[Row]], bytes]

# Building a frame or a file takes far longer than most rules do.
DEFAULT_TRIES = {ROWS: 100_000, PATH: 20_000, FRAME: 5_000}


@dataclass(frozen=True)
class Rule:
    name: str
    function: Callable[[Any], Any]
    takes: str
    # Whether a path is to be given as a `str`.
    wants_text: bool = False
    # The lines that define it in a test, and what it is called there.
    definition: tuple[str, ...] = ()
    reference: str = ""


def as_rule(function: object, takes: str | None) -> Rule:
    if takes is not None and takes not in FORMS:
        raise Error("bad-argument", f"takes is rows, frame or path, not {takes!r}.")
    if not callable(function):
        raise Error("bad-rule", f"A rule is a function, not a {type(function).__name__}.")
    name = getattr(function, "__name__", None) or type(function).__name__
    if inspect.iscoroutinefunction(function):
        raise Error("bad-rule", f"{name} is async. Wrap it in a function that calls asyncio.run.")
    annotation = _first_annotation(function, name)
    if re.search(r"\bDataFrame\b", annotation):
        return Rule(name, function, FRAME)
    if re.match(r"(?:typing\.)?(?:Union\[|Optional\[)?(?:[\w.]*Path(?:Like)?|str)\b", annotation):
        return Rule(name, function, PATH, wants_text="Path" not in annotation)
    is_rows = re.match(r"(?:[\w.]+\.)?(?:list|List|Sequence|Iterable|Collection)\b", annotation)
    return Rule(name, function, ROWS if is_rows else takes or ROWS)


def _first_annotation(function: Callable[..., Any], name: str) -> str:
    """As text, since evaluating it could fail or import a great deal."""
    try:
        signature = inspect.signature(function)
    except (ValueError, NameError):
        return ""  # a builtin, or an annotation that only type checkers can resolve
    try:
        (parameter,) = signature.bind([]).arguments
    except TypeError as error:
        message = f"{name} can't be called with just a ledger: {error}. Wrap it in one that can."
        raise Error("bad-rule", message) from None
    annotation = signature.parameters[parameter].annotation
    return annotation if isinstance(annotation, str) else inspect.formatannotation(annotation)


def check_distinct(a: Rule, b: Rule) -> None:
    def code(rule: Rule) -> str:
        return ast.dump(ast.parse("\n".join([*rule.definition, rule.reference])))

    if a.function == b.function or (a.definition and code(a) == code(b)):
        raise Error("same-rule", f"Both rules are {a.name}. Name the right rule, then a wrong one.")


def hints_for(a: Rule, b: Rule) -> Hints:
    return hints_of(a.function) | hints_of(b.function)


def default_tries(a: Rule, b: Rule) -> int:
    return min(DEFAULT_TRIES[a.takes], DEFAULT_TRIES[b.takes])


def plain_encoder(shape: Shape | None) -> Encode:
    def encode(rows: Sequence[Row]) -> bytes:
        if shape is None or shape.kind != "csv" or rows:
            return encode_plain(shape.kind if shape else "jsonl", rows)
        # A CSV ledger without rows still has its header.
        blank = dict.fromkeys(shape.examples[0], "")
        one, two = encode_plain("csv", [blank]), encode_plain("csv", [blank, blank])
        return one[: 2 * len(one) - len(two)]

    return encode


def file_name(shape: Shape | None) -> str:
    return f"{shape.name}.{shape.kind}" if shape else "rows.jsonl"


@contextmanager
def called_with_rows(
    rules: Sequence[Rule], shape: Shape | None, encode: Encode | None = None
) -> Iterator[list[Call]]:
    """The rules as functions over rows. Files for them last as long as the block."""
    if any(rule.takes == FRAME for rule in rules):
        import_module("pandas")  # now, so that the time is not counted against a rule
    if all(rule.takes != PATH for rule in rules):
        yield [_over_rows(rule, shape) for rule in rules]
        return
    encode = encode or plain_encoder(shape)
    with TemporaryDirectory(prefix="fixturesmith-", ignore_cleanup_errors=True) as folder:
        file = Path(folder, Path(file_name(shape)).name)
        yield [
            _over_file(rule, file, encode) if rule.takes == PATH else _over_rows(rule, shape)
            for rule in rules
        ]


def _over_rows(rule: Rule, shape: Shape | None) -> Call:
    if rule.takes == FRAME:
        return lambda rows: rule.function(to_frame(shape, rows))
    return rule.function


def _over_file(rule: Rule, file: Path, encode: Encode) -> Call:
    def call(rows: list[Row]) -> Any:
        file.write_bytes(encode(rows))
        return rule.function(str(file) if rule.wants_text else file)

    return call
