"""Telling a data file that a program recorded from one that a person wrote.

Another real capture differs from the sampled one by its version or its luck. Its rows are not thin.
"""

from collections.abc import Iterable, Sequence
from datetime import datetime
from itertools import pairwise

from fixturesmith._check.faults import Fault
from fixturesmith._check.findings import UNKNOWN_FIELD
from fixturesmith._check.recognise import FakeRow
from fixturesmith._core import paths
from fixturesmith._core.rows import Row
from fixturesmith._shape.model import Shape

# Nobody types this many rows.
_MANY_ROWS = 200
# Fewer gaps between times could be irregular by chance.
_MIN_GAPS = 5
# Nearly whole rows lack at most one field for this many that they have.
_FIELDS_PER_LACK = 5


def is_recording(fakes: Sequence[FakeRow], faults: Sequence[Fault]) -> bool:
    """Whether a file's rows are not cut down, and too many or too irregular in time to be typed."""
    shape, rows = fakes[0].shape, [fake.candidate.row for fake in fakes]
    lacking = sum(fault.violation.missing for fault in faults)
    is_nearly_whole = lacking * _FIELDS_PER_LACK <= sum(map(len, rows))
    # Rows that were cut down by hand have no fields of their own. Another version's rows do.
    with_own_fields = {fault.fake for fault in faults if fault.code == UNKNOWN_FIELD}
    if not is_nearly_whole and 2 * len(with_own_fields) <= len(rows):
        return False
    times = _times(shape, rows)
    # An edited copy of the fixture has real times too.
    if not set(times).isdisjoint(_times(shape, shape.examples)):
        return False
    return len(rows) >= _MANY_ROWS or _are_irregular(times)


def _times(shape: Shape, rows: Iterable[Row]) -> list[datetime]:
    if shape.clock is None:
        return []
    values = paths.values_in(list(rows), shape.clock)
    return sorted(set(filter(None, map(shape.fields[shape.clock].moment, values))))


def _are_irregular(times: Sequence[datetime]) -> bool:
    """People type round fractions of a second, and steps that are small, round or all alike."""
    fractions = {time.microsecond for time in times if time.microsecond % 50_000}
    if 2 * len(fractions) > len(times):
        return True
    gaps = [round((later - earlier).total_seconds()) for earlier, later in pairwise(times)]
    odd = {gap for gap in gaps if gap > 10 and gap % 5}
    return len(gaps) >= _MIN_GAPS and 2 * len(odd) > len(gaps)
