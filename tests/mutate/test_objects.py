"""Rows that a test builds as objects, and async code: the offered assertion runs as pasted."""

from textwrap import indent

JUDGE = """
from dataclasses import dataclass
from datetime import datetime
from enum import Enum
from typing import NamedTuple
import pydantic

class Channel(Enum):
    ANY = "any"

@dataclass
class Post:
    ts: datetime
    via: Channel
    link_card: dict | None = None
    comment_kind: str | None = None

    def __post_init__(self):
        assert self.ts.year

class Pair(NamedTuple):
    link_card: dict | None = None
    comment_kind: str | None = None

class Model(pydantic.BaseModel):
    link_card: dict | None = None
    comment_kind: str | None = None

def posts(a): return sum(p.link_card is not None for p in a)
def pairs(b): return sum(p.link_card is not None for p in b)
def models(c): return sum(p.link_card is not None for p in c)
async def ran(d): return sum(p.link_card is not None for p in d)
async def awaited(e): return {"cards": sum(p.link_card is not None for p in e)}
async def streamed(f):
    for p in f:
        yield p.link_card is not None
async def consuming(g): return len([p async for p in g if p.link_card])
def one(post): return bool(post.link_card)
"""
TESTS = """
import asyncio, datetime as dt
import judge
from judge import Model, Post

CARD, NOW = {"title": "A"}, dt.datetime(2026, 3, 1)
PAIRS = [judge.Pair(comment_kind="book"), judge.Pair(CARD)]

def test_posts():
    own = [Post(NOW, judge.Channel.ANY, comment_kind="book"), Post(NOW, judge.Channel.ANY, CARD)]
    assert judge.posts(own) == 1

def test_pairs():
    assert judge.pairs(PAIRS) == 1

def test_models():
    assert judge.models([Model(comment_kind="book"), Model(link_card=CARD)]) == 1

def test_ran():
    assert asyncio.run(judge.ran(PAIRS)) == 1

def test_awaited():
    async def main():
        found = await judge.awaited(PAIRS[1:])
        assert found
    asyncio.run(main())

def test_streamed():
    async def main():
        assert sum([each async for each in judge.streamed(PAIRS)]) == 1
    asyncio.run(main())

def test_consuming():
    async def stream(rows):
        for row in rows:
            yield row
    assert asyncio.run(judge.consuming(stream(PAIRS))) == 1

def test_one():
    assert judge.one(Model(link_card=CARD, comment_kind="book"))
"""


def test_objects_get_a_cause_and_an_assertion_that_kills(lab):
    lab.write(judge=JUDGE, test_judge=TESTS)
    old, new = "link_card is not None for p in ", "comment_kind is not None for p in "
    table = [(old + name, new + name, "fixture") for name in "abcd"]
    table += [(f"{old}e", f"{new}e", "assertion")]
    table += [("yield p.link_card", "yield p.comment_kind", "assertion")]
    one = ("post.link_card", "post.comment_kind", "fixture")
    consuming = ("if p.link_card", "if p.comment_kind", "fixture")
    found = lab.expect([*table, one, consuming], tries=200)
    assert found.pop(one[0])["new_test"]
    assert found.pop(consuming[0])["rows"]
    paste_and_expect_kills(lab, found)


def paste_and_expect_kills(lab, found):
    lines = lab.project.read("test_judge.py").split("\n")
    for mutant in sorted(found.values(), key=lambda each: -each["test"]["line"]):
        line = lines[mutant["test"]["line"] - 1]
        margin = line[: len(line) - len(line.lstrip())]
        lines.insert(mutant["test"]["line"], indent(mutant["assertion"], margin))
    lab.project.write("test_judge.py", "\n".join(lines))
    lab.expect([(old, each["replacement"], "killed") for old, each in found.items()], exits=0)


BOOK = """
import dataclasses, datetime

class Refused(Exception):
    pass

@dataclasses.dataclass
class Post:
    ts: datetime.datetime
    chars: int
    price: int

class Rates:
    table = {}

class Book:
    def __init__(self, rates):
        self.rates, self.cost = rates, 0

    def enter(self, posts):
        for post in posts:
            if post.chars <= 0:
                raise Refused("it is empty")
            self.cost += post.price * self.rates.table[post.ts.date()]

    def total(self):
        return self.cost + 0

def page():
    return "=" * 200 + " 7 posts"

def card(kind):
    return {"event": "post", kind: "book"}

def cards(rows):
    return sum("link_card" in row for row in rows)
"""
BOOK_TESTS = """
import datetime, pytest
import judge

@pytest.mark.parametrize("price", [2, 3])
def test_book(price):
    rates = judge.Rates()
    rates.table = {datetime.date(2020, 1, 2): 10}
    book = judge.Book(rates)
    book.enter([judge.Post(datetime.datetime(2020, 1, 2), 5, price)])
    assert book.total() >= 10 * price

def test_page():
    assert judge.page()

def test_cards():
    assert judge.cards([judge.card("link_card"), judge.card("comment_kind")]) == 1
"""


def test_rows_that_need_a_set_up_come_with_it_and_may_be_like_the_tests_own(lab):
    """No row of the ledger has a rate or a price, and a factory makes the dicts."""
    lab.write(judge=BOOK, test_judge=BOOK_TESTS)
    table = [("<= 0", "< 0", "fixture"), ("+ 0", "+ 1", "assertion"), ("7", "8", "assertion")]
    found = lab.expect([*table, ('"link_card" in', '"comment_kind" in', "fixture")], tries=100)
    assert found["7"]["assertion"] == f"assert '{'=' * 19} 7 posts' in judge.page()"
    assert "with pytest.raises(Refused):" in found["<= 0"]["assertion"]
    paste_and_expect_kills(lab, found)
