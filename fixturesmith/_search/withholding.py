"""A rule's value on real rows, with whatever may be private only described."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from decimal import Decimal
from typing import Any

from fixturesmith._fields.field import Field
from fixturesmith._rules.caller import Answer
from fixturesmith._rules.snapshots import Parts, show
from fixturesmith._sample.learn import Learned

# A month, a week or a day, as totals are keyed by, or a moment.
_TIME = re.compile(r"\d{4}-W?\d\d(-\d\d([T ]\d\d:[\d:.]+(Z|[+-][\d:]+)?)?)?")


class _Withheld(str):
    """Words that stand where a value would."""

    def __repr__(self) -> str:
        return str(self)


def without_private_value(learned: Learned, reads: Sequence[Field], answer: Answer) -> Answer:
    """`reads` are the fields that the rule may have made its value of."""
    if answer.error is not None:
        return Answer(snapshot=_Withheld(f"raises {type(answer.error).__name__}"))
    masker, value = learned.masker, answer.snapshot
    hidden = [field for field in reads if masker.path(field.path) in masker.report.masked]
    reads_hidden_numbers = any(field.minimum is not None and not field.is_time for field in hidden)
    kept = [field for field in reads if field not in hidden]
    public_words: set[object] = {True, False, None, *learned.settings.mentioned}
    for field in kept:
        public_words.update(value for value, _ in field.values)
    has_times = any(field.is_time for field in kept) and not any(f.is_time for f in hidden)

    def is_harmless(leaf: object) -> bool:
        if isinstance(leaf, int | float | Decimal) and not isinstance(leaf, bool):
            return not reads_hidden_numbers
        is_time = isinstance(leaf, date) or (isinstance(leaf, str) and _TIME.fullmatch(leaf))
        is_word = isinstance(leaf, str | bool | None) and leaf in public_words
        return is_word or bool(is_time and has_times)

    def withheld(part: Any) -> Any:
        if all(map(is_harmless, _leaves(part))):
            return part
        if not hidden and masker.message(show(part)) == show(part):
            return part
        # A summary's keys are spelled out in the code, and one private entry need not hide all.
        if isinstance(part, dict) and set(part) <= set(learned.settings.mentioned):
            return {key: withheld(inner) for key, inner in part.items()}
        kind = part.kind if isinstance(part, Parts) else type(part).__name__
        size = f" of {len(part):,}" if isinstance(part, dict | list | set | tuple) else ""
        return _Withheld(f"<private {kind}{size}>")

    shown = withheld(value)
    if shown is value:
        return answer
    return Answer(shown if isinstance(shown, dict) else None, shown)


def _leaves(value: object) -> Iterator[object]:
    """The values and keys within a snapshot. The names of an object's attributes are no data."""
    if isinstance(value, Parts):
        value = list(value.parts.values()) if isinstance(value.parts, dict) else value.parts
    if isinstance(value, dict):
        value = list(value.items())
    if isinstance(value, list | tuple | set):
        for inner in value:
            yield from _leaves(inner)
    else:
        yield value
