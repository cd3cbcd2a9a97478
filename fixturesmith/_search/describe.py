"""From the best witness to a Separation."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

from fixturesmith._core import paths
from fixturesmith._core.rows import fresh
from fixturesmith._core.words import counted
from fixturesmith._generate.drafts import Draft
from fixturesmith._generate.realism import UNSEEN
from fixturesmith._generate.unseen import presence_changes, unseen_values
from fixturesmith._search.candidates.focus import Focus
from fixturesmith._search.rules.comparer import ORDINALS, Outcome
from fixturesmith._search.rules.snapshots import as_json
from fixturesmith._search.separation import NO_DIFFERENCE, SEPARATED, Separation
from fixturesmith._search.tracker import Tracker, Witness
from fixturesmith._shape.model import Shape
from fixturesmith._shape.violations import ledger_violations


def describe(shape: Shape, tracker: Tracker, focus: Focus) -> Separation:
    comparer, witness = tracker.comparer, tracker.best
    found = Separation(
        NO_DIFFERENCE, comparer.tried, comparer.longest, notes=list(_notes(shape, tracker))
    )
    if tracker.fixture.rows:
        found = replace(found, fixture=summary(comparer.compare(tracker.fixture.rows)))
    if witness is None:
        return found
    fields = _fields_that_matter(tracker, focus, witness)
    return replace(with_witness(found, shape, witness), fields=fields)


def with_witness(found: Separation, shape: Shape, witness: Witness) -> Separation:
    outcome = witness.outcome
    return replace(
        found,
        verdict=SEPARATED,
        realism=witness.label.realism,
        breaks=list(witness.label.breaks),
        allow=_allow_lines(shape, witness),
        rows=[fresh(draft.row) for draft in witness.drafts],
        ledger=[fresh(row) for row in outcome.ledger],
        a=outcome.a.value,
        b=outcome.b.value,
        a_repr=str(outcome.a),
        b_repr=str(outcome.b),
        raised=outcome.raised,
    )


def summary(outcome: Outcome) -> dict[str, Any]:
    """What the rules give on a ledger that was not searched for."""
    return {
        "rows": len(outcome.ledger),
        "a": as_json(outcome.a.snapshot),
        "b": as_json(outcome.b.snapshot),
        "a_repr": str(outcome.a),
        "b_repr": str(outcome.b),
        "differs": outcome.differs,
    }


def _notes(shape: Shape, tracker: Tracker) -> Iterator[str]:
    for broken in tracker.best.label.breaks if tracker.best else ():
        if broken.kind == "values" and shape.fields[path := broken.conditions[0].path].masked:
            yield f"{path} is masked in this shape, so the real ledger may have had this value."
    if tracker.comparer.is_out_of_time:
        yield "The clock ran out, so another run may find more, or fewer rows."
    if tracker.is_cut_short:
        yield "The witness is so long that not every row was tried for deletion; raise --tries."
    if tracker.raising and (side := tracker.raising.outcome.raised):
        error = getattr(tracker.raising.outcome, side).error
        rule = f"The {ORDINALS[side]} rule"
        if side not in tracker.comparer.returned:
            yield f"{rule} raises on every ledger of real rows."
        elif tracker.best is not tracker.raising and tracker.raising.label.realism != UNSEEN:
            rows = counted(len(tracker.raising.drafts), f"{tracker.raising.label.realism} row")
            yield f"{rule} also raises {type(error).__name__} on {rows} where the other returns."


def _allow_lines(shape: Shape, witness: Witness) -> list[str]:
    if witness.label.realism != UNSEEN:
        return []
    ledger = witness.outcome.ledger
    added = {id(draft.row) for draft in witness.drafts}
    broken = set(witness.label.breaks)
    faults = ledger_violations(shape, ledger)
    own = (
        f for f in faults if f.invariant in broken and (id(ledger[f.row]) in added or not f.missing)
    )
    return list(dict.fromkeys(fault.allow for fault in own))


def _fields_that_matter(tracker: Tracker, focus: Focus, witness: Witness) -> list[str]:
    """The fields that a rule reads and whose loss or change alters what a rule gives."""

    def alters(drafts: Sequence[Draft]) -> bool:
        rows = [draft.row for draft in drafts]
        outcome = tracker.comparer.compare(tracker.fixture.holding(rows, at_end=witness.at_end))
        before = witness.outcome
        return not (outcome.a.agrees_with(before.a) and outcome.b.agrees_with(before.b))

    def matters(path: str) -> bool:
        drafts = witness.drafts
        toggled = [d.changed(list(presence_changes(focus.stock, d.row, path))[:1]) for d in drafts]
        strange = [_with_unseen_value(focus, draft, path) for draft in drafts]
        seen = (
            [d.changed((at, value) for at, _ in focus.stock.find(d.row, path)) for d in drafts]
            for value, _ in focus.stock.shape.fields[path].values
        )
        # A change to every row alike would leave equal values equal.
        return any(
            alters(each) or alters([*each[:1], *drafts[1:]])
            for each in chain([toggled, strange], seen)
        )

    found = [path for path in focus.mentioned or [f.path for f in focus.fields] if matters(path)]
    holders = {above for path in found for above in paths.ancestors(path)}
    asked = [paths.child(holder, key) for holder, key in focus.unknown]
    new = [path for path in asked if any(paths.values_at(d.row, path) for d in witness.drafts)]
    return [path for path in found if path not in holders] + new


def _with_unseen_value(focus: Focus, draft: Draft, path: str) -> Draft:
    field = focus.stock.shape.fields[path]
    return draft.changed(
        (address, next(unseen_values(field, value), value))
        for address, value in focus.stock.find(draft.row, path)
    )
