"""Small ledgers of changed rows, enumerated: single rows, pairs, then runs."""

import math
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from decimal import Decimal
from itertools import islice, product
from random import Random

from fixturesmith._generate.clock import DAY, MINUTE, day_edges, midnight_before
from fixturesmith._generate.drafts import Draft
from fixturesmith._generate.values import number_like, range_of, step_of
from fixturesmith._search.turns import LONGEST_RUN, Ledgers, in_turns, named_lengths, sizes
from fixturesmith._search.workshop import Workshop
from fixturesmith._shape.fields import Field

# Every kind of row gets the likeliest edits before any gets the rest.
_TIERS = (slice(0, 4), slice(4, 16), slice(16, None))
_LIKELIEST_KINDS = 4
_MOST_PAIRED_KINDS = 12


def edited_rows(shop: Workshop, *, outside: bool) -> Iterator[tuple[Draft, Draft]]:
    """Each kind of row with one field changed, beside the row as it was."""
    for tier in _TIERS:
        for kind in shop.focus.kinds:
            for field in shop.focus.fields:
                for edit in shop.edits(kind, field, outside=outside)[tier]:
                    yield kind, kind.changed(edit)
            if outside and tier is _TIERS[0]:
                yield from ((kind, kind.changed(edit)) for edit in shop.new_keys(kind))


def single_rows(shop: Workshop) -> Ledgers:
    yield from (shop.settled([kind]) for kind in shop.focus.kinds)
    yield from (shop.settled([edited]) for _, edited in edited_rows(shop, outside=False))


def pairs(shop: Workshop) -> Ledgers:
    return map(shop.settled, unsettled_pairs(shop, outside=False))


def unsettled_pairs(shop: Workshop, *, outside: bool) -> Ledgers:
    twins = (
        pair
        for kind, edited in edited_rows(shop, outside=outside)
        for pair in ([kind, edited], [edited, kind])
    )
    return in_turns(_related_pairs(shop), twins, _timed_pairs(shop))


def _kind_pairs(shop: Workshop, most: int) -> list[tuple[Draft, Draft]]:
    ranked = list(enumerate(shop.focus.kinds[:most]))
    both = sorted(product(ranked, ranked), key=lambda pair: max(pair[0][0], pair[1][0]))
    return [(first, second) for (_, first), (_, second) in both]


def _relations(shop: Workshop, first: Draft, second: Draft) -> Iterator[list[Draft]]:
    """Two rows that share every key, none, just one, or all but one; or join on two fields."""
    random = Random(0)
    alike, apart = second, [first, second]
    for key in shop.keys:
        alike = shop.sharing(first, alike, key, key)
        apart = shop.spread(apart, key, random)
    yield from ([first, alike], apart)
    for key in shop.keys if len(shop.keys) > 1 else ():
        yield [apart[0], shop.sharing(apart[0], apart[1], key, key)]
        yield shop.spread([first, alike], key, random)
    for source, target in shop.joins:
        if (joined := shop.sharing(first, second, source, target)) is not second:
            yield [first, joined]


def _related_pairs(shop: Workshop) -> Ledgers:
    for first, second in _kind_pairs(shop, _MOST_PAIRED_KINDS):
        moment = shop.when(first.row) or shop.when(second.row)
        for pair in _relations(shop, first, second):
            yield pair
            if moment:
                yield from (shop.timed(pair, moment, [gap]) for gap in shop.gaps[:2])


def _timed_pairs(shop: Workshop) -> Ledgers:
    def timings(first: Draft, second: Draft) -> Ledgers:
        moment = shop.when(first.row) or shop.when(second.row)
        both = list(islice(_relations(shop, first, second), 2 if shop.keys else 1))
        for anchor in anchors(shop, moment) if moment else ():
            yield from (shop.timed(pair, anchor, [gap]) for gap in shop.gaps for pair in both)

    return in_turns(*(timings(*pair) for pair in _kind_pairs(shop, _LIKELIEST_KINDS)))


def anchors(shop: Workshop, moment: datetime) -> list[datetime]:
    """Where a ledger may begin: at a real time, on the edge of a day, or beside the fixture."""
    beside = filter(None, map(shop.when, [*shop.start[-2:], *shop.start[:1]]))
    new_year = midnight_before(moment).replace(year=moment.year + 1, month=1, day=1)
    edges = day_edges(moment)
    return list(
        dict.fromkeys([*beside, moment, *edges[::2], midnight_before(moment), new_year - DAY])
    )


def plain_runs(shop: Workshop) -> Ledgers:
    """Just enough rows of one kind to pass each number that a rule names, however large."""
    named = named_lengths(shop.focus.numbers)
    for kind in shop.focus.kinds[:_LIKELIEST_KINDS]:
        for length in (size for most in named for size in (most - 1, most)):
            rows = [kind] * length
            yield shop.settled(rows)
            for key in shop.keys:
                rows = shop.spread(rows, key, Random(0))
            moment = shop.when(kind.row)
            yield shop.settled(shop.timed(rows, moment, [DAY]) if moment else rows)


def runs(shop: Workshop) -> Ledgers:
    """Many rows of one kind, alone or around a row of another."""
    kinds = shop.focus.kinds
    alone = (
        run_variations(shop, [kind] * length)
        for length in sizes(shop.focus.numbers)
        for kind in kinds[:_MOST_PAIRED_KINDS]
    )
    mixed = (
        run_variations(shop, rows)
        for length in [2, *sizes(shop.focus.numbers, 120)]
        for first, second in _kind_pairs(shop, _LIKELIEST_KINDS)
        if first is not second
        for rows in _patterns(first, second, length)
    )
    totals = in_turns(*(_totals(shop, field) for field in shop.keys))
    flat = ((ledger for variations in each for ledger in variations) for each in (alone, mixed))
    return map(shop.settled, in_turns(*flat, totals))


def _patterns(many: Draft, one: Draft, length: int) -> Iterator[list[Draft]]:
    run = [many] * length
    yield from ([*run, one], [one, *run], [*run[1:], one, many], [many, one] * length)


def run_variations(shop: Workshop, rows: Sequence[Draft]) -> Ledgers:
    random = Random(0)
    alike = list(rows)
    for key in shop.keys:
        alike = [shop.sharing(rows[0], draft, key, key) for draft in alike]
    apart = alike
    for key in shop.keys:
        apart = shop.spread(apart, key, random)
    one_apart = [shop.spread(alike, key, random) for key in shop.keys[:3] if len(shop.keys) > 1]
    moment = shop.when(rows[0].row)
    for ledger in (alike, apart, *one_apart) if shop.keys else (alike,):
        if moment is None:
            yield ledger
            continue
        steps = dict.fromkeys([timedelta(0), DAY, MINUTE, *shop.gaps[2:4]])
        yield from (shop.timed(ledger, midnight_before(moment), [gap]) for gap in steps)


def _totals(shop: Workshop, field: Field) -> Ledgers:
    """The fewest rows whose values add up to a number that a rule names, or to just over it."""
    ends = range_of(field)
    for kind in shop.focus.kinds[:_LIKELIEST_KINDS] if ends else ():
        for address, like in shop.stock.find(kind.row, field.path)[:1]:
            if ends is None or field.magnitude(like) is None:
                continue
            named = (Decimal(str(abs(number))) for number in shop.focus.numbers)
            for total, sign in product(named, (1, -1)):
                for goal in (total, total + step_of(field, like)):
                    parts = _shares(goal, max(sign * end for end in ends), step_of(field, like))
                    values = (number_like(field, sign * part, like) for part in parts)
                    if parts:
                        yield [kind.changed([(address, value)]) for value in values]


def _shares(total: Decimal, largest: Decimal, step: Decimal) -> list[Decimal]:
    """`total` cut into the fewest, nearly equal parts of at most `largest`."""
    if largest <= 0 or not 1 < total / largest <= LONGEST_RUN:
        return []
    count = math.ceil(total / largest)
    share, left = divmod(math.ceil(total / step), count)
    return [(share + (index < left)) * step for index in range(count)]
