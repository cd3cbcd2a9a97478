"""A strategy for ledgers that separate two rules: a witness, varied and among other rows."""

from collections.abc import Sequence

from hypothesis import strategies as st

from fixturesmith._core.errors import Error
from fixturesmith._core.rows import Row, fresh
from fixturesmith._core.words import counted
from fixturesmith._generate import choices
from fixturesmith._generate.drafts import Draft
from fixturesmith._generate.plans import Plan, in_ledger_order, make_ledger, make_row
from fixturesmith._generate.realism import LEVELS, REAL, UNSEEN, checked_level
from fixturesmith._search.candidates.real import in_order
from fixturesmith._search.rules.comparer import Comparer
from fixturesmith._search.rules.rule import Rule, called_with_rows, default_tries, hints_for
from fixturesmith._search.search import Request, Search
from fixturesmith._search.tracker import Witness
from fixturesmith._shape.model import Shape

_MOST_OTHER_ROWS = 20


def disagreeing_ledgers(
    shape: Shape, rules: tuple[Rule, Rule], realism: str
) -> st.SearchStrategy[list[Row]]:
    search, witness = _first_witness(shape, rules, checked_level(realism))
    stock, labeller = search.editor.stock, search.tracker.labeller
    read = {field.path for field in search.focus.fields}

    def candidates(plans: list[Plan], variation: tuple[int, int]) -> list[Sequence[Draft]]:
        """Ledgers that hold the witness, the least like it first."""
        if realism == REAL:
            used = {
                draft.position: draft for draft in (*(p.template for p in plans), *witness.drafts)
            }
            return [in_order(used.values())]
        seed, mask = variation
        core = [
            make_row(stock, Plan(draft, mask, seed + index), read)
            for index, draft in enumerate(witness.drafts)
        ]
        others = make_ledger(stock, plans, _MOST_OTHER_ROWS)
        mixed = [in_ledger_order(stock, [*core, *more]) for more in (others, others[:1], [])]
        return [*mixed, core]

    def is_usable(drafts: Sequence[Draft], comparer: Comparer) -> bool:
        outcome = comparer.compare([draft.row for draft in drafts])
        if not outcome.differs or outcome.raised:
            return False
        return (
            realism == UNSEEN
            or labeller.label(drafts).realism in LEVELS[: LEVELS.index(realism) + 1]
        )

    def ledger(parts: tuple[list[Plan], tuple[int, int]]) -> list[Row]:
        with called_with_rows(rules, shape) as (a, b), Comparer(a, b).running() as comparer:
            usable = (each for each in candidates(*parts) if is_usable(each, comparer))
            return [fresh(draft.row) for draft in next(usable, witness.drafts)]

    template = choices.templates(stock.by_variant(stock.templates))
    plans = choices.ledger_plans(template, 0, _MOST_OTHER_ROWS)
    return st.tuples(plans, choices.variations).map(ledger)


def _first_witness(shape: Shape, rules: tuple[Rule, Rule], realism: str) -> tuple[Search, Witness]:
    request = Request(hints_for(*rules), (), realism, default_tries(*rules))
    with called_with_rows(rules, shape) as (a, b), Comparer(a, b).running() as comparer:
        search = Search(shape, comparer, request)
        witness = search.run()
    if witness and not witness.outcome.raised:
        return search, witness
    advice = "" if realism == UNSEEN else ' Try realism="unseen".'
    raising = " One raises where the other returns, which `separate` shows." if witness else ""
    raise Error(
        "no-difference-found",
        f"{rules[0].name} and {rules[1].name} returned different values on none of "
        f"{counted(comparer.tried, 'ledger')}.{raising}{advice}",
    )
