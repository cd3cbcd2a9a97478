"""One step outside what a ledger has seen, taken on request."""

from collections.abc import Collection, Iterator
from random import Random

from fixturesmith._core import paths
from fixturesmith._generate.drafts import Change, Draft
from fixturesmith._generate.realism import Assessor
from fixturesmith._generate.steps import strange_values, toggles

_ACROSS_ROWS_CHANCE = 0.25
_MOST_FIELDS_TRIED = 200


def step_outside(
    assessor: Assessor, drafts: list[Draft], seed: int, wished: Collection[str]
) -> list[Draft]:
    """The ledger with one invariant broken, and with the `wished` fields as they are."""
    if not drafts:
        return drafts
    random = Random(seed)
    at = random.randrange(len(drafts))
    if len(drafts) > 1 and random.random() < _ACROSS_ROWS_CHANCE:
        # One row in place of another repeats its keys, and may be out of order.
        repeated = [*drafts[:at], drafts[at - 1], *drafts[at + 1 :]]
        for ledger in random.sample([repeated, [*drafts[1:], drafts[0]]], 2):
            if assessor.across_breaks([draft.row for draft in ledger]):
                return ledger
    draft = drafts[at]
    if assessor.judge_row(draft.row, draft.base):
        return drafts
    stepped = (draft.changed([change]) for change in _steps(assessor, draft, random, wished))
    unseen = next((each for each in stepped if assessor.row_breaks(each)), draft)
    return [*drafts[:at], unseen, *drafts[at + 1 :]]


def _steps(
    assessor: Assessor, draft: Draft, random: Random, wished: Collection[str]
) -> Iterator[Change]:
    stock = assessor.stock
    fields = list(stock.shape.fields.values())
    for field in random.sample(fields, min(len(fields), _MOST_FIELDS_TRIED)):
        if any(paths.is_under(field.path, p) or paths.is_under(p, field.path) for p in wished):
            continue
        changes = list(toggles(stock, draft.row, field.path))
        for address, like in stock.find(draft.row, field.path)[:1]:
            changes += [(address, value) for value in strange_values(field, like)]
        yield from random.sample(changes, len(changes))
