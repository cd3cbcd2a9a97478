"""A replay does not do what the test mocked away."""

import sqlite3
from contextlib import closing

JUDGE = """
import os, smtplib, sqlite3, types
from pathlib import Path

DB = None
CLIENT = types.SimpleNamespace(send=lambda n: os.mkdir(OUTSIDE))

def stored(a):
    n = sum("link_card" in r for r in a)
    with sqlite3.connect(OUTSIDE) as db:
        db.execute("insert into t values (?)", (n,))
    return n

def mailed(b):
    smtplib.SMTP.noop(None)
    return sum("link_card" in r for r in b)

def assigned(c):
    os.system("no-such-program")
    return sum("link_card" in r for r in c)

def sent(d):
    CLIENT.send(1)
    return sum("link_card" in r for r in d)

def imported(e):
    import not_installed
    return sum("link_card" in r for r in e) + not_installed.OFFSET

def opened():
    with open("/no/such/ledger") as f:
        return sum("link_card" in r for r in f)

def connected(g):
    (DB or sqlite3.connect(OUTSIDE)).execute("insert into t values (1)")
    return sum("link_card" in r for r in g)

def rarely(h):
    if len(h) != 2:
        with sqlite3.connect(OUTSIDE) as db:
            db.execute("insert into t values (1)")
    return sum("link_card" in r for r in h)
"""
TESTS = """
import json, os, smtplib, sqlite3, sys
from unittest import mock
import judge

ROWS = [{"comment_kind": "book"}, {"link_card": {"title": "A"}}]

def test_patch():
    with mock.patch("sqlite3.connect") as connect:
        db = connect.return_value
        db.__enter__.return_value = db
        assert judge.stored(ROWS) == 1

def test_class(monkeypatch):
    monkeypatch.setattr(smtplib.SMTP, "noop", lambda self: None)
    assert judge.mailed(ROWS) == 1

def test_assigned():
    real, os.system = os.system, lambda command: 0
    assert judge.assigned(ROWS) == 1
    os.system = real

@mock.patch.object(judge.CLIENT, "send", autospec=True)
def test_object(send):
    assert judge.sent(ROWS) == 1

def test_module():
    with mock.patch.dict(sys.modules, not_installed=mock.Mock(OFFSET=0)):
        assert judge.imported(ROWS) == 1

def test_open():
    with mock.patch("builtins.open", mock.mock_open(read_data="\\n".join(map(json.dumps, ROWS)))):
        assert judge.opened() == 1

def test_connection(monkeypatch):
    monkeypatch.setattr(judge, "DB", sqlite3.connect(":memory:"))
    judge.DB.execute("create table t(n)")
    assert judge.connected(ROWS) == 1

def test_unguarded():
    assert judge.rarely(ROWS) == 1
"""


def test_a_replay_has_the_tests_patches_or_is_unknown(lab, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside") / "real.db"
    with closing(sqlite3.connect(outside)) as db:
        db.execute("create table t(n)")
    lab.write(judge=JUDGE.replace("OUTSIDE", repr(str(outside))), test_judge=TESTS)
    causes = dict.fromkeys("abcdef", "fixture") | dict.fromkeys("gh", "unknown")
    old, new = '"link_card" in r for r in ', '"comment_kind" in r for r in '
    found = lab.expect([(old + name, new + name, causes[name]) for name in causes], tries=100)
    assert "the test's own DB, which can't be copied" in found[old + "g"]["message"]
    assert "opens a database outside the project" in found[old + "h"]["message"]
    with closing(sqlite3.connect(outside)) as db:
        assert db.execute("select * from t").fetchall() == []
