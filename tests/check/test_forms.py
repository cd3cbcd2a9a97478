"""`check` reads a fixture in the form that `sample` gave it, with its own project's settings."""

import json

import pytest

ROWS = [{"beleg_nr": n, "währung": "€£"[n % 2], "gebühr": n * 3} for n in range(40)]
JSONL = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in ROWS)
CSV = "beleg_nr^währung^gebühr\n" + "".join("^".join(map(str, r.values())) + "\n" for r in ROWS)


@pytest.mark.parametrize(
    ("name", "text", "encoding", "flags", "thin"),
    [
        ("a.csv", CSV, "mac_roman", ["--delimiter", "^"], "99^£^\n"),
        ("a.jsonl", JSONL, "cp1252", [], '{"beleg_nr": 99, "währung": "£"}\n'),
        ("a.jsonl", JSONL, "utf-16-le", [], '{"beleg_nr": 99, "währung": "£"}\n'),
        (
            "a.jsonl",
            "Export\n" + JSONL,
            "utf-8",
            ["--title-lines", 1],
            '{"beleg_nr": 9, "währung": "£"}\n',
        ),
    ],
    ids=range(4),
)
def test_a_fixture_is_read_and_fixed_in_its_own_form(project, name, text, encoding, flags, thin):
    project.write(name, text.encode(encoding))
    project.run("sample", name, "--encoding", encoding, "--no-mask", *flags)
    assert project.run("check", "--json").json["checked"]["rows"] > 0
    fixture = project.root / "tests/fixtures" / name
    fixture.write_bytes(fixture.read_bytes() + thin.encode(encoding))
    [finding] = project.run("check", "--json", exits=1).json["findings"]
    assert finding["fields"] == ["gebühr"]
    project.run("check", "--fix", exits=1)
    project.run("check")


def test_a_subproject_keeps_its_settings_from_the_root(shaped):
    thin = 'count([{"ts": "2026-03-02", "link_card": {"url": "u", "title": "t"}}])\n'
    shaped.write("svc/tests/test_old.py", thin)
    shaped.run("check", exits=1)
    shaped.write("svc/pyproject.toml", '[tool.fixturesmith.ignore]\n"tests/test_old.py" = ["*"]\n')
    assert shaped.run("check", "--json").json["ignored"] == 1
