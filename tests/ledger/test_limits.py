import gzip
import io
import os
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

import pytest
from ledger.reading import all_records, ledger_of, refusal

import fixturesmith
from fixturesmith._core.settings import Settings
from fixturesmith._ledger.ledger import open_ledger
from fixturesmith._ledger.parallel import map_parts

MB = 2**20
LINE = b'{"text": "' + b"x" * 1000 + b'"}\n'
LINUX = pytest.mark.skipif(sys.platform != "linux", reason="needs resource limits")


def nested(depth):
    return '{"a":' + "[" * (depth - 1) + "]" * (depth - 1) + "}"


@pytest.mark.parametrize("form", ["{}\n%s\n", '{}\n{"n": NaN, %.0s"a": %s}\n', "[{},\n%s]"])
def test_depth(form):
    def text(depth):
        if "NaN" in form:
            return form % ("", nested(depth - 1))
        return form % nested(depth).replace("[", "[\n" if form[0] == "[" else "[")

    assert len(list(ledger_of(text(100), "a.json"))) == 2
    assert len(list(ledger_of(text(101), "a.json", max_depth=101))) == 2
    for depth in (101, 100_000):
        message = refusal("too-deep", text(depth), "a.json")
        assert message.startswith("a.json:2: ")
        assert "--max-depth" in message


def test_the_limit_on_depth_stops_short_of_the_stack(project):
    project.write("a.jsonl", nested(900))
    assert "as far as 250" in project.run("shape", "a.jsonl", "--max-depth", 900, exits=2).err


def test_many_brackets_are_not_depth():
    assert len(list(ledger_of('{"a": [' + "{}," * 500 + '"' + "[" * 500 + '"]}', "a.jsonl"))) == 1


@pytest.mark.parametrize(
    ("name", "form", "filler"),
    [
        ("a.jsonl", '{}\n{"a": "%s"}\n', "x"),
        ("a.jsonl", '{}\n{"a": "%s"}', "xxx"),
        ("a.json", '[{},\n{"a": "%s"}]', "x"),
        ("a.csv", 'n,s\n1,"%s"\n' + "2,x\n" * 50, "x" * 9 + "\n"),
    ],
    ids=range(4),
)
def test_line_length(name, form, filler):
    text = form % (filler * (3 * MB // 2 // len(filler)) * (2 if filler == "xxx" else 1))
    message = refusal("line-too-long", text, name, max_line_mb=1)
    assert message.startswith(f"{name}:2: ")
    assert "--max-line-mb" in message
    assert len(list(ledger_of(text, name, max_line_mb=4))) >= 2


def test_columns():
    assert "--max-fields" in refusal("too-many-fields", "a,b,c\n1,2,3\n", max_fields=2)


def test_expansion():
    data = gzip.compress(LINE * 20_000, 1)
    assert "--max-expansion" in refusal("expands-too-far", data, "a.jsonl.gz", max_expansion=20)
    assert sum(batch.size for batch in ledger_of(data, "a.jsonl.gz").batches()) == 20_000


def capped(code, **options):
    """Runs code with 400 MB of memory, 20 CPU seconds and files of up to 1 MB."""
    source = f"""
import resource as r, fixturesmith
for limit, most in [(r.RLIMIT_AS, 400 << 20), (r.RLIMIT_CPU, 20), (r.RLIMIT_FSIZE, 1 << 20)]:
    r.setrlimit(limit, (most, most))
try:
    {code}
except fixturesmith.Error as error:
    print(error.code)
"""
    return subprocess.check_output([sys.executable, "-c", source], **options).decode().strip()


@LINUX
@pytest.mark.parametrize(
    ("name", "start", "unit", "code"),
    [
        ("a.jsonl.gz", b'{"a": "', b"x" * 1000 + b"0123456789", "line-too-long"),
        ("a.json.gz", b'[{"a": "', b"x" * 1000 + b"0123456789", "line-too-long"),
        ("a.csv.gz", b'a,b\n1,2\n3,"', b"x" * 99 + b"\n", "line-too-long"),
        ("a.jsonl.gz", b'{"a":', b"[" * 9999 + b"\n", "too-deep"),
    ],
    ids=range(4),
)
def test_gigabytes_of_hostile_input_are_refused_under_a_cap(project, name, start, unit, code):
    member = gzip.compress(unit * (8 * MB // len(unit)))
    project.write(name, gzip.compress(start) + member * 250)
    assert capped(f"list(fixturesmith.read({name!r}))") == code


@LINUX
def test_a_full_disk_leaves_no_copy_of_standard_input(project):
    env = os.environ | {"TMPDIR": str(project.root)}
    assert capped("fixturesmith.read('-')", input=LINE * 9000, env=env) == "cannot-write"
    assert list(project.root.iterdir()) == []


@pytest.mark.parametrize("count", [2, 9000])
def test_standard_input_can_be_read_twice(project, monkeypatch, count):
    monkeypatch.setattr(tempfile, "tempdir", str(project.root))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(LINE * count), "utf-8"))
    rows = fixturesmith.read("-")
    assert len(list(rows)) == len(list(rows)) == count
    assert len(list(project.root.iterdir())) == (count > 2)
    del rows
    assert list(project.root.iterdir()) == []


def test_standard_input_with_no_room_or_no_pipe(project, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(project.root / "missing"))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(LINE * 9000), "utf-8"))
    with pytest.raises(fixturesmith.Error, match="TMPDIR"):
        fixturesmith.read("-")
    monkeypatch.setattr(sys, "stdin", None)
    with pytest.raises(fixturesmith.Error, match="nothing is piped"):
        fixturesmith.read("-")


@LINUX
def test_a_named_pipe_is_read_here_only(project):
    os.mkfifo("pipe")
    threading.Thread(target=Path("pipe").write_bytes, args=[LINE]).start()
    ledger = open_ledger(["pipe"], Settings())
    assert len(list(ledger)) == len(list(ledger)) == 1
    with pytest.raises(fixturesmith.Error, match="not a pipe"):
        list(map_parts(ledger, all_records, Settings(scheduler="127.0.0.1:1")))


def test_a_growing_ledger_gives_the_same_rows_on_every_pass(project):
    path = project.write("a.jsonl", LINE * 3000)
    ledger = open_ledger([path], Settings())
    rows = iter(ledger)
    next(rows)
    with path.open("ab") as file:
        file.write(LINE * 10)
    assert 1 + len(list(rows)) == len(list(ledger)) == 3000


def rotate(path):
    path.rename(path.with_suffix(".1"))
    path.write_bytes(LINE.replace(b"x", b"y") * 4000)


def edit(path):
    path.write_bytes(LINE * 1500 + LINE.replace(b"x", b"y") + LINE * 1499)
    os.utime(path, (1, 1))


@pytest.mark.parametrize("change", [rotate, edit, Path.unlink, lambda path: path.write_bytes(LINE)])
def test_a_ledger_that_changes_between_passes(project, change):
    path = project.write("a.jsonl", LINE * 3000)
    ledger = open_ledger([path], Settings())
    change(path)
    with pytest.raises(fixturesmith.Error, match="rotated, rewritten or removed"):
        list(ledger)


def test_a_ledger_that_changes_within_a_pass(project):
    path = project.write("a.jsonl", LINE * 3000)
    rows = iter(open_ledger([path], Settings()))
    next(rows)
    rotate(path)
    assert len(list(rows)) == 2999
    rows = iter(open_ledger([path], Settings()))
    next(rows)
    path.write_bytes(b"oops\n" * MB)
    with pytest.raises(fixturesmith.Error, match="rotated"):
        list(rows)
