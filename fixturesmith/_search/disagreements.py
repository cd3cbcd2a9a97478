"""A strategy for ledgers that separate two rules: a witness, varied and among other rows."""

from collections.abc import Sequence

from hypothesis import strategies as st

from fixturesmith._core.errors import Error
from fixturesmith._core.rows import Row, fresh
from fixturesmith._core.words import counted
from fixturesmith._edit.edited_row import EditedRow, in_order
from fixturesmith._generate import choices
from fixturesmith._generate.plans import RowPlan, as_ledger, make_ledger, make_row
from fixturesmith._generate.realism import REAL, UNSEEN, checked_level
from fixturesmith._rules.comparer import Comparer, comparing
from fixturesmith._rules.rule import RulePair, default_tries, hints_for
from fixturesmith._search.search import Search, SearchRequest
from fixturesmith._search.witness import Witness
from fixturesmith._shape.model import Shape

_MAX_OTHER_ROWS = 20


def disagreeing_ledgers(
    shape: Shape, rules: RulePair, realism: str
) -> st.SearchStrategy[list[Row]]:
    search, witness = _first_witness(shape, rules, checked_level(realism))
    index, labeller = search.labeller.template_index, search.labeller
    read = {field.path for field in search.focus.fields}

    def candidates(plans: list[RowPlan], variation: int) -> list[Sequence[EditedRow]]:
        """Ledgers that hold the witness, the least like it first."""
        if realism == REAL:
            rows = [*(plan.template for plan in plans), *witness.edited_rows]
            return [in_order({edited.position: edited for edited in rows}.values())]
        own = (choices.plan_of(edited, variation) for edited in witness.edited_rows)
        core = [make_row(index, p._replace(seed=p.seed + n), read) for n, p in enumerate(own)]
        others = make_ledger(index, plans, _MAX_OTHER_ROWS)
        mixed = [as_ledger(index, [*core, *more]) for more in (others, others[:1], [])]
        return [*mixed, core]

    def is_usable(rows: Sequence[EditedRow], comparer: Comparer) -> bool:
        comparison = comparer.compare([edited.row for edited in rows])
        if not comparison.differs or comparison.raised:
            return False
        return realism == UNSEEN or labeller.label(rows).realism in (REAL, realism)

    def ledger(parts: tuple[list[RowPlan], int]) -> list[Row]:
        with comparing(rules, shape) as comparer:
            usable = (each for each in candidates(*parts) if is_usable(each, comparer))
            return [fresh(edited.row) for edited in next(usable, witness.edited_rows)]

    template = choices.templates(index.by_variant(index.templates))
    plans = choices.ledger_plans(template, 0, _MAX_OTHER_ROWS)
    return st.tuples(plans, choices.variations).map(ledger)


def _first_witness(shape: Shape, rules: RulePair, realism: str) -> tuple[Search, Witness]:
    request = SearchRequest(hints_for(*rules), (), realism, default_tries(*rules))
    with comparing(rules, shape) as comparer:
        search = Search(shape, comparer, request)
        witness = search.run()
    if witness and not witness.raised:
        return search, witness
    advice = "" if realism == UNSEEN else ' Try realism="unseen".'
    raising = " One raises where the other returns, which `separate` shows." if witness else ""
    raise Error(
        "no-difference-found",
        f"{rules[0].name} and {rules[1].name} returned different values on none of "
        f"{counted(comparer.tried, 'ledger')}.{raising}{advice}",
    )
