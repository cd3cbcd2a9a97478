"""Handing a rule a ledger in the form that it takes: rows, a DataFrame or a file."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from fixturesmith._core.rows import Row
from fixturesmith._ledger.writing import encode_plain
from fixturesmith._rules.comparer import Call, Comparer
from fixturesmith._rules.frames import to_frame
from fixturesmith._rules.rule import FRAME, PATH, Rule, RulePair
from fixturesmith._shape.model import Shape

Encode = Callable[[Sequence[Row]], bytes]


@contextmanager
def comparing(
    rules: RulePair, shape: Shape | None, encode: Encode | None = None, seconds: float | None = None
) -> Iterator[Comparer]:
    """A running Comparer of the rules. Any files for them last as long as the block."""
    with ExitStack() as stack:
        calls: list[Call] = []
        for rule in rules:
            if rule.takes == PATH:
                folder = TemporaryDirectory(prefix="fixturesmith-", ignore_cleanup_errors=True)
                file = Path(stack.enter_context(folder), Path(file_name(shape)).name)
                calls.append(_with_file(rule, file, encode or plain_encoder(shape)))
            else:
                calls.append(_with_frame(rule, shape) if rule.takes == FRAME else rule.function)
        yield stack.enter_context(Comparer(calls[0], calls[1], seconds).running())


def _with_frame(rule: Rule, shape: Shape | None) -> Call:
    import_module("pandas")  # now, so that the time is not counted against the rule
    return lambda rows: rule.function(to_frame(shape, rows))


def _with_file(rule: Rule, file: Path, encode: Encode) -> Call:
    def call(rows: list[Row]) -> Any:
        file.write_bytes(encode(rows))
        return rule.function(str(file) if rule.wants_text else file)

    return call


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
