"""Rows that break an invariant and are still no finding, each beside one that is."""

import json

import pytest

BROKER = "Date,Action,Ticker,Price,Amount\n" + "".join(
    f"2024-03-1{n},{'Buy' if n < 6 else 'Sell'},AAA,1{n}.50,-10{n}.00\n" for n in range(10)
)


def lines_found(project, *arguments):
    done = project.run("check", *arguments, "--json", exits=1)
    return [(each["file"], each["line"], each["code"]) for each in done.json["findings"]]


def test_a_kind_that_the_ledger_never_had_is_not_thin(shaped):
    shaped.expect("""
        count([
            {"id": "p", "ts": "2026", "event": "boost", "post_url": "u"},  #! unseen-value
            {"id": "p", "ts": "2026", "event": "posted", "post_url": "u"},  #! unseen-value thin-row
        ])
    """)


def test_a_row_is_not_told_to_add_what_its_kind_never_has(shaped):
    shaped.expect("""
        SKIP = {"id": "p", "ts": "2026", "event": "skip", "channel": "x", "reason": "daily_cap"}
        count([SKIP | {"chars": 80}, SKIP | {"event": "some-unknown-event"}])
    """)


def test_a_short_ledger_has_not_shown_all_its_kinds_or_columns(project):
    project.run("sample", project.write("broker.csv", BROKER))
    project.write(
        "tests/a.csv",
        "Date,Action,Ticker,Price,Amount,Levy\n"
        "2024-05-01,Spinoff,AAA,,40.00,\n2024-05-02,Buy,AAA,,40.00,\n2024-05-03,Buy,AAA,1,4,0.50\n",
    )
    assert lines_found(project) == [("tests/a.csv", 3, "thin-row")]
    assert ("tests/a.csv", 4, "unknown-field") in lines_found(project, "--strict")


def test_a_version_is_no_kind(project):
    rows = [{"call_no": n, "engine": "mini-4-1", "unit_count": n % 7} for n in range(30)]
    rows += [{**row, "engine": "mini-5-0", "zone_name": "eu"} for row in rows]
    project.run("sample", project.write("calls.jsonl", rows), "--keep", "engine")
    fakes = [rows[0] | {"engine": "mini-5-0"}, {"call_no": 1, "engine": "other-9-9"}]
    project.write("tests/a.jsonl", fakes)
    assert lines_found(project) == [("tests/a.jsonl", 2, "thin-row")]


def test_another_export_is_not_this_ledger(project):
    project.run("sample", project.write("broker.csv", BROKER))
    project.write("tests/a.csv", "Date,Action,Ticker,Vested,Amount\n2024-05-01,Buy,AAA,3,4.00\n")
    project.write("tests/b.csv", "Date,Action,Amount\n2024-05-01,Buy,4.00\n")
    assert lines_found(project) == [("tests/b.csv", 2, "thin-row")]


def test_one_column_of_a_short_example_may_be_optional(project):
    project.run("sample", project.write("broker.csv", BROKER))
    project.write("tests/a.csv", text := "Date,Action,Price,Amount\n2024-05-01,Buy,2.00,4.00\n")
    project.run("check", "--fix")
    assert project.read("tests/a.csv") == text
    assert ("tests/a.csv", 2, "thin-row") in lines_found(project, "--strict")


def test_a_frame_may_be_meant_to_fail(shaped):
    shaped.expect("""
        with pytest.raises(ValueError):
            read_json(json.dumps([{"ts": "2026", "link_card": CARD}]))
        read_json(json.dumps([{"ts": "2026", "link_card": CARD}]))  #! thin-row
    """)


def test_the_author_may_say_that_a_row_is_thin_on_purpose(shaped):
    shaped.expect('''
        def test_a_minimal_post():
            count([{"ts": "2026", "link_card": CARD}])
        def test_it():
            """A card with no comment kind is counted."""
            count([{**POST, "link_card": CARD}])
        def test_without_a_channel():
            count([{**POST, "link_card": CARD}])  #! thin-row
    ''')
    shaped.write("tests/malformed.jsonl", [{"ts": "2026", "comment_kind": "book"}])
    shaped.run("check", "tests/malformed.jsonl")


def test_a_logger_may_add_what_every_row_has(shaped):
    shaped.expect("""
        ledger.append({"event": "skip", "reason": "daily_cap"})
        ledger.append({"event": "skip", "channel": "threads"})  #! thin-row
        count({"event": "skip", "reason": "daily_cap"})  #! thin-row
    """)


def test_a_list_of_something_else(shaped):
    shaped.expect("""
        save({"drafts": [{"link_card": CARD, "chars": 5}]})
        save({"rows": [{"link_card": CARD, "chars": 5}]})  #! thin-row
    """)


def test_saved_objects_are_not_rows(shaped):
    row = {"ts": "2026", "event": "post", "comment_kind": "book"}
    shaped.write("tests/cache.json", json.dumps([row | {"code": None, "reason": None}] * 3 + [row]))
    shaped.run("check", "tests/cache.json")


def test_paths_tie_a_shape_to_its_files(shaped):
    for folder in ("social", "other"):
        shaped.write(f"tests/{folder}/a.jsonl", [{"ts": "2026", "comment_kind": "book"}])
    shaped.write("pyproject.toml", '[tool.fixturesmith.ledgers.posts]\npaths = ["tests/social"]\n')
    assert lines_found(shaped) == [("tests/social/a.jsonl", 1, "thin-row")]


def test_what_a_row_is_made_from_is_no_row(shaped):
    row = {"comment_kind": "book", "link_card": {"title": "t"}, "post_url": "u", "dry_run": True}
    shaped.write("tests/a.jsonl", [row | {"wait_for": 5}, row | {"wait_for": 5, "ts": "2026"}, row])
    assert {line for _, line, _ in lines_found(shaped, "tests/a.jsonl")} == {2, 3}


def bet(n):
    usual = {"day": f"2026-01-{n % 28 + 1:02}", "type": ["open", "close"][n % 2], "bet_ref": n}
    terms = {"venue": "north", "pundit": "ann", "odds": n / 7, "stake": n % 9, "payout": n % 11}
    return usual | terms | {"memo": f"bet {n}", "slip_no": n * 3}


def test_a_fragment_needs_more_than_shared_names(shaped):
    shaped.run("sample", shaped.write("bets.jsonl", [bet(n) for n in range(60)]))
    shaped.expect("""
        approve({"type": "close", "bet_ref": 4})
        total([{"type": "close", "bet_ref": 4}])  #! thin-row
        log.write_text(json.dumps({"type": "close", "bet_ref": 4}) + "\\n")  #! thin-row
        show({"day": "2026-01-02", "odds": 1.5, "stake": 2})  #! thin-row
        show([{"venue": "north", "pundit": "ann", "odds": 1.5}])
        show([{"bet_ref": 4, "slip_no": 3, "odds": 1.5, "market_key": "a"}])
        show({"day": "2026-01-02", "type": "open", "bet_ref": 4, "odds": 1.5, "stake": 2,
              "slip_no": 1, "round": 1, "shadow": 1, "lane": 1})
        save({"placed": [{"type": "open", "bet_ref": 4, "odds": 1.5}]})
        save({"bets": [{"type": "open", "bet_ref": 4, "odds": 1.5}]})  #! thin-row
    """)


def test_the_arguments_of_a_call_are_no_table(project):
    project.run("sample", project.write("broker.csv", BROKER))
    project.write("test_it.py", 'detect("Date,Action,Ticker,Price,Amount", "bank")')
    project.run("check", "test_it.py")


def test_a_loader_may_have_converted_a_csv_row(project):
    project.run("sample", project.write("broker.csv", BROKER))
    row = {"Date": "2024-05-01", "Action": "Buy", "Ticker": "AAA", "Price": 1.5, "Amount": "-3.00"}
    project.write("test_it.py", f"total([{row}])")
    project.run("check", "test_it.py")
    assert lines_found(project, "test_it.py", "--strict")[0] == ("test_it.py", 1, "wrong-type")


def test_a_ledger_with_a_long_tail_has_not_shown_everything(project):
    usual = {"event": "call", "call_ref": "c", "unit_count": 1}
    rows = [usual | {"event": "ping", "ping_ms": 1}] * 20 + [usual] * 20
    rows += [usual | {f"part_{b}": 1 for b in range(4) if n >> b & 1} for n in range(1, 16)]
    project.run("sample", project.write("calls.jsonl", rows))
    new = [usual | {"event": "reset"}, usual | {"zone": 1}, usual | {"call_ref": None}]
    wrong = [usual | {"unit_count": "1"}, usual | {"event": "ping", "zone": 1}]
    project.write("tests/a.jsonl", new + wrong)
    assert [line for _, line, _ in lines_found(project, "tests/a.jsonl")] == [4, 5]
    assert {1, 2, 3} <= {line for _, line, _ in lines_found(project, "tests/a.jsonl", "--strict")}


@pytest.mark.parametrize(
    ("times", "more", "is_recorded"),
    [
        (["00:01.317", "00:04.902"], {"id": 1}, True),
        (["00:07", "00:49", "02:02", "03:33", "07:19", "09:00"], {"id": 1}, True),
        (["00:01.100", "00:01.200"], {"id": 1}, False),
        (["00:00", "00:01", "00:02", "00:30", "05:00", "10:00"], {"id": 1}, False),
        (["00:01.317", "00:04.902"], {}, False),
        (["00:01.317", "00:04.902"], {"lane": 1}, True),
    ],
)
def test_another_real_capture_is_not_thin(shaped, times, more, is_recorded):
    calls = [{"ts": f"2026-01-01T10:{n:02}:00{times[0][5:]}Z"} for n in range(30)]
    usual = {"call_kind": "reply", "unit_count": 2, "trace_no": 1, "desk_no": 1}
    rare = {"channel": "web", "id": 1}
    shaped.run("sample", shaped.write("calls.jsonl", [call | usual | rare for call in calls]))
    shaped.write("tests/a.jsonl", [{"ts": f"2025-06-01T09:{at}Z"} | usual | more for at in times])
    before = shaped.read("tests/a.jsonl")
    shaped.run("check", "tests/a.jsonl", "--strict", exits=1)
    out = shaped.run("check", "tests/a.jsonl", "--fix", exits=int(not is_recorded)).out
    assert ("Passed as recorded" in out) == is_recorded
    assert (shaped.read("tests/a.jsonl") == before) == is_recorded


def test_a_file_that_is_called_malformed_need_not_parse(shaped):
    for name in ("malformed", "rows"):
        shaped.write(f"tests/{name}.jsonl", '{"ts": "2026", "comment_kind"\n')
    assert "1 ignored" in shaped.run("check", "tests/malformed.jsonl").out
    shaped.run("check", "tests/rows.jsonl", exits=2)


def test_a_field_that_was_always_null_has_no_type_yet(project):
    rows = [{"call_ref": n, "unit_count": 1, "error_text": None} for n in range(30)]
    project.run("sample", project.write("calls.jsonl", rows))
    project.write("tests/a.jsonl", [rows[0] | {"error_text": "x"}, rows[0] | {"unit_count": "1"}])
    assert lines_found(project) == [("tests/a.jsonl", 2, "wrong-type")]
