"""Reading and writing a field's times, and moving a row in time."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta
from typing import Any

from fixturesmith._core.times import write_time
from fixturesmith._edit.edited_row import Change, EditedRow
from fixturesmith._edit.templates import FreeValue, TemplateIndex
from fixturesmith._fields.field import Field

SECOND = timedelta(seconds=1)
MINUTE = timedelta(minutes=1)
HOUR = timedelta(hours=1)
DAY = timedelta(days=1)


def time_like(field: Field, moment: datetime, like: Any) -> Any:
    return write_time(moment, field.layout or "", like)


def span_of(field: Field) -> tuple[datetime, datetime] | None:
    first, last = field.moment(field.minimum), field.moment(field.maximum)
    return (first, last) if first and last else None


def midnight_before(moment: datetime) -> datetime:
    return moment.replace(hour=0, minute=0, second=0, microsecond=0)


def day_edges(moment: datetime) -> list[datetime]:
    """Each side of the next midnight, where the ledger is written and in UTC."""
    local = midnight_before(moment) + DAY
    universal = (midnight_before(moment.astimezone(UTC)) + DAY).astimezone(moment.tzinfo)
    return list(dict.fromkeys([local - SECOND, local, universal - SECOND, universal]))


def shifted(
    free_values: Iterable[FreeValue], by: timedelta, *, within_range: bool
) -> Iterator[Change]:
    """Move all of a row's times alike, so that what began first still does."""
    for free in free_values:
        if moment := free.field.moment(free.value):
            moment += by
            span = span_of(free.field) if within_range else None
            if span:
                moment = min(max(moment, span[0]), span[1])
            value = time_like(free.field, moment, free.value)
            # Writing a time can round it out of range.
            if not (span and free.field.is_outside_range(value)):
                yield free.address, value


def at_time_of(index: TemplateIndex, template: EditedRow, other: EditedRow) -> EditedRow:
    """The template with its times moved, so that it happens when the other row does."""
    own = index.times(template)
    if not own:
        return template
    field = own[0].field
    for _, value in index.find(other.row, field.path):
        start, goal = field.moment(own[0].value), field.moment(value)
        if start and goal:
            return template.changed(shifted(own, goal - start, within_range=True))
    return template
