import gzip
import os
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from ledger import reading
from ledger.reading import all_records, ledger_of, wait_until

import fixturesmith
from fixturesmith._core.settings import Settings
from fixturesmith._ledger.layout import CutInsideRecord
from fixturesmith._ledger.ledger import RowsLedger, open_ledger
from fixturesmith._ledger.log import ReadLog
from fixturesmith._ledger.parallel import map_parts, read_part
from fixturesmith._ledger.splitting import split

TWO = Settings(jobs=2)
ROWS = [{"n": n} for n in range(400)]
POSIX = pytest.mark.skipif(os.name != "posix", reason="needs signals")


def one_pass(ledger):
    try:
        return list(ledger.records()), ledger.skipped, ledger.log.remarks()
    except fixturesmith.Error as error:
        return error.message


def in_parts(ledger, size):
    records, log = [], ReadLog()
    try:
        for part in split(ledger.layouts, size):
            result, part_log = read_part(part, all_records)
            records += result
            log.extend(part_log)
    except fixturesmith.Error as error:
        return error.message
    return records, log.skips(), log.remarks()


JSON_LINES = ['{"a": 1}', '{"é": [2]}', '{"a": 1, "a": 2}', "", '{"a":', "7"]
CSV_LINES = ["1,é", '2,"x\ny"', '3,""""', "4", "", ",", "n,s", "5,6,7", "Total,9", '6,"a"b']


@given(
    st.data(),
    st.sampled_from([("a.jsonl", "", JSON_LINES), ("a.csv", "A list\n\nn,s\n1,x\n", CSV_LINES)]),
    st.sampled_from(["utf-8", "utf-8-sig", "cp1252"]),
    st.integers(5, 200),
    st.booleans(),
    st.sampled_from([None, 2]),
)
def test_any_split_gives_the_same_records(data, form, encoding, size, skip_bad, footer_lines):
    name, top, choices = form
    line = st.builds(str.__add__, st.sampled_from(choices), st.sampled_from(["\n", "\r\n", "\r"]))
    text = top + "".join(data.draw(st.lists(line, min_size=6, max_size=12))) * 15
    content = text.encode(encoding)[: data.draw(st.sampled_from([None, -2]))]
    # One letter beyond ASCII is too little to guess the encoding from.
    options = {"encoding": encoding, "skip_bad": skip_bad, "footer_lines": footer_lines}
    ledger = ledger_of(content, name, **options)
    assert len(list(split(ledger.layouts, 5))) > 1
    assert in_parts(ledger, size) == one_pass(ledger)


def test_a_part_may_end_with_a_cell_of_several_lines():
    ledger = ledger_of("n,s\n" + '1,x\n2,"x\ny"\r' * 60, "a.csv")
    assert in_parts(ledger, 5) == one_pass(ledger)


def test_a_line_end_across_two_reads_counts_once():
    first = '{"a": "' + "x" * (2**20 - 10) + '"}\r\n'
    ledger = ledger_of(first + (first[:999] + '"}\r\n') * 900, "a.jsonl")
    assert first[2**20 - 1 :] == "\r\n"
    assert in_parts(ledger, 300_000) == one_pass(ledger)
    assert one_pass(ledger)[0][-1].line == 901


def test_workers_give_the_records_skips_and_progress_of_one_pass(project):
    files = [
        project.write("a.jsonl", '{"n": 1}\noops\n' * 200),
        project.write("b.jsonl.gz", gzip.compress(b'{"n": 2}\n')),
        project.write("c.json", '[{"n": 3}]'),
    ]
    ledger, shares = open_ledger(files, Settings(skip_bad=True)), []
    parts = list(map_parts(ledger, all_records, TWO, shares.append, part_size=500))
    assert len(parts) > 4
    assert shares == sorted(shares)
    assert shares[-1] == 1
    assert ([r for part in parts for r in part], ledger.skipped, []) == one_pass(ledger)


def test_a_cut_inside_a_cell_falls_back(project):
    text = "n,s\n" + "1,x\n" * 200 + '2,5" disk\n' + '3,"a\nb\nc\nd"\n' * 200
    ledger = open_ledger([project.write("a.csv", text), project.write("b.csv", "n\n4\n")], TWO)
    with pytest.raises(CutInsideRecord):
        in_parts(ledger, 300)
    parts = list(map_parts(ledger, all_records, TWO, part_size=300))
    assert len(parts) > 1
    assert [record for part in parts for record in part] == list(ledger.records())


def test_small_input_and_one_job_start_no_worker(project):
    ledger, shares = open_ledger([project.write("a.jsonl", ROWS)], TWO), []
    here = [os.getpid()]
    assert list(map_parts(ledger, reading.process_id, TWO, shares.append)) == here
    assert shares == [1]
    assert list(map_parts(ledger, reading.process_id, Settings(jobs=1), part_size=9)) == here
    assert list(map_parts(RowsLedger(ROWS), reading.process_id, Settings())) == here


def test_this_process_is_one_of_the_jobs(project):
    ledger = open_ledger([project.write("a.jsonl", ROWS)], TWO)
    readers = list(map_parts(ledger, reading.process_id, TWO, part_size=500))
    assert set(readers[::2]) == {os.getpid()}
    assert len(set(readers)) == 2


def test_the_first_error_is_the_one_raised(project):
    ledger = open_ledger([project.write("a.jsonl", ("{}\n" * 300 + "oops\n") * 3)], TWO)
    with pytest.raises(fixturesmith.Error, match=r"a\.jsonl:301: "):
        list(map_parts(ledger, all_records, TWO, part_size=200))
    with pytest.raises(ZeroDivisionError):
        list(map_parts(ledger, reading.divide_by_zero, TWO, part_size=200))


def test_a_killed_worker_is_a_clear_error(project):
    ledger = open_ledger([project.write("a.jsonl", ROWS)], TWO)
    with pytest.raises(fixturesmith.Error, match=r"was killed.*--jobs 1"):
        list(map_parts(ledger, partial(reading.die, os.getpid()), TWO, part_size=500))


def script(project, work):
    """A script with no `__main__` guard."""
    project.write("a.jsonl", ROWS)
    source = f"""
import functools, signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts without it
sys.path.append({str(Path(__file__).parent.parent)!r})
from fixturesmith._core.settings import Settings
from fixturesmith._ledger.ledger import open_ledger
from fixturesmith._ledger.parallel import map_parts
from ledger import reading
two = Settings(jobs=2)
print("started")
print(sum(map(len, map_parts(open_ledger(["a.jsonl"], two), {work}, two, part_size=500))))
"""
    return [sys.executable, project.write("script.py", source)]


def test_a_script_needs_no_main_guard(project):
    output = subprocess.check_output(script(project, "reading.all_records"), text=True)
    assert output.split() == ["started", "400"]


@POSIX
@pytest.mark.parametrize("signal", [2, 9], ids=["Ctrl-C", "killed"])
def test_no_worker_outlives_its_parent(project, signal):
    command = script(project, "functools.partial(reading.hang, '.')")
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as parent:
        wait_until(lambda: len(list(project.root.glob("*.pid"))) == 2)
        parent.send_signal(signal)
        # Workers share the parent's standard error, so it ends only when all of them have.
        _, errors = parent.communicate(timeout=60)
    assert errors.count(b"Traceback") == (signal == 2)


def test_a_bad_scheduler_address_is_a_clear_error():
    pytest.importorskip("distributed")
    with pytest.raises(fixturesmith.Error, match="Check the address"):
        list(map_parts(ledger_of("a,b\n"), all_records, Settings(scheduler="tpc://127.0.0.1:1")))


def test_a_cluster_gives_the_same_records_though_a_worker_dies(project):
    distributed = pytest.importorskip("distributed")
    path = project.write("a.jsonl", ROWS)
    with distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        local_directory=str(project.root),
    ) as cluster:
        settings = Settings(scheduler=cluster.scheduler_address)
        ledger = open_ledger([path], settings)
        work = partial(reading.die_once_midway, str(project.root))
        parts = list(map_parts(ledger, work, settings, part_size=500))
        assert (project.root / "died").exists()
        assert [record for part in parts for record in part] == list(ledger.records())

        with pytest.raises(fixturesmith.Error, match=r"a\.jsonl:1: not valid JSON"):
            list(map_parts(ledger_of("x\n", "a.jsonl"), all_records, settings))
        path.unlink()
        with pytest.raises(fixturesmith.Error, match="Every worker must see the same file"):
            list(map_parts(ledger, all_records, settings))
        cluster.scale(0)
        wait_until(lambda: not cluster.scheduler.workers)
        with pytest.raises(fixturesmith.Error, match="has no workers"):
            list(map_parts(ledger, all_records, settings))
