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

def test_one():
    assert judge.one(Model(link_card=CARD, comment_kind="book"))
"""


def test_objects_get_a_cause_and_an_assertion_that_kills(lab):
    lab.write(judge=JUDGE, test_judge=TESTS)
    old, new = "link_card is not None for p in ", "comment_kind is not None for p in "
    table = [(old + name, new + name, "fixture") for name in "abcd"]
    table += [(f"{old}e", f"{new}e", "assertion")]
    one = ("post.link_card", "post.comment_kind", "fixture")
    found = lab.expect([*table, one], tries=200)
    assert found.pop(one[0])["new_test"]

    lines = lab.project.read("test_judge.py").split("\n")
    for mutant in sorted(found.values(), key=lambda each: -each["test"]["line"]):
        line = lines[mutant["test"]["line"] - 1]
        margin = line[: len(line) - len(line.lstrip())]
        lines.insert(mutant["test"]["line"], indent(mutant["assertion"], margin))
    lab.project.write("test_judge.py", "\n".join(lines))
    lab.expect([(old, new, "killed") for old, new, _ in table], exits=0)
