"""Keys that are data are masked. The names of fields never are."""

import json

import pytest

USERS = ["zorvath", "quenby", "thraxel"]


def test_a_word_in_a_note_renames_no_field(masked):
    row = {"isSidecar": True, "quenby": 1, "note": "wait for user sidecar", "owner": "quenby"}
    assert masked([row] * 3)[0].keys() == row.keys()


@pytest.mark.parametrize(
    "row",
    [
        {"Codice Filiale": 1, "Numero Pratica": 2, "Importo": 3, "Giorno": 4},
        {"users": {"active": 3, "churned": 1}, "customer": {"loyalty_qv": 1}},
        {"spark.io": 1, "user:name": 2, "Field2OfRow3ForA4x5Table": 3},
    ],
)
def test_unusual_names_are_still_names(masked, row):
    assert masked([row] * 3)[0] == row


def test_arrays_json_strings_and_map_keys_share_stand_ins(masked, written):
    mails = [f"y{n}@marrowick.test" for n in range(4)]
    rows = [
        {"to": [mail], "raw": json.dumps({"a": json.dumps([mail]), "n": 1}), "seen": {mail: 1}}
        for mail in mails
    ]
    for row in masked(rows):
        [mail] = row["to"]
        assert row["raw"] == json.dumps({"a": json.dumps([mail]), "n": 1})
        assert row["seen"] == {mail: 1}
    assert "marrowick" not in written()


def test_the_key_of_a_map_entry_says_what_its_value_is(masked, written):
    rows = [{"env": {"DB_PASSWORD": "winter", "LANG": "en", "PIN": 4417}}] * 30
    after = masked(rows, "--map", "env")[0]["env"]
    assert [key for key, value in after.items() if rows[0]["env"][key] == value] == ["LANG"]
    assert "winter" not in written()
    assert "4417" not in written()


@pytest.mark.parametrize("key", ["Ysolde Marrowick", "447700900123", "ymarrow"])
def test_the_keys_of_a_map_are_masked_as_text_is(masked, written, key):
    masked([{"x": {key: 1}}] * 3, "--map", "x")
    assert key not in written()


@pytest.mark.parametrize(
    ("name", "keys"),
    [("users", USERS), ("by_owner", USERS), ("h", USERS), ("h", ["Odo Quenby", "Ilka Zorvath"])],
)
def test_people_as_the_keys_of_a_record(masked, written, name, keys):
    rows = [{name: dict.fromkeys(keys, n), "owner": USERS[n % 3]} for n in range(12)]
    assert len(masked(rows)[0][name]) == len(keys)
    assert not any(user in written().lower() for user in USERS)


@pytest.mark.parametrize(
    "content",
    [
        "Date,Total Cost,Ysolde Marrowick,Odo Quenby\n" + "2026-03-02,3,1,2\n" * 30,
        "Payer,Ysolde Marrowick,Cost\n" + "Ysolde Marrowick,1.50,3.00\n" * 30,
    ],
)
def test_a_ledger_with_a_column_for_each_person_passes_its_own_shape(project, content):
    project.write("l.csv", content)
    project.run("sample", "l.csv")
    written = project.read("tests/fixtures/l.csv") + project.read("tests/fixtures/l.shape.json")
    assert "Marrowick" not in written
    project.run("check", "l.csv", "tests/fixtures/l.csv")
    project.run("drift", "l.csv")


def test_a_private_key_is_masked_in_every_path_and_note(project, masked, written):
    rows = [
        {"y@marrowick.test": {"on": f"0{1 + n % 4}/0{1 + n % 4}/2026"}, "hits": {"100.71.23.10": n}}
        for n in range(30)
    ]
    [name, _] = masked(rows, "--record", "hits")[0]
    shown = written() + project.run("schema", "ledger.jsonl", "--record", "hits").out
    assert "marrowick" not in shown
    assert "100.71" not in shown
    assert name in json.loads(project.read("out.shape.json"))["notes"][0]
    project.run("check", "ledger.jsonl")


def test_a_misspelt_choice_is_offered_no_private_key(project):
    project.write("l.jsonl", [{"users": dict.fromkeys(USERS, 1), "job": {"retries": 1}}] * 3)
    assert "quenby" not in project.run("sample", "l.jsonl", "--keep", "users.qenby", exits=2).err
    assert "job.retries" in project.run("sample", "l.jsonl", "--keep", "job.retris", exits=2).err
