"""The parts in which two outlines differ."""

import json
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from fixturesmith._core.rows import parse_inside
from fixturesmith._core.times import ISO, parse_time
from fixturesmith._core.words import shared_length
from fixturesmith._mutate.outline import AS_LITERAL, MESSAGE, RAISED, WHOLE, Outline, Outliner
from fixturesmith._rules.literals import SourceWriter
from fixturesmith._rules.snapshots import Shown, written

NOTHING = Shown("nothing")
_MAX_WIDTH, _CONTEXT = 80, 20


@dataclass(frozen=True)
class Difference:
    """One part in which two results differ."""

    # Python that reads the part, with {} for the call. None if it is no part of what is returned.
    template: str | None
    where: str
    a: str
    b: str
    # Python for the first value, and the imports that it needs.
    literal: str | None
    imports: tuple[str, ...] = ()
    # Whether the part is a hash or other encoded data.
    opaque: bool = False
    # The class of what the first version raises.
    error: str | None = None
    # Of a long text or an error's message: a few words that only the first has.
    words: str = ""


def differing(a: Outline, b: Outline) -> list[str]:
    """Parts that both have come first, since an assertion can read those."""
    parts = [
        at for at in {**a, **b} if at != AS_LITERAL and a.get(at, NOTHING) != b.get(at, NOTHING)
    ]
    return sorted(parts, key=lambda at: (at not in a or at not in b, WHOLE not in at))


def differences(a: Outline, b: Outline, noise: Collection[str] = ()) -> tuple[Difference, ...]:
    parts = (at for at in differing(a, b) if at not in noise)
    found = [
        each for at in parts for each in _described(at, a.get(at, NOTHING), b.get(at, NOTHING))
    ]
    if RAISED in a and {RAISED, MESSAGE} & {each.where for each in found}:
        return (_of_errors(a, b),)
    is_plain = any(each.template and not each.opaque for each in found)
    if is_plain and AS_LITERAL in a and AS_LITERAL in b and not noise:
        found.insert(0, Difference(WHOLE, "result", a[AS_LITERAL], b[AS_LITERAL], a[AS_LITERAL]))
    return tuple(found)


def _of_errors(a: Outline, b: Outline) -> Difference:
    """The first version raises, and the second does not or raises something else."""
    error, writer = a[RAISED], SourceWriter()
    if error.module != "builtins":
        writer.source(error)
    imports = tuple(writer.imports)
    if error != b.get(RAISED):
        other = b.get(RAISED, NOTHING).text
        return Difference(None, RAISED, error.text, other, None, imports, error=error.text)
    words = _telling_words(a[MESSAGE], b[MESSAGE])
    both = _both_brief(a[MESSAGE], b[MESSAGE])
    return Difference(None, MESSAGE, *both, None, imports, error=error.text, words=words)


def _telling_words(a: str, b: str) -> str:
    parting = shared_length(a, b)
    words = a[max(0, parting - _CONTEXT) : parting + _CONTEXT]
    return "" if words in b else words


def _described(at: str, a: Any, b: Any, *, opaque: bool = False) -> Iterator[Difference]:
    # What is printed or written may be decoded anywhere, so it is never called opaque.
    opaque = opaque or (WHOLE in at and _is_blob(a) and _is_blob(b))
    if (inner_a := _decoded(a)) is not None and (inner_b := _decoded(b)) is not None:
        outliner = Outliner("\0", drain=True)
        x, y = (outliner.outline(inner, f"json.loads({at})") for inner in (inner_a, inner_b))
        if parts := differing(x, y):
            for part in parts:
                pair = x.get(part, NOTHING), y.get(part, NOTHING)
                yield from _described(part, *pair, opaque=opaque)
            return
    where = at.replace(WHOLE, "result", 1)
    writer, literal = SourceWriter(), None
    with suppress(TypeError):
        literal = writer.source(a)
    if "json.loads(" in at:
        writer.needs("import json")
    template = at if WHOLE in at else None
    is_long_text = isinstance(a, str) and isinstance(b, str) and len(a) > 2 * _MAX_WIDTH
    words = _telling_words(a, b) if is_long_text else ""
    imports = tuple(writer.imports)
    yield Difference(template, where, *_both_brief(a, b), literal, imports, opaque, words=words)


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
    is_json = _decoded(value) is not None or _decoded(value.partition("\n")[0]) is not None
    return is_json or _is_digest(value) or _is_table(value)


def _is_digest(text: str) -> bool:
    """A hash or base64, as opposed to a word, a name or a time."""
    body = re.sub(r"^\w{2,8}:", "", text)
    if re.fullmatch(r"[0-9a-fA-F]{8,}", body):
        return not body.isdigit() or len(body) >= 16
    is_mixed = all(re.search(kind, body) for kind in ("[a-z][A-Z]", "[A-Z][a-z]"))
    is_base64 = bool(re.fullmatch(r"[\w+/.-]{6,}={0,2}", body))
    return is_base64 and (
        body.endswith("=") or (is_mixed and len(body) >= 16 and not body.isalpha())
    )


def _is_table(text: str) -> bool:
    lines = text.splitlines()
    counts = ({line.count(mark) for line in lines} for mark in ",;\t")
    return len(lines) > 1 and any(len(each) == 1 and each != {0} for each in counts)


def is_time(value: Any) -> bool:
    return isinstance(value, datetime) or parse_time(value, ISO) is not None


def _both_brief(a: Any, b: Any) -> tuple[str, str]:
    """Long values are shown from just before the place where they part."""
    one, other = written(a, repr), written(b, repr)
    start = shared_length(one, other) - _CONTEXT
    if start > _CONTEXT and max(len(one), len(other)) > _MAX_WIDTH:
        one, other = f"...{one[start:]}", f"...{other[start:]}"
    return _brief(one), _brief(other)


def _brief(text: str) -> str:
    return text if len(text) <= _MAX_WIDTH else f"{text[: _MAX_WIDTH - 3]}..."


def summary(outline: Outline) -> str:
    """What both versions do, given the outline that they share."""
    at, leaf = next(iter(outline.items()))
    if at == RAISED:
        return f"raise {leaf}"
    if len(outline) == 1 and WHOLE in at:
        return f"return {_brief(written(leaf, repr))}"
    return f"return {outline.get(AS_LITERAL, 'the same')}"
