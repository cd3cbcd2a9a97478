"""Masking a witness, and proving that it still is one."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from fixturesmith._core.errors import Error
from fixturesmith._core.rows import Row
from fixturesmith._core.words import counted, listed
from fixturesmith._edit.edited_row import EditedRow, in_order
from fixturesmith._generate.realism import UNSEEN, Label, Labeller
from fixturesmith._rules.comparer import Comparison
from fixturesmith._sample.learn import Learned
from fixturesmith._sample.unmasking import fields_to_keep, keep_flags
from fixturesmith._search.result import SearchResult, allow_lines
from fixturesmith._search.search import Search
from fixturesmith._search.withholding import without_private_value
from fixturesmith._search.witness import Witness

_MAX_MASKED = 1_000


def masked_result(learned: Learned, search: Search) -> SearchResult:
    found = search.result()
    witness = found.witness
    if witness is None or not witness.edited_rows:
        return found
    rows = learned.masker.rows(edited.row for edited in witness.edited_rows)
    replayed = _replayed(learned, search, witness, rows)
    # A fixture holds masked rows, which only other masked rows can join or repeat.
    if replayed is None or search.request.fixture:
        again = _search_masked(learned, search, witness)
        if (other := again.run()) and (witness.raised or not other.raised):
            return again.result()
    if replayed is None:
        raise _masked_away(learned, search, witness, rows)
    fields = [learned.masker.path(path) for path in found.fields]
    return replace(
        found, witness=replayed, fields=fields, allow=allow_lines(learned.shape, replayed)
    )


def _still_differs(search: Search, witness: Witness, rows: Sequence[Row]) -> Comparison | None:
    comparison = search.comparer.compare(search.fixture.with_rows(rows, at_end=witness.at_end))
    return comparison if comparison.differs and comparison.raised == witness.raised else None


def _replayed(
    learned: Learned, search: Search, witness: Witness, rows: list[Row]
) -> Witness | None:
    """The witness with its masked `rows`, if it still is one, and as real."""
    comparison = _still_differs(search, witness, rows)
    if comparison is None:
        return None
    bases = learned.masker.rows(edited.base for edited in witness.edited_rows)
    edited_rows = [
        replace(edited, base=base, row=row)
        for edited, base, row in zip(witness.edited_rows, bases, rows, strict=True)
    ]
    label = Label(witness.realism)
    if label.realism == UNSEEN:
        # What it breaks can name real values, so ask the masked shape again.
        labeller = Labeller(learned.shape, fixture=search.request.fixture)
        label = labeller.label(edited_rows, at_end=witness.at_end)
    is_as_real = label.realism == witness.realism
    return Witness(edited_rows, comparison, label, witness.at_end) if is_as_real else None


def _search_masked(learned: Learned, search: Search, witness: Witness) -> Search:
    """A briefer search, among the masked forms of the likeliest real rows."""
    focus, request = search.focus, search.request
    used = [edited.unchanged() for edited in witness.edited_rows]
    likely = [*(rows[0] for rows in focus.classes), *focus.distinct, *focus.real]
    by_position = {edited.position: edited for edited in (*used, *likely[:_MAX_MASKED])}
    real = in_order(edited for position, edited in by_position.items() if position is not None)
    rows = learned.masker.rows(edited.row for edited in real)
    masked = [EditedRow.of(row, edited.position) for edited, row in zip(real, rows, strict=True)]
    last = request.realism if request.fixture else witness.realism
    briefer = replace(request, realism=last, tries=max(1, request.tries // 4))
    return Search(learned.shape, search.comparer, briefer, masked)


def _masked_away(learned: Learned, search: Search, witness: Witness, masked: list[Row]) -> Error:
    """Name the fewest fields whose real values bring the difference back."""
    real = [edited.row for edited in witness.edited_rows]
    kept = fields_to_keep(
        learned.raw.fields,
        list(zip(real, masked, strict=True)),
        lambda rows: _still_differs(search, witness, rows) is not None,
    )
    names = [learned.masker.path(path) for path in kept]
    advice = f"Add {keep_flags(names)} to show real values there" if names else "Add --no-mask"
    return Error(
        "masked-away",
        f"The rules differ on {counted(len(real), f'{witness.realism} row')}, but masking "
        f"{listed(names) or 'them'} removes the difference. {advice}.",
    )


def without_private_values(learned: Learned, search: Search, comparison: Comparison) -> Comparison:
    """An outcome on real rows, with any value that may be private only described."""
    safe = partial(without_private_value, learned, search.focus.fields)
    return replace(comparison, a=safe(comparison.a), b=safe(comparison.b))
