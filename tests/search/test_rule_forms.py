"""Rules as real code has them: objects, folders, loaders, async code and SQL."""

import asyncio
import runpy
import sys
from dataclasses import dataclass
from decimal import Decimal

import pytest

from fixturesmith import Error, assert_separates, separate

RULES = """
from __future__ import annotations
import asyncio, enum, json, os, subprocess, sys
from dataclasses import dataclass, field
from datetime import date, datetime
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Optional
import attrs, pydantic, pytest
if TYPE_CHECKING:
    from collections.abc import Iterable
    from models import Bare

@dataclass
class Card:
    title: str

@dataclass
class Post:
    ts: datetime
    link_card: Optional[Card]
    likes: int = 0

class Pair(NamedTuple):
    id: str
    link_card: dict[str, str] | None = None

@attrs.define
class Private:
    _link_card: Card | None = None

class Model(pydantic.BaseModel):
    card: dict | None = pydantic.Field(None, alias="link_card")

def typed(posts: Iterable[Post]):
    return sum(bool(p.link_card and p.link_card.title) for p in posts if p.ts.year)
def named(posts: tuple[Pair, ...]): return sum(p.link_card is not None for p in posts)
def private(posts: list[Private]): return sum(p._link_card is not None for p in posts)
def model(posts: list[Model]): return sum(p.card is not None for p in posts)
def bare(posts: list[Bare]): return sum(p.link_card is not None for p in posts)
def likes(posts: list[Post]): return sum(p.likes for p in posts)
def having(rows, field): return sum(field in r for r in rows)
def load(path): return map(json.loads, Path(path).read_text("utf-8").splitlines())
async def fetch(path: str): return list(load(path))
def in_folder(folder: str): return sum(having(load(p), "link_card") for p in Path(folder).iterdir())
async def later(rows): return await asyncio.sleep(0, having(rows, "link_card"))
async def stream(rows):
    yield having(rows, "link_card")

class Kind(enum.Enum):
    CARD = "card"
    FEE = "fee"

@dataclass
class Payment:
    date: date
    kind: Kind
    paid_out: Decimal | None
    note: str
    settled: bool

def spent(payments: list[Payment]):
    cards = [p for p in payments if p.kind is Kind.CARD and p.date.month == 2 and p.settled]
    return sum(p.paid_out or 0 for p in cards)

def fails(rows): return pytest.fail("no") if having(rows, "link_card") else 0
async def cancelled(rows):
    if having(rows, "link_card"):
        raise asyncio.CancelledError
    return 0
def noisy(rows):
    subprocess.run([sys.executable, "-S", "-c", "print('counting')"], check=True)
    os.chdir("data")
    return len(rows)
"""
TRIED = "sum('comment_kind' in r for r in rows)"
QUICK = ("--tries", 200, "--realism", "real")
PAYMENTS = "Date;Kind;Paid out;Note;Settled\n" + "".join(
    f"{13 + n}.02.2026;{'fee' if n % 4 == 3 else 'Card'};1.{n:03},{n}5;{'x' * (n % 2)};true\n"
    for n in range(10)
)


@pytest.fixture
def ruled(judged):
    judged.write("rules.py", RULES)
    judged.write("models.py", "import msgspec\nclass Bare(msgspec.Struct):\n link_card: object")
    judged.write("src/shop/__init__.py", "")
    judged.write("src/shop/totals.py", "from rules import having")
    judged.write("cards.sql", "-- Attached cards.\nSELECT count(link_card.url) FROM ledger;\n")
    judged.write("payments.csv", PAYMENTS)
    judged.sample_posts()
    return judged


def run_test(project, text):
    """Run the one test of a printed file."""
    names = runpy.run_path(str(project.write("pasted.py", text)))
    (test,) = (value for name, value in names.items() if name.startswith("test_"))
    folder = project.root / "scratch"
    folder.mkdir(exist_ok=True)
    test(*[folder][: test.__code__.co_argcount])


@pytest.mark.parametrize(
    "arguments",
    [
        *([f"rules:{name}"] for name in ("typed", "named", "private", "model", "bare", "later")),
        ["rules:in_folder", "--takes", "folder"],
        ["rules.in_folder(folder)"],
        ["shop.totals.having(rows, 'link_card')"],
        ["rules.later(rows)"],
        ["rules:later", "--via", "rules:load"],
        ["rules:later", "--via", "rules:fetch"],
        ["rules:later", "--via", "list(rules.load(path))"],
        ["cards.sql"],
        ["sql: SELECT count(left(ts, 10)) FILTER (link_card IS NOT NULL) FROM ledger"],
        ["sql: SELECT count(date_trunc('day', ts)) FILTER (link_card IS NOT NULL) FROM ledger"],
    ],
    ids=" ".join,
)
def test_each_form_separates_and_its_test_runs_as_pasted(ruled, arguments):
    rule, *flags = arguments
    ask = ("separate", "tests/fixtures/posts.shape.json", rule, TRIED, *flags, *QUICK)
    found = ruled.run(*ask, "--json", "--test").json
    assert (found["a"], found["b"], found["realism"]) == (0, 1, "real")
    run_test(ruled, found["test"])
    with pytest.raises(AssertionError):
        run_test(ruled, found["test"].replace("== 0", "== 1"))


def test_an_async_generator_is_read_to_its_end(ruled):
    found = ruled.run("separate", "posts.jsonl", "rules:stream", f"[{TRIED}]", "--json", "--test")
    assert (found.json["a"], found.json["b"]) == ([0], [1])
    run_test(ruled, found.json["test"])


def test_an_async_rule_is_awaited_inside_a_running_loop():
    async def count(rows):
        return len(rows)

    async def main():
        assert_separates([{"n": 1}], count, "0", reads=(1).__eq__)

    asyncio.run(main())


def test_an_attribute_finds_a_nested_field(ruled):
    found = separate("posts.jsonl", "rules:likes", "0", tries=50)
    likes = [row.get("metrics", {}).get("likes", 0) for row in ruled.rows("posts.jsonl")]
    assert found.whole["a"] == sum(likes) > 0


@pytest.mark.parametrize(
    "rule",
    [
        "rules:spent",
        """sql: SELECT sum("Paid out") FROM ledger WHERE Kind = 'Card' AND month(Date) = 2""",
    ],
)
def test_cells_are_read_as_the_ledger_writes_them_and_a_decimal_is_a_number(ruled, rule):
    ask = ("separate", "payments.csv", rule, "decimal.Decimal(0)")
    found = ruled.run(*ask, *QUICK, "--keep", "Paid out", "--keep", "Kind", "--json", "--test").json
    total = sum(Decimal(f"1{n:03}.{n}5") for n in range(10) if n % 4 != 3)
    assert (found["whole"]["a"], found["whole"]["a_repr"]) == (float(total), repr(total))
    run_test(ruled, found["test"])


def test_sql_rows_have_no_order_unless_the_query_gives_one(posts):
    counts = "sql: SELECT event, count(*) FROM (FROM ledger ORDER BY {}) GROUP BY ALL"
    assert not separate(posts, counts.format("ts"), counts.format("ts DESC"), tries=60)
    events = "sql: SELECT DISTINCT event FROM ledger ORDER BY event"
    assert len(separate(posts, events, f"{events} DESC", tries=200).rows) == 2


def test_ledger_text_never_becomes_sql():
    key = 'n" BIGINT); DROP TABLE ledger; --'
    rows = [{key: "'); DROP TABLE ledger; --", "o": {key: 1}, "tags": ["a"], "big": 2**70}]
    query = "sql: SELECT #1, #2, tags, big FROM ledger"
    expected = [(rows[0][key], {key: 1}, ["a"], 2**70)]
    assert_separates(rows, query, "0", reads=lambda found: found == expected)


def test_a_decimal_equals_its_float_but_not_a_float_that_drifted():
    rows = [{"n": 0.1}, {"n": 0.2}]
    exact = "{'sum': [sum(decimal.Decimal(str(r['n'])) for r in rows)]}"
    assert_separates(rows, exact, "{'sum': [sum(r['n'] for r in rows)]}")
    with pytest.raises(AssertionError, match="both give"):
        assert_separates(rows, exact, "{'sum': [0.3]}")


def test_via_gives_the_loader_the_fixtures_own_file(ruled):
    assert_separates("payments.csv", len, "0", via="path.read_bytes()", reads=len(PAYMENTS).__eq__)


@dataclass
class Stranger:
    colour: str = ""


def strangers(rows: list[Stranger]):
    return len(rows)


@pytest.mark.parametrize(
    ("rule", "code", "words"),
    [
        (strangers, "bad-rule", "any attribute of Stranger.*--via"),
        ("rules:spent", "bad-rule", "named like date, kind, note, settled of Payment"),
        ("rules:having", "bad-rule", r"rules.having\(rows=rows, field=...\)"),
        ("sql: SELEKT 1", "bad-rule", "is not SQL"),
        ("sql: DROP TABLE ledger", "bad-rule", "one SELECT"),
        ("sql: SELECT count(link_crad) FROM ledger", "bad-rule", "link_crad.*link_card"),
        ("sql: SELECT count(*) FROM 'posts.jsonl'", "bad-rule", "can't run"),
        ("nowhere.sql", "bad-rule", "nowhere.sql"),
        ("len(row)", "bad-rule", "row is not defined"),
        ("rows.totals", "rules-always-raise", "AttributeError.*--takes"),
    ],
)
def test_rules_that_cannot_be_judged(ruled, posts, rule, code, words):
    with pytest.raises(Error, match=words) as caught:
        separate(posts, len, rule, tries=50)
    assert caught.value.code == code


def test_sql_without_duckdb_names_the_extra(posts, monkeypatch):
    monkeypatch.setitem(sys.modules, "duckdb", None)
    with pytest.raises(Error, match=r"fixturesmith\[sql\]"):
        separate(posts, len, "sql: SELECT 1")


@pytest.mark.parametrize("rule", ["rules:fails", "rules:cancelled"])
def test_whatever_a_rule_raises_is_its_answer(ruled, posts, rule):
    assert separate(posts, "0", rule, tries=50, realism="real").raised == "b"


def test_a_child_process_prints_nothing_and_the_folder_is_put_back(ruled, capfd):
    (ruled.root / "data").mkdir()
    assert_separates([{"n": 1}], "rules:noisy", "0")
    assert capfd.readouterr().out == ""
    assert ruled.root.samefile(".")
