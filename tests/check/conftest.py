"""A project that has the sample ledgers' shapes, and a way to write tests with marked lines."""

import random
import re
import shutil
from textwrap import dedent

import pytest
from conftest import SAMPLES, Project

PRELUDE = """\
POST = {"id": "p1", "ts": "2026-03-02T09:00:00+09:00", "event": "post", "channel": "threads",
        "post_url": "https://example.org/p", "chars": 80, "metrics": {"likes": 1, "views": 30}}
CARD = {"url": "https://example.org/book", "title": "Start here"}
"""
_MARK = re.compile(r"  #! (.*)")


def orders():
    """A ledger whose field names are all common words, with nested rows and a key that repeats."""
    draw = random.Random(1)
    for number in range(120):
        row = {
            "id": number,
            "user": f"u{draw.randrange(40):03}",
            "type": draw.choice(["sale", "sale", "chargeback"]),
            "amount": draw.randrange(900),
            "total": draw.randrange(900),
            "items": [{"sku": f"s{draw.randrange(999)}", "qty": n + 1} for n in range(2)],
        }
        yield row | ({"reason": f"case {number}"} if row["type"] == "chargeback" else {})


@pytest.fixture(scope="session")
def shapes(tmp_path_factory):
    maker = Project(tmp_path_factory.mktemp("shapes"))
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(maker.root)
        for ledger in (SAMPLES / "posts.jsonl", SAMPLES / "bank.csv"):
            maker.run("sample", ledger)
        maker.run("sample", maker.write("orders.jsonl", list(orders())))
    return maker.root / "tests"


class Shaped(Project):
    def findings(self, *arguments, exits=1):
        found = self.run("check", *arguments, "--json", exits=exits).json["findings"]
        return [(each["line"], each["code"]) for each in found]

    def expect(self, source, *flags):
        """Check a test file in which `#! code code` marks each line that must be reported."""
        text = PRELUDE + dedent(source)
        marks = ((n, _MARK.search(line)) for n, line in enumerate(text.splitlines(), 1))
        wanted = sorted((n, code) for n, mark in marks if mark for code in mark[1].split())
        self.write("test_it.py", _MARK.sub("", text))
        assert self.findings("test_it.py", *flags, exits=int(bool(wanted))) == wanted

    def fixed(self, source, name="test_it.py"):
        """The source after --fix, which must leave nothing to report or to change."""
        prelude = PRELUDE if name.endswith(".py") else ""
        self.write(name, prelude + dedent(source))
        self.run("check", name, "--fix", exits=1)
        once = (self.root / name).read_bytes()
        self.run("check", name, "--fix")
        assert (self.root / name).read_bytes() == once
        return once.decode().removeprefix(prelude)


@pytest.fixture
def shaped(project, shapes):
    shutil.copytree(shapes, project.root / "tests")
    return Shaped(project.root)
