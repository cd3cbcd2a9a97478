"""Names in awkward places, and the terms of other trades that only look like names."""

import pytest

NAME = "Thessaly Brannigan"


@pytest.mark.parametrize(
    ("field", "terms", "private", "stand_in"),
    [
        ("category", ["Groceries", "Rent"], NAME, "Name 1"),
        ("category", [], "Jiří Dvořák", "Name 1"),
        ("tag", ["urgent", "P1"], "ANOUK van der MEULEN", "Name 1"),
        ("reason", ["Stock Div Dist", "Late Fee"], f"Refund {NAME}", "Text 1"),
        ("class", ["7B", "8A"], "Mrs Brannigan", "Name 1"),
        ("class", ["7B", "8A"], "Art, Mr Ode", "Art, Mr Person1"),
        ("label", ["user:onboard"], "owner:tbrannigan", "owner:person1"),
        ("Kategorie", ["Vorsorge", "Akute Beschwerden"], "Wendeline Schmidt", "Name 1"),
        ("категория", ["Оплата", "Ожидает Ответа"], "Мирослава Шевченко", "Name 1"),
    ],
)
def test_a_name_among_terms_is_masked_and_the_terms_stay(column, field, terms, private, stand_in):
    assert column(field, [*terms, private] * 3) == [*terms, stand_in] * 3


@pytest.mark.parametrize(
    "values",
    [
        ["SMITH", "GARCIA", "OYELARAN"],
        ["BRANNIGAN_T", "OYELARAN_F"],
        ["t.brannigan", "f.oyelaran"],
        ["cv/brannigan_anna.pdf", "cv/oyelaran-peter.pdf"],
    ],
)
def test_names_that_look_like_codes(column, written, values):
    assert not set(column("x", values * 3)) & set(values)
    assert "oyelaran" not in written().lower()


@pytest.mark.parametrize("field", ["owner", "x"])
@pytest.mark.parametrize("user", ["tbrannigan", "brannigant", "thessalybrannigan"])
def test_a_user_name_made_from_a_masked_name(masked, field, user):
    [row] = masked([{field: NAME, "file": f"scans/{user}/a.png"}])
    assert row["file"] in ("scans/person2/a.png", "scans/name2/a.png")


def test_a_surname_is_followed_into_a_code_but_not_into_a_word(masked):
    [row] = masked([{"owner": "Odo Ether Brannigan", "coupon": "BRANNIGAN20", "x": "tethered"}])
    assert (row["coupon"], row["x"]) == ("PERSON220", "tethered")


def test_people_as_the_columns_of_a_sheet(project):
    project.write("l.csv", f"Date,Total Cost,{NAME},Odo Quenby\n" + "2026-03-02,3,1,2\n" * 3)
    project.run("sample", "l.csv", "-o", "out.csv")
    assert project.read("out.csv").startswith("Date,Total Cost,Name 1,Name 2\n")


def test_columns_in_another_language_are_no_people(masked):
    rows = [{"Codice Filiale": 1, "Numero Pratica": 2, "Importo": 3, "Giorno": 4}]
    assert masked(rows) == rows


def test_private_fields_of_other_trades(masked):
    row = {
        "physician": "hollowmere",
        "Pupil": "qv",
        "watchers": ["qw"],
        "agent": "prazniak",
        "gift_for": "ZORVATH",
        "nombre": "uxía",
        "исполнитель": "qx",
        "社員番号": "204400",
        "policy_number": "POL88123400",
        "Versichertennummer": "A123456710",
        "device_id": "6d92078a-8246-4ba4-ae5b-76104861e7dc",
        "Geb.-Datum": "10.05.1971",
        "read_by": {"fennimore": 1},
        "custom": {"label": "Phone", "value": "061234"},
    }
    [after] = masked([row])
    assert [name for name in row if after[name] == row[name]] == []


def test_terms_of_other_trades_stay(masked):
    terms = {
        "specialty": ["Cardiology", "Paediatrics"],
        "Subject": ["Mathematics", "Religious Studies", "PE"],
        "Job Title": ["Forklift Operator", "Payroll Clerk"],
        "Pay Frequency": ["Fortnightly", "Quadrennial"],
        "country": ["Germany", "Costa Rica", "Sri Lanka"],
        "agent": ["planner", "reviewer"],
        "ua": ["Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko)"],
        "Priorität": ["Hoch", "Niedrig"],
        "Forma de pago": ["Efectivo", "Domiciliación Bancaria"],
        "部署": ["営業部", "経理部"],
        "отдел": ["Продажи", "Бухгалтерия"],
        "a": ["hepatitis_a", "hepatitis_b"],
        "b": ["app/users/models.py", "taylor_series.py", "san-francisco"],
        "c": ["de12ab34cd56ef780044"],  # a hash that passes the check of an IBAN
        "adam_epsilon": [1],
        "adam_amsgrad": [2],
    }
    rows = [{name: values[n % len(values)] for name, values in terms.items()} for n in range(12)]
    assert masked(rows) == rows
