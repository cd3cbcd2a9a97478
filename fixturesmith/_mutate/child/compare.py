"""The parts in which two outlines differ."""

import ast
import json
import re
from collections.abc import Container, Iterator
from contextlib import suppress
from typing import Any

from fixturesmith._core.rows import parse_inside
from fixturesmith._core.times import ISO, parse_time
from fixturesmith._mutate.child.messages import Difference
from fixturesmith._mutate.child.outline import WHOLE, Outline, Outliner, Shown

_NOTHING = Shown("nothing")
_DIGEST = re.compile(r"(?:[\w-]+[:=])?(?:[0-9a-fA-F]{8,}|[\w+/.-]{24,}={0,2})")
_WIDEST = 120


def differing(a: Outline, b: Outline) -> list[str]:
    """Parts that both have come first, since an assertion can read those."""
    parts = [at for at in {**a, **b} if a.get(at, _NOTHING) != b.get(at, _NOTHING)]
    return sorted(parts, key=lambda at: (at not in a or at not in b, WHOLE not in at))


def differences(a: Outline, b: Outline, noise: Container[str] = ()) -> tuple[Difference, ...]:
    parts = (at for at in differing(a, b) if at not in noise)
    return tuple(
        each for at in parts for each in _described(at, a.get(at, _NOTHING), b.get(at, _NOTHING))
    )


def _described(at: str, a: Any, b: Any, *, opaque: bool = False) -> Iterator[Difference]:
    opaque = opaque or (WHOLE in at and _is_blob(a) and _is_blob(b))
    if (inner_a := _decoded(a)) is not None and (inner_b := _decoded(b)) is not None:
        outliner = Outliner("\0", drain=True)
        x, y = (outliner.outline(inner, f"json.loads({at})") for inner in (inner_a, inner_b))
        if parts := differing(x, y):
            for part in parts:
                pair = x.get(part, _NOTHING), y.get(part, _NOTHING)
                yield from _described(part, *pair, opaque=opaque)
            return
    where = at.replace(WHOLE, "result", 1)
    yield Difference(at if WHOLE in at else None, where, show(a), show(b), _literal(a), opaque)


def _decoded(value: Any) -> Any:
    if isinstance(value, bytes):
        with suppress(ValueError):
            return inside if isinstance(inside := json.loads(value), dict | list) else None
    return parse_inside(value) if isinstance(value, str) else None


def _is_blob(value: Any) -> bool:
    if isinstance(value, list | tuple | set):
        return any(map(_is_blob, value))
    if not isinstance(value, str):
        return isinstance(value, bytes)
    mixed = re.search(r"\d", value) and re.search("[a-zA-Z]", value) and not is_time(value)
    is_digest = bool(mixed and _DIGEST.fullmatch(value) and len(re.findall("[-_/.]", value)) < 5)
    return is_digest or _decoded(value.partition("\n")[0]) is not None or bool(_decoded(value))


def is_time(value: Any) -> bool:
    return parse_time(value, ISO) is not None


def _text(value: Any) -> str:
    if isinstance(value, set) and value:  # in one order on every run
        return "{" + ", ".join(sorted(map(repr, value))) + "}"
    return repr(value)


def show(value: Any) -> str:
    text = _text(value)
    return text if len(text) <= _WIDEST else f"{text[: _WIDEST - 3]}..."


def summary(outline: Outline) -> str:
    """The main part of an outline, for a message."""
    at, leaf = next(iter(outline.items()))
    return show(leaf) if len(outline) == 1 and WHOLE in at else "the same"


def _literal(value: Any) -> str | None:
    with suppress(ValueError, SyntaxError, TypeError):
        if ast.literal_eval(text := _text(value)) == value:
            return text
    return None
