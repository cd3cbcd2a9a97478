"""Text is masked under any field name, and the ledger's own reasons to keep some of it."""

import json
import re

import pytest

PEOPLE = ["Ysolde Marrowick", "Tancred Vossberg", "Imrie Calloduin"]
USERS = ["zorvath", "quenby", "thraxel"]


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("owner", PEOPLE),
        ("vastuuhenkilö", PEOPLE),
        ("x", [name.upper() for name in PEOPLE]),
        ("x", [name.lower() for name in PEOPLE]),
        ("x", ["Ysolde", "Tancred", "McImrie"]),
        ("x", ["BRANNIGAN_T", "f.oyelaran", "KIM, J"]),
        ("x", USERS),
        ("x", ["王小芳", "이지연", "शीला जैन"]),
        ("x", ["EMP-1042", "EMP-2077", "ABC 1234"]),
        ("x", ["98055#", "33718-734", "7KV8AX3QX57"]),
        ("x", ["9f86d081884c7d659a2feaa0c55ad015", "0x" + "ab12" * 10]),
        ("x", ["403188221", "403188232", "512000173"]),
        ("x", [13800138001, 13900139002, 13700137003]),
        ("x", [4111111111111111, 5105105105105100, 4012888888881881]),
        ("x", ["1971-05-02", "2004-12-30", "1938-01-09"]),
        ("SĐT", ["0912555012", "0938555077", "0977555031"]),
        ("approved_by", ["ymarrowick", "Bill", "ic"]),
        ("phone", [447700900123, 447700900124, 447700900125]),
        ("account_no", [40318822, 40318823, 51200017]),
        ("pin", [1234, 7, 9911]),
        ("password", ["admin", "hunter2", "!?%&"]),
        ("dob", ["02/05/71", "30/12/88", "sometime in 1990"]),
        ("birth_year", [1971, 1988]),
        ("zip", ["02139", "10115", "SW1A 1AA"]),
        ("lat", [52.520008, -33.86882, 0.1234567890123456]),
        ("hostname", ["ysoldes-laptop", "db7.vossberg.de", "rack-4"]),
        ("reason", ["refused by Marrowick", "refused by Vossberg"]),
    ],
)
def test_a_few_recurring_values_can_be_private(column, name, values):
    after = column(name, values * 4)
    assert not set(after) & set(values)
    assert len(set(after)) == len(values)
    assert list(map(type, after)) == list(map(type, values * 4))


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("status", ["SHORTLISTED", "Sent to Warehouse", "on hold", "user:onboard"]),
        ("x", ["SHORTLISTED", "quiet_hours", "TaskEnd"]),
        ("x", ["Deposit", "Withdrawal", "Airdrop", "Reinvest Dividend"]),
        ("x", ["EUR", "SEK", "BOB"]),
        ("msg", ["handled request", "rate limit exceeded"]),
        ("Type of transaction", ["Prelievo", "Bonifico Estero"]),
        ("交易状态", ["交易成功", "等待确认收货"]),
        ("country", ["Germany", "Costa Rica", "Sri Lanka", "Narnia"]),
        ("Description", ["POS PURCHASE", "TRANSFER IN"]),
        ("auth", ["oauth", "password"]),
        ("token", ["USDC", "WETH"]),
        ("account", ["Checking", "Savings"]),
        ("version", ["1.2.3.4", "10.0.19.1"]),
        ("rate", ["1.31457", "Nicht verfügbar", "0.9"]),
        ("users", [12000, 15000]),
        ("user_id", [1, 2, 3]),
        ("order_no", ["100234567", "100234568"]),
        ("card", ["12.50", "1,200.00"]),
        ("phone", ["N/A", "", " ", "-"]),
        ("amount", ["4111111111111111", "-$1,259.59", "12.50 EUR"]),
        ("x", ["1.234,56", "18.01.2025 15:18:55", "23:00:15", "4 GB", "2 March 2026"]),
        ("x", [1767225600123, 1767225600456]),
        ("last_login", ["2026-03-01T10:00:00Z", "2026-03-02T10:00:00Z"]),
        ("host", ["localhost", "127.0.0.1:8080", "api.example.com"]),
    ],
)
def test_terms_times_and_amounts_stay(column, name, values):
    assert column(name, values * 4) == values * 4


@pytest.mark.parametrize(("values", "stay"), [(["Zorvex", "quib"], True), (PEOPLE, False)])
def test_a_tag_stays_unless_it_is_people(masked, values, stay):
    rows = [{"x": value, f"f{at}": 1} for _ in range(30) for at, value in enumerate(values)]
    assert (masked(rows) == rows) == stay


@pytest.mark.parametrize(
    ("text", "private"),
    [
        ("Refund Thessaly Brannigan", "Brannigan"),
        ("mailto:ysolde@marrowick.test", "marrowick"),
        ("/q?to=ysolde%40marrowick.test", "marrowick"),
        ("peer/100.71.23.10/7", "100.71.23.10"),
        ("[2a02:8109:9c40::5f1]:443", "2a02:8109"),
        ("C:\\Users\\ymarrow\\run.log", "ymarrow"),
        ("postgres://app:s3cr3tpw@localhost/db", "s3cr3tpw"),
        ("https://billing.prod.internal/a", "billing"),
        ("mail.home-clinic.com", "clinic"),
        ("hook/T0aB9zQ1xY7cD3eF5gH8jK2m", "T0aB9zQ1"),
        ("ghp_" + "a1" * 18, "a1a1"),
        ("to:GB82WEST12345698765432", "WEST1234"),
        ("pan:5105-1051-0510-5100", "1051"),
        ("ssn:078-05-1120", "078-05"),
        ("tel:+447700900123", "7700900"),
        ("geo:52.5200,13.4050", "13.4050"),
        ("run?user=ymarrow&mode=fast&token=", "ymarrow"),
        ("run --password winter", "winter"),
        ('{"a": "y@marrowick.test", "a": 1}', "marrowick"),
    ],
)
def test_what_is_plainly_private_is_no_term(column, written, text, private):
    assert column("status", [text, "plain_code"] * 3)[1] == "plain_code"
    assert private not in written()


def test_a_term_that_names_someone_keeps_its_everyday_words(masked):
    rows = [{"owner": PEOPLE[0], "status": "waiting_for_marrowick", "reason": "paid to Vossberg"}]
    [first, *_] = masked(rows * 4)
    assert re.fullmatch(r"waiting_for_x\w+ paid to X\w+", f"{first['status']} {first['reason']}")


def test_a_role_stays_among_people_unless_the_user_masks_it(column):
    assert column("actor", ["system", "zorvath"] * 2)[::2] == ["system"] * 2
    assert "system" not in column("actor", ["system", "zorvath"] * 2, "--mask", "actor")


def test_a_value_that_one_field_keeps_stays_in_another(masked):
    notes = ["Zorvex Hold", " zorvex hold", "ring Quenby"]
    after = masked([{"status": "Zorvex Hold", "note": note} for note in notes])
    assert [row["note"] == note for row, note in zip(after, notes, strict=True)] == [1, 1, 0]


def test_a_private_number_is_masked_in_a_field_that_says_nothing(masked):
    rows = [
        {"phone": 77009001 + n, "to": 77009001, "ref": "r-77009001", "amount": 77009001}
        for n in range(2)
    ]
    first = masked(rows)[0]
    assert first["to"] == first["phone"] != 77009001 == first["amount"]
    assert first["ref"] == f"r-{first['phone']}"


def test_a_join_on_short_ids_survives(masked):
    rows = [{"user_id": 41000 + n, "parent": 41000 + n // 2, "ms": 41000 + n} for n in range(9)]
    after = masked(rows)
    assert [row["parent"] for row in after] == [after[n // 2]["user_id"] for n in range(9)]
    assert [row["ms"] for row in after] == [row["ms"] for row in rows]
    assert not {row["parent"] for row in after} & {row["parent"] for row in rows}


@pytest.mark.parametrize(
    ("value", "private"),
    [
        ({"birthdate": {"$date": "1954-03-10T00:00:00Z"}}, "1954"),
        ({"accounts": [{"$numberInt": "571300"}]}, "571300"),
        ({"phone": {"N": "61234567"}}, "61234567"),
        ({"headers": [{"name": "pin", "value": 4417}]}, "4417"),
        ({"argv": ["run", "--password", "tulip", "-v"]}, "tulip"),
        ({"location": [52.520008, 13.404954]}, "52.52"),
        ({"address": {"zone": "x", "l1": 10115}}, "10115"),
    ],
)
def test_a_value_is_judged_by_what_holds_it(masked, written, value, private):
    masked([value] * 30)
    assert private not in written()


@pytest.mark.parametrize(
    ("make", "stays"),
    [
        (lambda n: {"a": (4091237 + 102 * n) / 1e5, "b": (2870741 + 98 * n) / 1e5}, False),
        (lambda n: {"a": (4091237 + 102 * n) / 1e5, "b": (4091259 + 98 * n) / 1e5}, True),
        (lambda n: {"a": 11651091 + 7919 * (n * n % 11)}, False),
        (lambda n: {"a": 11651091 + 7919 * n}, True),
        (lambda n: {"a": str(10341 + 811 * (n * 7 % 30))}, False),
        (lambda n: {"a": 10341 + 811 * (n * 7 % 30)}, True),
    ],
    ids=["coordinates", "bid and ask", "cards", "counter", "postcodes", "amounts"],
)
def test_numbers_in_a_field_that_says_nothing(masked, make, stays):
    rows = list(map(make, range(30)))
    assert (masked(rows) == rows) == stays


def test_one_card_number_among_counts_is_no_end_of_their_range(project, column, written):
    assert column("x", [*range(50), 4111111111111111])[:50] == list(range(50))
    assert "41111111" not in written()
    project.write("notes.txt", "4111111111111111")
    project.run("audit", "notes.txt", "--against", "ledger.jsonl", exits=1)


def test_no_way_out_shows_a_planted_value(project):
    rows = [
        {
            "status": ("paid", "refused", "held")[n % 3],
            "til": USERS[n % 3],
            "argv": ["--password", f"zorvath{n % 2}pw"],
            "users": dict.fromkeys(USERS[: 1 + n % 3], n),
            "link": "/a?u=%2Fhome%2Fquenby",
        }
        for n in range(60)
    ]
    project.write("l.jsonl", rows)
    rules = "len(rows)", "len({row['til'] for row in rows})"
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
