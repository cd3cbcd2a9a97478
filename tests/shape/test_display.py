"""The shape on a terminal, in a browser and in a notebook."""

import os
import shutil
import subprocess
from html.parser import HTMLParser

import pandas as pd
import pytest
from conftest import SAMPLES

import fixturesmith
from fixturesmith._api.shape import model_of

BROWSER = next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
HOSTILE = "</script><img src=x onerror=document.write(1)>\x1b\u202e"
WIDE = [{"kind": f"k{n % 50}", **{f"f{n % 50}x{k}": k for k in range(10)}} for n in range(400)]


def test_500_fields_fit_one_screen(project):
    ledger = project.write("wide.jsonl", WIDE)
    lines = project.run("shape", ledger).out.splitlines()
    assert lines[0] == "wide: 400 rows, 501 fields, 50 variants"
    assert "Fields that come together (9 of 51)" in lines
    assert len(lines) <= 40
    assert max(map(len, lines)) <= 100
    assert "f49x9: integer" in project.run("shape", ledger, "--all").out


def test_near_invariants_name_the_line(project):
    ledger = project.write("slip.jsonl", [{"a": 1}] * 30 + [{}])
    assert "30 of 31  every row has a; not on line 31" in project.run("shape", ledger).out


def test_ledger_text_cannot_steer_the_terminal(project):
    shown = project.run("shape", project.write("x.jsonl", [{"a\x1bb\nc\ud83d": 1}]), "--all").out
    assert "a\\x1bb\\nc\\ud83d" in shown


class Text(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.cells, self.dots = [], [], 0
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.dots += ("class", "dot on") in attributes

    def handle_data(self, data):
        if self.tags and self.tags[-1] not in ("script", "style"):
            self.cells.append(data)


def rendered(project, ledger, filter_text=""):
    project.run("shape", ledger, "--html", "page.html")
    unwanted = ("gpu", "quic", "background-networking", "component-update", "sync")
    flags = ["--headless", "--dump-dom", "--no-first-run", *(f"--disable-{x}" for x in unwanted)]
    flags += ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
    address = f"{(project.root / 'page.html').as_uri()}#{filter_text}"
    command = [BROWSER, *flags, f"--user-data-dir={project.root / 'profile'}", address]
    return Text(
        subprocess.run(command, capture_output=True, check=True, timeout=120).stdout.decode()
    )


@pytest.mark.skipif(BROWSER is None, reason="needs Chromium or Chrome")
class TestInABrowser:
    def test_the_plot_the_invariants_and_the_dates(self, project):
        page = rendered(project, SAMPLES / "posts.jsonl")
        assert {"link_card implies comment_kind", "6 of 6", "2026-03-06 to 2026-04-20"} < set(
            page.cells
        )
        assert "metrics.views is null" in page.cells
        assert page.dots == 32
        assert "press.test" not in project.read("page.html")

    def test_the_filter_finds_one_field_of_500_and_ledger_text_stays_text(self, project):
        rows = [row | {f"f49x9{HOSTILE}": 1} if "f49x9" in row else row for row in WIDE]
        page = rendered(project, project.write("a&b.jsonl", rows), "F49x9")
        assert "f49x9" in page.cells
        assert "Showing 1 of 50 variants, with 8 of 400 rows." in page.cells
        assert not any("f48" in cell for cell in page.cells)
        assert "img" not in page.tags
        assert any("<img src=x" in cell for cell in page.cells)


def test_a_page_replaces_only_an_earlier_page(project):
    project.copy("posts.jsonl")
    for _ in range(2):
        assert "Wrote p.html" in project.run("shape", "posts.jsonl", "--html", "p.html").out
    project.run("shape", "posts.jsonl", "--html", "posts.jsonl", exits=2)
    assert len(project.rows("posts.jsonl")) == 240


def test_a_notebook_shows_the_summary_as_text():
    shape = fixturesmith.infer([{HOSTILE: 1}])
    assert Text(shape._repr_html_()).tags == ["pre"]
    assert repr(shape) == "<Shape of rows: 1 row, 1 field, 1 variant>"


def test_the_tables_as_frames():
    posts = fixturesmith.infer(SAMPLES / "posts.jsonl")
    table, both = posts.field_table(), posts.cooccurrence()
    assert table.loc["metrics.views", ["present", "null", "minimum"]].tolist() == [166, 23, 27]
    assert both.loc["link_card", ["comment_kind", "reason", "id"]].tolist() == [6, 0, 6]
    assert [both.loc[path, path] for path in table.index] == table["present"].tolist()


def test_cooccurrence_warns_when_variants_were_left_out():
    rows = [{f"f{k}": 1 for k in range(11) if n >> k & 1} for n in range(2_000)]
    shape = fixturesmith.infer(rows)
    assert model_of(shape).notes == ("Of 2,000 variants, 1,500 are kept, to keep the shape small.",)
    with pytest.warns(UserWarning, match="1,500 of its 2,000 rows"):
        shape.cooccurrence()


def test_infer_takes_a_frame():
    columns = {"ts": pd.to_datetime(["2026-01-01", None]), "n": [1.5, None]}
    shape = fixturesmith.infer(pd.DataFrame(columns, pd.Index([7, 8], name="id")))
    assert shape.row(n=fixturesmith.PRESENT) == {"id": 7, "ts": "2026-01-01T00:00:00", "n": 1.5}
    assert shape.field_table().loc["n", "present"] == 1


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (pd.DataFrame([[1, 2]], columns=["a", "a"]), "one name"),
        ([], "no rows"),
        ({"a": 1}, "takes a path, rows or a DataFrame, not a dict"),
        (None, "not a NoneType"),
    ],
)
def test_what_infer_refuses(source, message):
    with pytest.raises(fixturesmith.Error, match=message):
        fixturesmith.infer(source)


def test_infer_keeps_csv_meaning_and_warns_of_a_skipped_line(project):
    bank = fixturesmith.infer(fixturesmith.read(SAMPLES / "bank.csv"))
    assert bank.field_table().loc["Rate", "present"] == 10
    with pytest.warns(UserWarning, match="cut.jsonl:2.*Skipped 1 broken line") as caught:
        fixturesmith.infer(project.write("cut.jsonl", '{"a": 1}\n{"a":'))
    assert caught[0].filename == __file__
