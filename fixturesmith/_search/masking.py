"""Masking a witness, and proving that it still is one."""

from collections.abc import Sequence
from dataclasses import replace

from fixturesmith._core import paths
from fixturesmith._core.errors import Error
from fixturesmith._core.rows import Row
from fixturesmith._core.words import counted, listed
from fixturesmith._generate.drafts import Draft, find
from fixturesmith._generate.realism import UNSEEN, Label, Labeller
from fixturesmith._sample.learn import Learned
from fixturesmith._search.candidates.real import in_order
from fixturesmith._search.describe import with_witness
from fixturesmith._search.rules.comparer import Outcome, Result
from fixturesmith._search.rules.snapshots import Parts, show
from fixturesmith._search.search import Search
from fixturesmith._search.separation import Separation
from fixturesmith._search.tracker import Witness

_MOST_MASKED = 1_000


class _Withheld(str):
    """Words that stand where a value would."""

    def __repr__(self) -> str:
        return str(self)


def masked_result(learned: Learned, search: Search) -> Separation:
    found, witness = search.result(), search.tracker.best
    if witness is None or not witness.drafts:
        return found
    rows = learned.masker.rows(draft.row for draft in witness.drafts)
    replayed = _replayed(learned, search, witness, rows)
    # A fixture holds masked rows, which only other masked rows can join or repeat.
    if replayed is None or search.request.start:
        again = _search_masked(learned, search, witness)
        if (other := again.run()) and other.grade[0] <= witness.grade[0]:
            return again.result()
    if replayed is None:
        raise _masked_away(learned, search, witness, rows)
    fields = [learned.masker.path(path) for path in found.fields]
    return replace(with_witness(found, learned.shape, replayed), fields=fields)


def _still_differs(search: Search, witness: Witness, rows: Sequence[Row]) -> Outcome | None:
    outcome = search.comparer.compare(search.tracker.fixture.holding(rows, at_end=witness.at_end))
    return outcome if outcome.differs and outcome.raised == witness.outcome.raised else None


def _replayed(
    learned: Learned, search: Search, witness: Witness, rows: list[Row]
) -> Witness | None:
    outcome = _still_differs(search, witness, rows)
    if outcome is None:
        return None
    bases = learned.masker.rows(draft.base for draft in witness.drafts)
    drafts = [
        replace(draft, base=base, row=row)
        for draft, base, row in zip(witness.drafts, bases, rows, strict=True)
    ]
    label = Label(witness.label.realism)
    if label.realism == UNSEEN:
        # What it breaks can name real values, so ask the masked shape again.
        label = Labeller(learned.shape, start=search.request.start).label(
            drafts, at_end=witness.at_end
        )
    is_as_real = label.realism == witness.label.realism
    return Witness(drafts, outcome, label, witness.at_end) if is_as_real else None


def _search_masked(learned: Learned, search: Search, witness: Witness) -> Search:
    focus, request = search.focus, search.request
    used = [draft.keeping(()) for draft in witness.drafts]
    likely = [*(rows[0] for rows in focus.classes), *focus.distinct, *focus.real]
    by_position = {draft.position: draft for draft in (*used, *likely[:_MOST_MASKED])}
    real = in_order(d for position, d in by_position.items() if position is not None)
    rows = learned.masker.rows(draft.row for draft in real)
    masked = [Draft.of(row, draft.position) for draft, row in zip(real, rows, strict=True)]
    last = request.realism if request.start else witness.label.realism
    briefer = replace(request, realism=last, tries=max(1, request.tries // 4))
    return Search(learned.shape, search.comparer, briefer, masked)


def _masked_away(learned: Learned, search: Search, witness: Witness, masked: list[Row]) -> Error:
    """Name the fewest fields whose real values bring the difference back."""
    real = [draft.row for draft in witness.drafts]
    pairs = list(zip(real, masked, strict=True))

    def is_enough(kept: list[str]) -> bool:
        rows = [
            Draft.of(hidden).changed(change for path in kept for change in find(row, path)).row
            for row, hidden in pairs
        ]
        return _still_differs(search, witness, rows) is not None

    kept = [
        path
        for path in learned.raw.fields
        if any(find(row, path) != find(hidden, path) for row, hidden in pairs)
    ]
    # Outer fields go first, since what is needed may lie inside them.
    for path in sorted(kept, key=lambda path: len(paths.split(path))):
        if is_enough(fewer := [other for other in kept if other != path]):
            kept = fewer
    names = [learned.masker.path(path) for path in kept]
    flags = " ".join(f"--keep {n if n.replace('.', '').isidentifier() else repr(n)}" for n in names)
    advice = f"Add {flags} to show real values there" if names else "Add --no-mask"
    return Error(
        "masked-away",
        f"The rules differ on {counted(len(real), f'{witness.label.realism} row')}, but masking "
        f"{listed(names) or 'them'} removes the difference. {advice}.",
    )


def without_private_values(learned: Learned, search: Search, outcome: Outcome) -> Outcome:
    """An outcome on real rows, with any value that may be private only described."""
    masker = learned.masker
    hidden = [f for f in search.focus.fields if masker.path(f.path) in masker.report.masked]
    reads_hidden_numbers = any(f.minimum is not None and not f.is_time for f in hidden)

    def safe(result: Result) -> Result:
        value = result.snapshot
        if result.error is not None:
            return Result(snapshot=_Withheld(f"raises {type(result.error).__name__}"))
        is_count = isinstance(value, int) and not reads_hidden_numbers
        is_open = not hidden and masker.message(show(value)) == show(value)
        if value is None or isinstance(value, bool) or is_count or is_open:
            return result
        kind = value.kind if isinstance(value, Parts) else type(value).__name__
        size = f" of {len(value):,}" if isinstance(value, dict | list | set | tuple) else ""
        return Result(snapshot=_Withheld(f"<private {kind}{size}>"))

    return replace(outcome, a=safe(outcome.a), b=safe(outcome.b))
