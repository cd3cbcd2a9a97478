"""The totals on a ledger that is longer than the rows that were examined."""

from collections.abc import Callable, Sequence
from time import monotonic

from fixturesmith._challenge.contest import Contender
from fixturesmith._challenge.probe import Probe
from fixturesmith._core.errors import Error
from fixturesmith._ledger.ledger import Ledger
from fixturesmith._rules.caller import Answer
from fixturesmith._rules.whole import MAX_CHARACTERS
from fixturesmith._traits.table import Table

# The rows are held beside a rival's edited rows, and the copy that the rule gets.
_MAX_CHARACTERS = MAX_CHARACTERS // 3
# A call on many rows costs more for each than one on few, so only part of the time is planned.
_SHARE_OF_TIME = 0.4
_SECONDS_TO_READ_A_ROW = 1e-5


def longer_totals(
    ledger: Ledger,
    probe: Probe,
    examined: Table,
    contenders: Sequence[Contender],
    deadline: float,
    on_progress: Callable[[float], object],
) -> tuple[Table, list[Answer]] | None:
    """As many rows as there is time for, and each contender's total on them. None if no more."""
    start = monotonic()
    probe.answer(examined, probe.rule)
    seconds = monotonic() - start + sum(contender.seconds for contender in contenders)
    per_row = seconds / len(examined) + _SECONDS_TO_READ_A_ROW
    table = _first_rows(ledger, examined, _SHARE_OF_TIME * (deadline - monotonic()) / per_row)
    try:
        if len(table) == len(examined) or probe.answer(table).error is not None:
            return None
    except Error as error:
        if error.code != "rule-hangs":
            raise
        return None  # it answered on fewer rows, so it is slow and not hung
    totals = []
    for contender in contenders:
        if monotonic() > deadline:
            return None
        totals.append(probe.rival_answer(contender.proposal.reading.recount, table))
        on_progress(len(totals) / len(contenders))
    return None if any(total.error is not None for total in totals) else (table, totals)


def _first_rows(ledger: Ledger, examined: Table, most: float) -> Table:
    """The ledger's first rows, and then those of the examined that come later."""
    rows, characters = {}, 0
    for number, record in enumerate(ledger.records()):
        characters += len(record.text)
        if number >= most or characters > _MAX_CHARACTERS:
            break
        rows[number] = record.row
    return examined.like({**rows, **examined.rows})
