"""`--strict`: what a fixture's rows, taken together, can't tell apart."""

import pytest

ORDER = {"id": 1, "user": "u1", "type": "sale", "amount": 1, "total": 2}
ORDER["items"] = [{"sku": "a", "qty": 1}]
CHARGEBACK = ORDER | {"id": 2, "type": "chargeback", "amount": 3, "total": 4, "reason": "r"}


@pytest.fixture(autouse=True)
def _without_traits(project):
    """They have tests of their own."""
    project.write("pyproject.toml", '[tool.fixturesmith.ignore]\n"*" = ["missing-trait"]\n')


def strict(shaped, rows, exits=1):
    shaped.write("rows.jsonl", rows)
    shaped.run("check", "rows.jsonl")
    found = shaped.run("check", "rows.jsonl", "--strict", "--json", exits=exits).json["findings"]
    return {each["code"]: each["fields"] for each in found}


def test_a_fixture_with_no_weakness(shaped):
    assert strict(shaped, [ORDER, CHARGEBACK], exits=0) == {}


def test_a_real_field_that_no_row_has(shaped):
    assert strict(shaped, [ORDER, ORDER | {"id": 2}]) == {"uncovered-field": ["reason"]}


def test_counts_that_tie(shaped):
    assert strict(shaped, [CHARGEBACK, CHARGEBACK | {"id": 3}]) == {"tied-counts": ["reason", "id"]}


def test_a_tie_says_which_row_to_add(shaped):
    shaped.write("rows.jsonl", [CHARGEBACK, CHARGEBACK | {"id": 3}])
    out = shaped.run("check", "rows.jsonl", "--strict", exits=1).out
    assert "Add a row with id and without reason." in out


def test_ties_between_unrelated_or_very_rare_fields_do_not_count(project):
    def row(n):
        optional = {"side_note": n} if n % 5 == 0 else {"rare_note": n} if n == 1 else {}
        return {"row_number": n, "inner_part": {"deep_note": 1} if n % 7 == 0 else {}} | optional

    project.run("sample", project.write("notes.jsonl", [row(n) for n in range(70)]))
    project.write("rows.jsonl", [row(1), row(5), row(7)])
    project.run("check", "rows.jsonl", "--strict")


def test_what_sample_wrote_is_left_alone_until_it_is_edited(project):
    rows = [{"row_number": n, "ask_price": 1, "bid_price": 1 + (n == 50)} for n in range(60)]
    project.run(
        "sample", project.write("prices.jsonl", rows), "--where", "bid_price=1", "--rows", 4
    )
    project.run("check", "--strict")
    project.write("tests/fixtures/prices.jsonl", project.rows("tests/fixtures/prices.jsonl")[1:])
    assert "equal-fields" in project.run("check", "--strict", exits=1).out


def test_fields_that_are_always_equal(shaped):
    rows = [ORDER | {"total": 1}, CHARGEBACK | {"total": 3}]
    assert strict(shaped, rows) == {"equal-fields": ["amount", "total"]}


def test_a_key_that_repeats_only_in_reality(shaped):
    assert strict(shaped, [ORDER, CHARGEBACK | {"user": "u2"}]) == {"unrepeated-key": ["user"]}


def test_fields_that_never_come_together(shaped):
    assert "reason" in strict(shaped, [ORDER | {"reason": "r"}, ORDER])["unseen-combination"]


def test_each_list_in_python_is_a_fixture(shaped):
    shaped.expect(
        f"""
        SALE = {ORDER}  #! uncovered-field
        count([SALE, {{**SALE, "id": 2, "user": "u2"}}])  #! unrepeated-key
        count([SALE, {{**SALE, "id": 2}}])
        count([SALE, {{**SALE, "id": 2, "user": "u2"}}, elsewhere()])
        count([{{**SALE, "id": n}} for n in range(3)])
        expected = POST
        assert last() == POST
        """,
        "--strict",
    )
