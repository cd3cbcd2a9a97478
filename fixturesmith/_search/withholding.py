"""A rule's value on real rows, with whatever may be private only described."""

from collections.abc import Iterable
from decimal import Decimal

from fixturesmith._fields.field import Field
from fixturesmith._rules.caller import Answer
from fixturesmith._rules.snapshots import Parts, show
from fixturesmith._sample.learn import Learned


class _Withheld(str):
    """Words that stand where a value would."""

    def __repr__(self) -> str:
        return str(self)


def without_private_value(learned: Learned, reads: Iterable[Field], answer: Answer) -> Answer:
    """`reads` are the fields that the rule may have made its value of."""
    if answer.error is not None:
        return Answer(snapshot=_Withheld(f"raises {type(answer.error).__name__}"))
    masker, value = learned.masker, answer.snapshot
    hidden = [field for field in reads if masker.path(field.path) in masker.report.masked]
    reads_hidden_numbers = any(field.minimum is not None and not field.is_time for field in hidden)
    is_total = isinstance(value, int | float | Decimal) and not reads_hidden_numbers
    is_open = not hidden and masker.message(show(value)) == show(value)
    if value is None or isinstance(value, bool) or is_total or is_open:
        return answer
    kind = value.kind if isinstance(value, Parts) else type(value).__name__
    size = f" of {len(value):,}" if isinstance(value, dict | list | set | tuple) else ""
    return Answer(snapshot=_Withheld(f"<private {kind}{size}>"))
