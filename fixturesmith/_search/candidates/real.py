"""Ledgers of real rows, each at most once and in their order, the most promising first."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from decimal import Decimal
from itertools import chain, combinations, islice, pairwise, product
from random import Random
from typing import Any

from fixturesmith._core.times import day_of
from fixturesmith._edit.edited_row import EditedRow, in_order
from fixturesmith._fields.field import Field
from fixturesmith._search.candidates.focus import Focus
from fixturesmith._search.candidates.turns import Ledgers, named_shares, round_robin, sizes

_MAX_CLASSES = 30
_ALL_PARTS_UP_TO = 12
_MAX_CLASSES_STREAMED = 2_000


def single_rows(focus: Focus) -> Ledgers:
    firsts = (rows[0] for rows in focus.classes)
    return ([edited] for edited in dict.fromkeys(chain(firsts, focus.distinct, focus.real)))


def pairs(focus: Focus) -> Ledgers:
    groups = _groups(focus)
    likely = round_robin(
        pairwise(focus.real),
        _across_classes(focus.classes[:_MAX_CLASSES]),
        round_robin(*map(pairwise, focus.classes)),
        round_robin(*(_within_group(focus, rows) for rows in groups)),
    )
    rest = combinations(_representatives(focus), 2)
    seen = set()
    for pair in chain(likely, rest):
        if (key := frozenset(pair)) not in seen and len(key) == 2:
            seen.add(key)
            yield in_order(pair)


def parts(focus: Focus) -> Ledgers:
    """Longer ledgers: rules that tie on the whole ledger may differ on a part of it."""
    classes = focus.classes[:_MAX_CLASSES]
    lengths = sizes(focus.numbers, len(focus.real))
    return round_robin(
        (rows[:length] for length, rows in product(lengths, classes) if length <= len(rows)),
        (rows for rows in _groups(focus) if len(rows) > 2),
        (in_order([*first, *second]) for first, second in combinations(classes, 2)),
        round_robin(*(_windows(focus.real, length) for length in lengths)),
        round_robin(*(_extremes(focus, field, lengths) for field in focus.scalars)),
    )


def proportions(focus: Focus) -> Ledgers:
    """Rows of one class among others, in each proportion that a rule names."""
    for share in named_shares(focus.numbers):
        for index, rows in enumerate(focus.classes[:_MAX_CLASSES]):
            others = [edited for edited in focus.real if focus.class_of[edited] != index]
            part = [*rows[: share.numerator], *others[: share.denominator - share.numerator]]
            if len(part) == share.denominator:
                yield in_order(part)


def random_parts(focus: Focus, random: Random, longest: int) -> Ledgers:
    groups = _groups(focus)
    while len(focus.real) > _ALL_PARTS_UP_TO:
        rows: Sequence[EditedRow] = focus.real
        if groups and random.random() < 0.3:
            rows = in_order({*random.choice(groups), *random.choice(groups)})
        elif random.random() < 0.6:
            rows = in_order({*chain(*random.choices(focus.classes[:_MAX_CLASSES], k=2))})
        size = min(len(rows), max(1, round(longest ** random.random())))
        if random.random() < 0.5:
            start = random.randrange(len(rows) - size + 1)
            rows = rows[start : start + 2 * size]
        yield in_order(random.sample(rows, size))
    # A ledger this short has few enough parts to try them all.
    for size in range(3, min(longest, len(focus.real)) + 1):
        yield from combinations(focus.real, size)


def streamed(focus: Focus, stretches: Iterable[Sequence[EditedRow]]) -> Ledgers:
    """Each stretch of a long ledger, after its rows of a class that has not come up yet."""
    seen = {focus.signature_of(rows[0]) for rows in focus.classes}
    for stretch in stretches:
        if len(seen) < _MAX_CLASSES_STREAMED:
            for edited in stretch:
                if (signature := focus.signature_of(edited)) not in seen:
                    seen.add(signature)
                    yield [edited]
        yield stretch


def _representatives(focus: Focus) -> list[EditedRow]:
    """Every row that looks different to the rules, and the last of each class for the order."""
    return list(dict.fromkeys([*(rows[-1] for rows in focus.classes), *focus.distinct]))


def _across_classes(classes: list[list[EditedRow]]) -> Ledgers:
    for first, second in combinations(classes, 2):
        yield from ((first[0], second[-1]), (second[0], first[-1]))


def _groups(focus: Focus) -> list[list[EditedRow]]:
    """Sets of rows that share a value, even between two fields, or nearly share one."""
    groups: dict[Hashable, dict[EditedRow, None]] = {}
    for field in focus.scalars:
        key = _grouping(field)
        for edited in focus.real:
            for value in focus.values(edited, field):
                if isinstance(value, str | int | float):
                    groups.setdefault(key(value), {})[edited] = None
    shared = (in_order(rows) for rows in groups.values() if 1 < len(rows) < len(focus.real))
    return sorted(shared, key=len)


def _grouping(field: Field) -> Callable[[Any], Hashable]:
    if field.is_time and (layout := field.layout):
        return lambda value: day_of(value, layout)
    return lambda value: value.strip().casefold() if isinstance(value, str) else value


def _within_group(focus: Focus, rows: list[EditedRow]) -> Ledgers:
    yield rows[0], rows[-1]
    yield from islice(pairwise(rows), 20)
    one_of_each = {focus.class_of[edited]: edited for edited in rows}
    yield from islice(combinations(one_of_each.values(), 2), 30)


def _windows(rows: Sequence[EditedRow], length: int) -> Ledgers:
    stride = max(1, length // 2) if length > 4 else 1
    return (rows[at : at + length] for at in range(0, len(rows) - length + 1, stride))


def _extremes(focus: Focus, field: Field, lengths: list[int]) -> Ledgers:
    """The largest values reach a total in the fewest rows."""
    if field.minimum is None or field.is_time:
        return

    def size(edited: EditedRow) -> Decimal:
        sizes = map(field.magnitude, focus.values(edited, field))
        return sum((abs(Decimal(each)) for each in sizes if each), Decimal(0))

    pools = [focus.real, *focus.classes[:4]]
    ranked = [sorted(rows, key=size, reverse=True) for rows in pools]
    for length in sorted({*range(2, 30), *lengths}):
        yield from (in_order(rows[:length]) for rows in ranked if length <= len(rows))
