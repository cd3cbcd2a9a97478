"""The relations that fake rows break. A test may do so on purpose, so only `--strict` asks."""

from collections.abc import Iterator, Sequence

from fixturesmith._check import findings
from fixturesmith._check.candidates import Candidate
from fixturesmith._core import paths
from fixturesmith._core.rows import to_json
from fixturesmith._core.source_text import Location
from fixturesmith._core.words import counted
from fixturesmith._invariants.relation import Relation
from fixturesmith._judge.ledgers import value_violations
from fixturesmith._judge.rows import Violation, on_values
from fixturesmith._ledger.positions import is_unknown
from fixturesmith._shape.model import Shape


def broken_relations(
    shape: Shape, fakes: Sequence[Candidate], *, is_ledger: bool
) -> Iterator[tuple[Shape, Location, findings.Weakness]]:
    """Each relation with the first row that breaks it. Only a ledger's rows are judged together."""
    rows = [each.row for each in fakes]
    relations = []
    for each in on_values(shape):
        if isinstance(each, Relation) and is_ledger == each.SPANS_ROWS and _is_known(each, fakes):
            relations.append(each)
    by_relation: dict[str, list[Violation]] = {}
    for violation in value_violations(shape, rows, relations):
        by_relation.setdefault(violation.allow, []).append(violation)
    for allow, violations in by_relation.items():
        relation = violations[0].invariant
        others = len({each.row for each in violations}) - 1
        where = f"here and in {counted(others, 'more row')}" if others else "here"
        message = (
            f"`{relation}` holds in {counted(relation.support, 'real row')}, but not {where}. "
            f"Shape.ledger derives such values. If it is legal, add allow = [{to_json(allow)}]."
        )
        fields = list(dict.fromkeys(side.path for side in relation.conditions))
        weakness = findings.Weakness(findings.BROKEN_RELATION, message, fields)
        yield shape, fakes[violations[0].row].location, weakness


def _is_known(relation: Relation, fakes: Sequence[Candidate]) -> bool:
    """Whether its values can be read without running the code."""
    for fake in fakes:
        for side in relation.conditions:
            if side.path in fake.unsure or any(
                map(is_unknown, paths.values_at(fake.row, side.path))
            ):
                return False
    return True
