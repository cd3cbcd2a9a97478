"""Title lines, headers and formulas."""

import re

import pytest

TABLE = "Date;Payee;Amount\n" + "".join(
    f"0{n}.03.2026;Imrie Calloduin;-{n},50\n" for n in range(1, 7)
)


def sample(project, content, *flags):
    project.write("bank.csv", content)
    return project.run("sample", "bank.csv", "-o", "out.csv", *flags).out


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("Kontoinhaber:;Ysolde Marrowick", r"Kontoinhaber:;X\w+ X\w+"),
        ("Statement for Marrowick 403-188221-7", r"Statement for X\w+ 100-\d{6}-\d"),
        ("Name:;Mark Price", r"Name:;X\w+ X\w+"),
        ("姓名：王小芳", r"姓名：x\w+"),
        ("Balance on 01.03.2026:;1.234.567,89", "Balance on 01.03.2026:;1.234.567,89"),
    ],
)
def test_a_title_keeps_its_labels_and_loses_its_people(project, title, expected):
    said = sample(project, f"{title}\n\n{TABLE}", "--title-lines", 2)
    assert re.fullmatch(expected, project.read("out.csv").splitlines()[0])
    assert ("Masked the lines around the table." in said) == (title != expected)


def test_audit_finds_the_account_number_of_a_title(project):
    sample(project, f"Account:;403-188221-7\n\n{TABLE}", "--title-lines", 2)
    project.write("notes.txt", "pay into 4031882217")
    found = project.run("audit", "notes.txt", "--against", "bank.csv", "--title-lines", 2, exits=1)
    assert "notes.txt:1: account from a title line" in found.out


def test_masking_never_makes_a_formula(project):
    said = sample(project, "n,phone,user\n1,+44 7700 900123,@ymarrow1\n2,=44+1,-x2\n", "--rows", 2)
    cells = [cell for line in project.read("out.csv").splitlines() for cell in line.split(",")]
    assert len(cells) == 9
    assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]
    assert "formulas" not in said


def test_a_real_formula_that_stays_is_reported(project):
    content = "Amount (EUR),Sum (EUR)\n-4.50,=A2*2\n-1.00,=A3*2\n"
    assert "formulas" not in sample(project, content)
    said = sample(project, content, "--keep", "Sum (EUR)")
    assert 'would run real cells of "Sum (EUR)" as formulas' in said
