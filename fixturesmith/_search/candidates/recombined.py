"""Small ledgers of changed rows, enumerated: single rows, pairs, then runs."""

import math
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from decimal import Decimal
from itertools import chain, islice, product
from random import Random

from fixturesmith._edit.edited_row import EditedRow
from fixturesmith._edit.times import DAY, MINUTE, day_edges, midnight_before
from fixturesmith._edit.values import number_like, range_of, step_of
from fixturesmith._fields.field import Field
from fixturesmith._search.candidates.editor import Editor
from fixturesmith._search.candidates.turns import (
    MAX_RUN,
    Ledgers,
    named_lengths,
    named_shares,
    round_robin,
    sizes,
)

# Every template gets the likeliest edits before any gets the rest.
_TIERS = (slice(0, 4), slice(4, 16), slice(16, None))
_LIKELIEST_TEMPLATES = 4
_MAX_PAIRED_TEMPLATES = 12
_MAX_MIXED_RUN = 120


def single_edits(editor: Editor, *, outside: bool) -> Iterator[tuple[EditedRow, EditedRow]]:
    """Each template with one field changed, beside the row as it was."""
    for tier in _TIERS:
        for template in editor.focus.templates:
            for field in editor.focus.fields:
                for edit in editor.edits(template, field, outside=outside)[tier]:
                    yield template, template.changed(edit)
            if outside and tier is _TIERS[0]:
                for edit in editor.new_keys(template):
                    yield template, template.changed(edit)


def single_rows(editor: Editor) -> Ledgers:
    for template in editor.focus.templates:
        yield editor.consistent([template])
    for _, edited in single_edits(editor, outside=False):
        yield editor.consistent([edited])


def rows_of_constants(editor: Editor) -> Ledgers:
    """Rows with several fields at once set to values that the rules name."""
    focus = editor.focus
    for template in focus.templates[:_LIKELIEST_TEMPLATES]:
        choices = []
        for field in focus.scalars:
            edits = editor.edits(template, field, outside=False)
            if named := [edit for edit in edits if focus.is_named(field, edit[-1][1])]:
                choices.append([*named, ()])
        if len(choices) > 1:
            for chosen in product(*choices):
                yield editor.consistent([template.changed(chain(*chosen))])


def pairs(editor: Editor) -> Ledgers:
    return map(editor.consistent, unrepaired_pairs(editor, outside=False))


def unrepaired_pairs(editor: Editor, *, outside: bool) -> Ledgers:
    def twins() -> Ledgers:
        for template, edited in single_edits(editor, outside=outside):
            yield [template, edited]
            yield [edited, template]

    return round_robin(_related_pairs(editor), twins(), _timed_pairs(editor))


def _template_pairs(editor: Editor, most: int) -> list[tuple[EditedRow, EditedRow]]:
    """Every ordered pair of the first templates, those of the likeliest first."""
    ranked = list(enumerate(editor.focus.templates[:most]))
    both = sorted(product(ranked, ranked), key=lambda pair: max(pair[0][0], pair[1][0]))
    return [(first, second) for (_, first), (_, second) in both]


def _key_patterns(editor: Editor, first: EditedRow, second: EditedRow) -> Iterator[list[EditedRow]]:
    """Two rows that share every key, none, just one, or all but one; or join on two fields."""
    random = Random(0)
    alike, apart = second, [first, second]
    for key in editor.keys:
        alike = editor.sharing(first, alike, key, key)
        apart = editor.spread(apart, key, random)
    yield from ([first, alike], apart)
    if len(editor.keys) > 1:
        for key in editor.keys:
            yield [apart[0], editor.sharing(apart[0], apart[1], key, key)]
            yield editor.spread([first, alike], key, random)
    for source, target in editor.joins:
        if (joined := editor.sharing(first, second, source, target)) is not second:
            yield [first, joined]


def _related_pairs(editor: Editor) -> Ledgers:
    for first, second in _template_pairs(editor, _MAX_PAIRED_TEMPLATES):
        moment = editor.when(first.row) or editor.when(second.row)
        for pair in _key_patterns(editor, first, second):
            yield pair
            if moment:
                yield from (editor.timed(pair, moment, [gap]) for gap in editor.gaps[:2])


def _timed_pairs(editor: Editor) -> Ledgers:
    def timings(first: EditedRow, second: EditedRow) -> Ledgers:
        moment = editor.when(first.row) or editor.when(second.row)
        both = list(islice(_key_patterns(editor, first, second), 2 if editor.keys else 1))
        if moment:
            for anchor, gap, pair in product(anchors(editor, moment), editor.gaps, both):
                yield editor.timed(pair, anchor, [gap])

    return round_robin(*(timings(*pair) for pair in _template_pairs(editor, _LIKELIEST_TEMPLATES)))


def anchors(editor: Editor, moment: datetime) -> list[datetime]:
    """Where a ledger may begin: at a real time, on the edge of a day, or beside the fixture."""
    beside = filter(None, map(editor.when, [*editor.fixture[-2:], *editor.fixture[:1]]))
    new_year = midnight_before(moment).replace(year=moment.year + 1, month=1, day=1)
    edges = day_edges(moment)
    return list(
        dict.fromkeys([*beside, moment, *edges[::2], midnight_before(moment), new_year - DAY])
    )


def plain_runs(editor: Editor) -> Ledgers:
    """Just enough rows of one template to pass each number that a rule names, however large."""
    lengths = []
    for length in named_lengths(editor.focus.numbers):
        lengths += [length - 1, length]
    for template in editor.focus.templates[:_LIKELIEST_TEMPLATES]:
        for length in lengths:
            rows = [template] * length
            yield editor.consistent(rows)
            for key in editor.keys:
                rows = editor.spread(rows, key, Random(0))
            moment = editor.when(template.row)
            yield editor.consistent(editor.timed(rows, moment, [DAY]) if moment else rows)


def runs(editor: Editor) -> Ledgers:
    """Many rows of one template, alone or around a row of another."""
    totals = round_robin(*(_totals(editor, field) for field in editor.keys))
    return map(editor.consistent, round_robin(_uniform_runs(editor), _mixed_runs(editor), totals))


def _uniform_runs(editor: Editor) -> Ledgers:
    for length in sizes(editor.focus.numbers):
        for template in editor.focus.templates[:_MAX_PAIRED_TEMPLATES]:
            yield from run_variations(editor, [template] * length)


def _mixed_runs(editor: Editor) -> Ledgers:
    for length in [2, *sizes(editor.focus.numbers, _MAX_MIXED_RUN)]:
        for many, one in _template_pairs(editor, _LIKELIEST_TEMPLATES):
            if many is one:
                continue
            run = [many] * length
            for rows in ([*run, one], [one, *run], [*run[1:], one, many], [many, one] * length):
                yield from run_variations(editor, rows)


def proportions(editor: Editor) -> Ledgers:
    """Rows of two templates, in each proportion that a rule names, such as 1 in 20 for 0.05."""
    for share in named_shares(editor.focus.numbers):
        for few, many in _template_pairs(editor, _LIKELIEST_TEMPLATES):
            if few is not many:
                rest = share.denominator - share.numerator
                yield editor.consistent([few] * share.numerator + [many] * rest)


def run_variations(editor: Editor, rows: Sequence[EditedRow]) -> Ledgers:
    """The rows sharing every key, none, or all but one; at one time, or some gap apart."""
    random = Random(0)
    alike = list(rows)
    for key in editor.keys:
        alike = [editor.sharing(rows[0], edited, key, key) for edited in alike]
    apart = alike
    for key in editor.keys:
        apart = editor.spread(apart, key, random)
    ledgers = [alike]
    if editor.keys:
        ledgers.append(apart)
    if len(editor.keys) > 1:
        ledgers += [editor.spread(alike, key, random) for key in editor.keys[:3]]
    moment = editor.when(rows[0].row)
    for ledger in ledgers:
        if moment is None:
            yield ledger
            continue
        steps = dict.fromkeys([timedelta(0), DAY, MINUTE, *editor.gaps[2:4]])
        yield from (editor.timed(ledger, midnight_before(moment), [gap]) for gap in steps)


def _totals(editor: Editor, field: Field) -> Ledgers:
    """The fewest rows whose values add up to a number that a rule names, or to just over it."""
    if (ends := range_of(field)) is None:
        return
    totals = [Decimal(str(abs(number))) for number in editor.focus.numbers]
    for template in editor.focus.templates[:_LIKELIEST_TEMPLATES]:
        address, like = next(iter(editor.index.find(template.row, field.path)), ((), None))
        if field.magnitude(like) is None:
            continue
        step = step_of(field, like)
        for total, sign, over in product(totals, (1, -1), (Decimal(0), step)):
            if parts := _parts_of(total + over, max(sign * end for end in ends), step):
                values = (number_like(field, sign * part, like) for part in parts)
                yield [template.changed([(address, value)]) for value in values]


def _parts_of(total: Decimal, largest: Decimal, step: Decimal) -> list[Decimal]:
    """`total` cut into the fewest, nearly equal parts of at most `largest`."""
    if largest <= 0 or not 1 < total / largest <= MAX_RUN:
        return []
    count = math.ceil(total / largest)
    share, left = divmod(math.ceil(total / step), count)
    return [(share + (index < left)) * step for index in range(count)]
