"""A query is given only the fields that it names, which must never change its answer."""

import duckdb
import pytest

import fixturesmith
from fixturesmith._rules.caller import calling
from fixturesmith._rules.sql import sql_rule
from fixturesmith._rules.sql_names import names_in

ROWS = [
    {"pad": 0, "Id": n // 2, "note": f"n{n}", "usage": {"kind": "a", "cost": n % 2, "ms": n}}
    for n in range(4)
]


@pytest.mark.parametrize(
    ("query", "value"),
    [
        ("SELECT count(*) FROM ledger", 4),
        ("SELECT sum(l.USAGE.ms) * max(id) FROM ledger l", 6),
        ("SELECT count(DISTINCT usage) FROM ledger WHERE usage.cost < 2", 4),
        ("SELECT sum(usage['ms']) FROM ledger", 6),
        ("SELECT max(note.upper()) FROM ledger", "N3"),
        ("SELECT count(*) FROM ledger a JOIN ledger b USING (Id)", 8),
        ("SELECT count(*) FROM ledger a NATURAL JOIN ledger b", 4),
        ("SELECT count(*) FROM (SELECT DISTINCT * FROM ledger)", 4),
        ("SELECT count(DISTINCT l) FROM ledger l", 4),
        ("SELECT max(#3) FROM ledger", "n3"),
        ("SELECT max(c) FROM ledger t(a, b, c)", "n3"),
    ],
)
def test_a_query_sees_all_that_it_reaches(query, value):
    with calling(fixturesmith.infer(ROWS)._model) as caller:
        assert caller.call(sql_rule("q", query), ROWS).value == value


def test_other_fields_are_not_loaded():
    columns = {"id": "BIGINT", "note": "VARCHAR", "usage": {"cost": "BIGINT", "ms": "BIGINT"}}
    with duckdb.connect() as connection:
        names = names_in(connection, "SELECT sum(usage.ms) FROM ledger GROUP BY id")
    assert names.narrowed(columns) == {"id": "BIGINT", "usage": {"ms": "BIGINT"}}
