"""`--strict`: what a fixture's rows, taken together, can't tell apart."""

ORDER = {"id": 1, "user": "u1", "type": "sale", "amount": 1, "total": 2}
ORDER["items"] = [{"sku": "a", "qty": 1}]
CHARGEBACK = ORDER | {"id": 2, "type": "chargeback", "amount": 3, "total": 4, "reason": "r"}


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
