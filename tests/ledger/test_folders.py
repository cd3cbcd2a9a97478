import gzip

import pytest

import fixturesmith


def numbers(*paths, **options):
    return [int(row["n"]) for row in fixturesmith.read(*paths, **options)]


def test_a_folder_is_one_ledger_in_the_order_of_its_names(project):
    project.write("logs.d/a/part10.jsonl", [{"n": 2}])
    project.write("logs.d/a/part2.jsonl.gz", gzip.compress(b'{"n": 1}\n'))
    project.write("logs.d/b/empty.jsonl", "")
    project.write("logs.d/b/last.ndjson", [{"n": 3}])
    for other in ("README.md", "index.json", ".cache/x.jsonl"):
        project.write(f"logs.d/{other}", [{"n": 9}])
    assert numbers("logs.d") == [1, 2, 3]
    done = project.run("sample", "logs.d", "--json")
    assert done.json["fixture"] == "tests/fixtures/logs.d.jsonl"
    assert "Left out of the folder's ledger: README.md, index.json." in done.err
    assert "empty.jsonl: The file is empty." in done.err


def test_rotated_logs_come_oldest_first(project):
    for n, name in enumerate(["app.log.10", "app.log.2", "app.log.1", "app.log"]):
        project.write(f"logs/{name}", [{"n": n}])
    assert numbers("logs") == [0, 1, 2, 3]


def test_each_iteration_lists_the_folder_again(project):
    project.write("logs/1.jsonl", [{"n": 1}])
    rows = fixturesmith.read("logs")
    project.write("logs/2.jsonl", [{"n": 2}])
    assert len(list(rows)) == 2


def test_a_fixture_in_the_folder_is_not_read_back(project):
    project.write("a.jsonl", [{"n": n} for n in range(9)])
    assert [project.run("sample", ".", "--json").json["rows"] for _ in range(2)] == [9, 9]
    assert "the ledger itself" in project.run("sample", ".", "-o", "a.jsonl", exits=2).err


def test_two_formats_need_a_choice(project):
    project.write("logs/a.jsonl", [{"n": 1}])
    project.write("logs/b.csv", "n,m\n2,3\n")
    with pytest.raises(fixturesmith.Error, match="--input-format"):
        numbers("logs")
    assert numbers("logs", input_format="csv") == [2]


def test_a_folder_without_a_ledger(project):
    project.write("docs/a.md", "Hello")
    assert "holds no JSONL" in project.run("shape", "docs", exits=2).err
