"""`separate --test`: a pytest file that pins the right rule down on a witness."""

from fixturesmith._generate.realism import UNSEEN
from fixturesmith._judge.ledgers import ledger_violations
from fixturesmith._rules.comparer import comparing
from fixturesmith._rules.feeder import Encode
from fixturesmith._rules.pytest_file import PytestFile
from fixturesmith._rules.rule import RulePair
from fixturesmith._search.witness import Witness
from fixturesmith._shape.model import Shape

_MAX_COMMENT_LENGTH = 60


def pytest_file(shape: Shape, rules: RulePair, witness: Witness, encode: Encode) -> str:
    right, wrong = rules
    rows = witness.ledger
    verb = "" if witness.raised == "b" else "gives "
    outcome = f"{wrong.name} {verb}{witness.comparison.b}"
    if len(outcome) > _MAX_COMMENT_LENGTH:
        outcome = f"...{outcome[-_MAX_COMMENT_LENGTH:]}"
    with comparing(rules, shape, encode) as comparer:
        comparison = comparer.compare(rows)
        file = PytestFile(comparer.caller, right)
        file.add_test(
            f"{right.reference}_on_a_witness",
            rows,
            comparison.a,
            comparison.b,
            comments=[f"The wrong rule would fail this: {outcome}"],
            # `check --fix` would change such rows, and with them the value that is asserted.
            ignored=witness.realism == UNSEEN or bool(ledger_violations(shape, rows)),
        )
    return file.text()
