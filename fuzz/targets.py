"""What must hold for any bytes. A target may raise `fixturesmith.Error`, and nothing else."""

import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from fixturesmith import load_shape
from fixturesmith._core import paths
from fixturesmith._core.settings import Settings
from fixturesmith._infer.plan import Plan
from fixturesmith._infer.recorder import Recorder
from fixturesmith._infer.summary import Summary
from fixturesmith._infer.walk.rows import Walk
from fixturesmith._ledger.layout import CutInsideRecord
from fixturesmith._ledger.ledger import open_bytes
from fixturesmith._ledger.parallel import read_part
from fixturesmith._ledger.splitting import split
from fixturesmith._ledger.writing import encode_rows

SETTINGS = (
    Settings(),
    Settings(skip_bad=True),
    Settings(skip_bad=True, title_lines=1, footer_lines=1),
    Settings(skip_bad=True, header=False, encoding="cp932"),
)
FAMILIAR = b'{"a": [1, 2.5, null], "b": {"c": "\\u00e9", "d": true}, "m": {"k": "[1]"}}\n'
PLAN = Plan("a.jsonl", frozenset("m"), frozenset(), None, {}, max_depth=100, max_fields=10_000)


def read(name: str, data: bytes) -> None:
    """Any split gives the same records, and rows that were read can be written."""
    ledger = open_bytes(name, data[1:], SETTINGS[sum(data[:1]) % len(SETTINGS)])
    records = list(ledger.records())
    with suppress(CutInsideRecord):
        parts = [read_part(part, _records)[0] for part in split(ledger.layouts, 40)]
        assert repr([record for part in parts for record in part]) == repr(records)
    try:
        encode_rows(ledger, [(record, record.row) for record in records[::2]], str)
    except Exception as error:
        raise AssertionError("unchanged rows could not be written") from error


def _records(batches):
    return [batch.record(index) for batch in batches for index in range(batch.size)]


def scanner(data: bytes) -> None:
    """After rows that make some texts familiar, the byte scanner counts what parsing does."""
    counts = []
    for may_scan in (False, True):
        ledger = open_bytes("a.jsonl", FAMILIAR * 12 + data, SETTINGS[1])
        summary = Summary(PLAN)
        walk = Walk(Recorder(summary), may_scan)
        for batch in ledger.batches():
            walk.add(batch)
        walk.finish()
        fields = [
            (node.path, node.present, node.null, node.empty, node.types, node.formats.total)
            for node in summary.nodes.values()
        ]
        ranges = [vars(node.numbers) for node in summary.nodes.values() if node.numbers]
        counts.append(repr((fields, ranges, summary.variant_counts, vars(ledger.log))))
    assert counts[0] == counts[1]


def path(data: bytes) -> None:
    """A path survives being written and parsed again, and so does any key."""
    text = data.decode("utf-8", "surrogateescape")
    assert paths.split(paths.child(paths.ROOT, text)) == (text,)
    steps = paths.split(text)
    assert paths.split(paths.join(steps)) == steps


def shape(data: bytes) -> None:
    """A shape file that loads can be used."""
    file = Path("fuzzed.shape.json")
    file.write_bytes(data)
    loaded = load_shape(file)
    json.dumps(loaded.ledger({}, {}))


TARGETS: dict[str, Callable[[bytes], None]] = {
    "csv": lambda data: read("a.csv", data),
    "json": lambda data: read("a.jsonl", data),
    "scanner": scanner,
    "path": path,
    "shape": shape,
}
