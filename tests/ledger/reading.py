"""Helpers for the tests of reading."""

import os
import time
from pathlib import Path

import pytest

import fixturesmith
from fixturesmith._core.settings import Settings
from fixturesmith._ledger.ledger import open_bytes


def ledger_of(content, name="a.csv", **settings):
    data = content.encode() if isinstance(content, str) else content
    return open_bytes(name, data, Settings(**settings))


def cells_of(ledger):
    """The names and then each row, with bars between the cells."""
    rows = list(ledger)
    return ["|".join(each) for each in (rows[0], *(row.values() for row in rows))]


def skipped_lines(ledger):
    return [skip.line for skip in ledger.skipped]


def refusal(code, content, name="a.csv", **settings):
    """The message with which reading stops."""
    with pytest.raises(fixturesmith.Error) as caught:
        list(ledger_of(content, name, **settings))
    assert caught.value.code == code, caught.value
    return caught.value.message


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


# Work for map_parts. Other processes import it from here.


def all_records(batches):
    return [batch.record(index) for batch in batches for index in range(batch.size)]


def process_id(batches):
    return os.getpid()


def die(parent, batches):
    if os.getpid() != parent:
        os._exit(9)


def divide_by_zero(batches):
    return 1 / 0


def die_once_midway(folder, batches):
    records = all_records(batches)
    if records[0].line > 100 and not Path(folder, "died").exists():
        Path(folder, "died").touch()
        os._exit(9)
    return records


def hang(folder, batches):
    Path(folder, f"{os.getpid()}.pid").touch()
    time.sleep(120)
