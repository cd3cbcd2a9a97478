"""A challenged rule is kept from the network and from the user's files."""

import socket
import sqlite3
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import pytest

import fixturesmith

ROWS = [{"id": f"o{n}", "cents": n * 37 % 101} for n in range(40)]
TOTAL = sum(row["cents"] for row in ROWS)


@pytest.fixture
def ledger(project):
    project.write("orders.jsonl", ROWS)
    project.write("report.txt", "precious")
    return "orders.jsonl"


def after(effect):
    def total(rows):
        effect()
        return sum(row["cents"] for row in rows)

    return total


def write_quietly():
    with suppress(BaseException):
        Path("report.txt").write_bytes(b"junk")


@pytest.mark.parametrize(
    "effect",
    [
        lambda: Path("report.txt").write_bytes(b"junk"),
        lambda: Path("report.txt").unlink(),
        lambda: sqlite3.connect("new.db"),
        write_quietly,
    ],
)
def test_a_rule_that_changes_a_file_is_stopped_first(ledger, effect):
    with pytest.raises(fixturesmith.Error, match="--allow-effects") as raised:
        fixturesmith.challenge(ledger, after(effect))
    assert raised.value.code == "rule-has-effects"
    assert Path("report.txt").read_bytes() == b"precious"
    assert not Path("new.db").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="A link needs a privilege there")
def test_a_link_is_judged_by_where_it_lies(ledger):
    def link_in_a_temporary_folder():
        with tempfile.TemporaryDirectory() as folder:
            link = Path(folder, "link")
            link.symlink_to(Path("report.txt").resolve())
            link.unlink()

    assert fixturesmith.challenge(ledger, after(link_in_a_temporary_folder)).notes == []
    with pytest.raises(fixturesmith.Error, match="changes a file"):
        fixturesmith.challenge(ledger, after(lambda: Path("link").symlink_to("report.txt")))
    assert not Path("link").exists()


def test_a_request_never_reaches_its_server(ledger):
    with socket.create_server(("127.0.0.1", 0)) as server, socket.socket() as client:
        with pytest.raises(fixturesmith.Error, match="uses the network"):
            fixturesmith.challenge(ledger, after(lambda: client.connect(server.getsockname())))
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_what_does_no_harm_is_let_through(ledger):
    with closing(sqlite3.connect("rates.db")) as database:
        database.execute("CREATE TABLE rates (rate)")

    def harmless():
        Path.cwd().mkdir(exist_ok=True)
        sqlite3.connect("file:rates.db?mode=ro", uri=True).close()
        sqlite3.connect("file:rates.db?immutable=1", uri=True).close()
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "cache").write_bytes(b"x")

    async def total(rows):
        return after(harmless)(rows)

    found = fixturesmith.challenge(ledger, total)
    assert (found.value, found.notes) == (TOTAL, [])


def test_the_callers_other_threads_are_left_alone(ledger):
    with ThreadPoolExecutor(1) as pool:
        touch = Path("heartbeat").touch
        pool.submit(touch).result()
        found = fixturesmith.challenge(ledger, after(lambda: pool.submit(touch).result()))
    assert (found.value, found.notes) == (TOTAL, [])


def test_an_effect_on_other_rows_is_stopped_and_noted(ledger):
    def total(rows):
        if not all("cents" in row for row in rows):
            Path("report.txt").write_bytes(b"bad rows")
        return sum(row.get("cents", 0) for row in rows)

    found = fixturesmith.challenge(ledger, total)
    assert found.value == TOTAL
    assert "the rule was stopped, as it changes a file" in found.notes[-1]
    assert Path("report.txt").read_bytes() == b"precious"


def test_effects_can_be_allowed(project, ledger):
    rule = "pathlib.Path('report.txt').write_text('new') and len(rows)"
    project.run("challenge", ledger, rule, exits=2)
    project.run("challenge", ledger, rule, "--allow-effects")
    assert Path("report.txt").read_bytes() == b"new"
