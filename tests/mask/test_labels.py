"""Values that are private by what stands beside them, or by what another field holds."""

import json

import pytest

USERS = ["zorvath", "quenby", "thraxel"]


@pytest.mark.parametrize(
    ("template", "expected"),
    [
        ("password: {}", "password: secret1"),
        ("sudo -u {} ls", "sudo -u person1 ls"),
        ("run --password {} --fast", "run --password secret1 --fast"),
        ("mysql -u root -p{}", "mysql -u root -psecret1"),
        ("Invalid user {} from host", "Invalid user person1 from host"),
        ("{{'password':'{},x'}}", "{'password':'secret1'}"),
        ("<user>{}</user>", "<user>person1</user>"),
        ("uid={},ou=people", "uid=person1,ou=people"),
        ("CORP\\{}", "CORP\\person1"),
        ("{}@localhost", "person1@localhost"),
        ("arn:aws:iam::1:user/{}", "arn:aws:iam::1:user/person1"),
        ("%2Fhome%2F{}%2Fa", "%2Fhome%2Fperson1%2Fa"),
        ("/a?next=%2F%C3%A9%3Ftoken%3D{}%26n%3D1", "/a?next=%2F%C3%A9%3Ftoken%3Dsecret1%26n%3D1"),
        ("/q/a%40{}.test", "/q/person1%40example.com"),
        ("ip:2a02:8109::5f1", "ip:2001:db8:ffff::1"),
    ],
)
def test_a_labelled_or_encoded_part_is_masked(column, template, expected):
    assert column("x", [template.format("zorvath")] * 4) == [expected] * 4


@pytest.mark.parametrize(
    ("text", "private"),
    [("a%2540zorvath%252Etest", "zorvath"), ("2a02%3A8109%3A%3A5f1", "8109"),
     ("ip-10-22-81-222", "81-222")],
)  # fmt: skip
def test_an_address_is_found_however_it_is_spelled(column, written, text, private):
    column("x", [text])
    assert private not in written()


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (["db", "--password", "tulip", "-v"], ["db", "--password", "secret1", "-v"]),
        (["curl", "-u", "zorvath"], ["curl", "-u", "person1"]),
        (["--token", "--verbose"], ["--token", "--verbose"]),
        (["Authorization", "zorvath"], ["Authorization", "secret1"]),
        ([["user", "zorvath"], ["mode", "qv"]], [["user", "person1"], ["mode", "qv"]]),
        (["email", "phone"], ["email", "phone"]),
        (["user", "auditor"], ["user", "auditor"]),
        ([{"type": "username", "value": "qv"}], [{"type": "username", "value": "person1"}]),
    ],
)
def test_an_item_says_what_the_next_one_is(column, written, before, after):
    assert column("argv", [before] * 30) == [after] * 30
    assert "zorvath" not in written()
    assert "tulip" not in written()


@pytest.mark.parametrize("name", ["to", "by", "operator", "usr", "passwd_old", "email_to"])
def test_user_names_in_a_field_that_may_hold_people(column, name):
    assert not set(column(name, USERS * 4)) & set(USERS)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("birth_year", 1971),
        ("phone_e164", 447700900123),
        ("iban_from", "12-3456-78"),
        ("location", [52.520008, 13.404954]),
    ],
)
def test_private_numbers(column, name, value):
    assert column(name, [value]) != [value]


def test_one_card_number_among_counts_is_no_end_of_their_range(project, column, written):
    assert column("x", [*range(50), 4111111111111111])[:50] == list(range(50))
    assert "41111111" not in written()
    project.write("notes.txt", "4111111111111111")
    project.run("audit", "notes.txt", "--against", "ledger.jsonl", exits=1)


@pytest.mark.parametrize(
    ("name", "keys"),
    [("users", USERS), ("by_owner", USERS), ("h", USERS), ("h", ["Odo Quenby", "Ilka Zorvath"])],
)
def test_people_as_the_keys_of_a_record(masked, written, name, keys):
    rows = [{name: dict.fromkeys(keys, n), "owner": USERS[n % 3]} for n in range(12)]
    first = masked(rows)[0]
    assert len(first[name]) == len(keys)
    assert not any(user in written().lower() for user in USERS)


def test_a_misspelt_choice_is_offered_no_private_key(project):
    project.write("l.jsonl", [{"users": dict.fromkeys(USERS, 1), "job": {"retries": 1}}] * 3)
    assert "quenby" not in project.run("sample", "l.jsonl", "--keep", "users.qenby", exits=2).err
    assert "job.retries" in project.run("sample", "l.jsonl", "--keep", "job.retris", exits=2).err


def test_counts_of_people_keep_their_keys(masked):
    rows = [{"users": {"active": 3, "churned": 1}, "customer": {"loyalty_qv": 1}}] * 3
    assert masked(rows) == rows


@pytest.mark.parametrize(
    "row",
    [
        {"owner": "Ilka Zorvath", "file": "IlkaZorvath.pdf"},
        {"user": "zorvath", "file": "zorvath2024.pdf"},
        {"owner": "Ilka Zorvath", "link": "/q/a%20Zorvath"},
        {"owner": "ilka zorvath", "link": "/q/zorvath"},
        {"email": "zorvath@m.test", "link": "/q/zorvath"},
    ],
)
def test_a_name_is_followed_into_other_spellings(masked, written, row):
    masked([row] * 3)
    assert "zorvath" not in written().lower()


def test_a_join_on_short_ids_survives(masked):
    rows = [{"user_id": 41000 + n, "parent": 41000 + n // 2, "ms": 41000 + n} for n in range(9)]
    after = masked(rows)
    assert [row["parent"] for row in after] == [after[n // 2]["user_id"] for n in range(9)]
    assert [row["ms"] for row in after] == [row["ms"] for row in rows]
    assert not {row["parent"] for row in after} & {row["parent"] for row in rows}


def test_a_role_stays_among_people_unless_the_user_masks_it(column):
    assert column("actor", ["system", "zorvath"]) == ["system", "person1"]
    assert column("actor", ["system", "zorvath"], "--mask", "actor") == ["person1", "person2"]


def test_an_id_stays_and_a_token_in_its_place_does_not(column):
    charge, token = "ch_3MmlLrLkdIwHu7ix0snN0B15", "sk_3MmlLrLkdIwHu7ix0snN0B16"
    after = column("id", [charge, token])
    assert after[0] == charge
    assert "LrLkd" not in after[1]


@pytest.mark.parametrize(
    "values",
    [
        ["Quarantined", "Escalated", "Whitelisted"],
        ["Passing", "Flapping"],
        ["user:onboard", "password:xkcd"],
        ["EUR", "SEK", "BOB"],
    ],
)
def test_tags_stay(masked, values):
    rows = [{"x": value, f"f{at}": 1} for _ in range(30) for at, value in enumerate(values)]
    assert masked(rows) == rows


def test_no_way_out_shows_a_planted_value(project):
    rows = [
        {
            "status": ("paid", "refused", "held")[n % 3],
            "to": USERS[n % 3],
            "argv": ["--password", f"zorvath{n % 2}pw"],
            "users": dict.fromkeys(USERS[: 1 + n % 3], n),
            "link": "/a?u=%2Fhome%2Fquenby",
        }
        for n in range(60)
    ]
    project.write("l.jsonl", rows)
    rules = "len(rows)", "len({row['to'] for row in rows})"
    runs = [
        project.run("sample", "l.jsonl", "-o", "out/l.jsonl", "--json"),
        project.run("shape", "l.jsonl", "--all"),
        project.run("shape", "l.jsonl", "--html", "out/l.html"),
        project.run("schema", "l.jsonl"),
        project.run("separate", "l.jsonl", *rules),
    ]
    project.write("new/l.jsonl", [row | {"status": "by:/home/thraxel"} for row in rows])
    runs.append(project.run("drift", "new/l.jsonl", "--shape", "out/l.shape.json", exits=1))
    files = [path.read_text("utf-8") for path in (project.root / "out").iterdir()]
    shown = json.dumps([*files, *(run.out + run.err for run in runs)]).lower()
    assert [user for user in USERS if user in shown] == []
