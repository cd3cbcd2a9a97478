"""The ledger is safe, and the exit code true, when something outside goes wrong."""

import os
import signal
import subprocess
import sys

import pytest

from fixturesmith._core.numbers import write_number

COMMAND = [sys.executable, "-m", "fixturesmith"]
ROWS = [{"n": n} for n in range(20)]


def test_a_ledger_on_standard_input_is_not_overwritten(project):
    before = project.write("a.jsonl", ROWS).read_bytes()
    arguments = ["sample", "-", "-o", "a.jsonl", "--force"]
    with (project.root / "a.jsonl").open("rb") as file:
        assert (
            subprocess.run([*COMMAND, *arguments], stdin=file, capture_output=True).returncode == 2
        )
    assert "the ledger itself" in project.spawn(*arguments, stdin=before, exits=2).err
    assert (project.root / "a.jsonl").read_bytes() == before


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize("arguments", [["shape", "a.jsonl", "--json"], ["shape", "--help"]])
def test_a_full_standard_output_is_an_error(project, arguments):
    project.write("a.jsonl", ROWS)
    with open("/dev/full", "wb") as full:  # noqa: PTH123
        done = subprocess.run([*COMMAND, *arguments], stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr.count(b"\n")) == (2, 1)
    assert b"can't write the output" in done.stderr


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_termination_between_the_renames_leaves_a_matching_pair(project):
    project.write("a.jsonl", ROWS)
    script = """
import pathlib, signal
from fixturesmith._cli.main import run
replace = pathlib.Path.replace
pathlib.Path.replace = lambda *paths: (replace(*paths), signal.raise_signal(signal.SIGTERM))
run(["sample", "a.jsonl"])
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == -signal.SIGTERM
    written = sorted(path.name for path in (project.root / "tests/fixtures").iterdir())
    assert written == ["a.jsonl", "a.shape.json"]


@pytest.mark.parametrize("digits", [400, 4000, 5000])
def test_an_integer_of_thousands_of_digits_is_no_crash(project, digits):
    numbers = ["7" * digits + str(n) for n in range(9)] + ["3", "-" + "8" * digits]
    project.write("a.csv", "n,big\n" + "".join(f"{n},{big}\n" for n, big in enumerate(numbers)))
    project.write("b.jsonl", "".join(f'{{"n": 1.5, "big": {big}}}\n' for big in numbers))
    project.run("sample", "a.csv")
    project.run("drift", "a.csv")
    if digits > sys.get_int_max_str_digits():
        assert (
            "b.jsonl:1: an integer has more digits" in project.run("shape", "b.jsonl", exits=2).err
        )
        return
    project.run("sample", "b.jsonl", "--mask-all")
    project.run("sample", "b.jsonl")
    project.run("drift", "b.jsonl")
    project.run("schema", "b.jsonl")
    project.run("separate", "b.jsonl", "len(rows)", "len({r['big'] for r in rows})")


def test_exponents_and_times_with_a_comma(project):
    lines = [f'"2026-03-{n}, 10:00:07",8.{n}E+01,{n}e{n}\n' for n in range(10, 20)]
    project.write(
        "a.csv", "when,amount,ref\n" + "".join(lines) + '"2026-03-20, 08:00:00",-2.5e-4,1e1\n'
    )
    shape = project.run("shape", "a.csv", "--json").json
    assert shape["clock"] == "when"
    assert [field["format"] for field in shape["fields"]] == ["timestamp", "number", "id"]


@pytest.mark.parametrize(
    ("number", "like", "wanted"),
    [(1234, "8.16E+01", "1.23E+03"), (0.05, "-2.5e4", "5.0e-2"), (-200, "1e-7", "-2e+2")],
)
def test_a_number_is_written_with_the_exponent_of_its_model(number, like, wanted):
    assert write_number(number, ".", like) == wanted
