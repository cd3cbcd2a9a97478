"""What counts as private, and what rules need and must survive."""

import json
import re

import pytest

PEOPLE = ["Ysolde Marrowick", "Tancred Vossberg", "Imrie Calloduin"]


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("owner", PEOPLE),
        ("x", PEOPLE),
        ("vastuuhenkilö", PEOPLE),
        ("x", [name.upper() for name in PEOPLE]),
        ("x", [name.lower() for name in PEOPLE]),
        ("x", ["Ysolde", "Tancred", "McImrie"]),
        ("x", ["Ysolde M.", "Tancred V.", "I. Calloduin"]),
        ("x", ["alice", "bob", "zed"]),
        ("x", ["王小芳", "李大伟", "山田太郎"]),
        ("x", ["Иван Петров", "Ольга Смирнова", "Ян Ким"]),
        ("approved_by", ["ymarrowick", "tvossberg", "ic"]),
        ("customerName", ["ymarrowick", "tvossberg", "ic"]),
        ("Kontoinhaber", ["ymarrowick", "tvossberg", "ic"]),
        ("phone", [447700900123, 447700900124, 447700900125]),
        ("account_no", [40318822, 40318823, 51200017]),
        ("x", [4111111111111111, 5105105105105100, 4012888888881881]),
        ("x", [13800138001, 13900139002, 13700137003]),
        ("x", ["0123 456789.1", "0123 456780.2", "0123 456781.3"]),
        ("x", ["403188221", "403188232", "512000173"]),
        ("x", ["9f86d081884c7d659a2feaa0c55ad015", "0x" + "ab12" * 10]),
        ("pin", [1234, 7, 9911]),
        ("password", ["admin", "hunter2", "!?%&"]),
        ("Date of birth", ["1971-05-02", "1988-12-30", "2001-01-09"]),
        ("dob", ["02/05/71", "30/12/88", "sometime in 1990"]),
        ("zip", ["02139", "10115", "SW1A 1AA"]),
        ("lat", [52.520008, -33.86882, 0.1234567890123456]),
        ("hostname", ["ysoldes-laptop", "db7.vossberg.de", "rack-4"]),
        ("note", ["ok then", "paid late", "42"]),
        ("reason", ["refused by Marrowick", "refused by Vossberg"]),
    ],
)
def test_a_field_of_three_values_can_be_private(column, name, values):
    after = column(name, values * 4)
    assert not set(after) & set(values)
    assert len(set(after)) == len(values)
    assert list(map(type, after)) == list(map(type, values * 4))


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("status", ["SHORTLISTED", "Awaiting Parts", "on hold"]),
        ("x", ["SHORTLISTED", "quiet_hours", "TaskEnd"]),
        ("x", ["Deposit", "Withdrawal", "Airdrop", "Reinvest Dividend"]),
        ("msg", ["handled request", "rate limit exceeded"]),
        ("Type of transaction", ["Prelievo", "Bonifico Estero"]),
        ("Buchungstext", ["SEPA-Basislastschrift", "Dauerauftrag"]),
        ("交易状态", ["交易成功", "等待确认收货"]),
        ("email_status", ["Bounced", "Opened"]),
        ("status", ["Sent to Warehouse", "Health and Wellbeing", "user hangup"]),
        ("Details", ["DEBIT", "CREDIT", "DSLIP"]),
        ("auth", ["oauth", "password"]),
        ("auth", [0, 1]),
        ("sig", ["SIGTERM", "SIGKILL"]),
        ("users", [12000, 15000]),
        ("version", ["1.2.3.4", "10.0.19.1"]),
        ("order_no", ["100234567", "100234568"]),
        ("x", ["IE00B4L5Y983", "US0378331005"]),
        ("from", ["draft", "published", "escalated"]),
        ("account", ["Checking", "Savings"]),
        ("token", ["USDC", "WETH"]),
        ("card", ["12.50", "1,200.00"]),
        ("input_tokens", [512, 1234567]),
        ("user_id", [1, 2, 3]),
        ("phone", ["mobile or not", "N/A", "", " ", "-"]),
        ("amount", ["4111111111111111", "-$1,259.59", "12.50 EUR"]),
        ("x", ["1.234,56", "18.01.2025 15:18:55", "23:00:15", "4 GB"]),
        ("x", ["Wed Oct 10 20:19:24 +0000 2018", "2 March 2026", "1h 30m"]),
        ("x", [1767225600123, 1767225600456]),
        ("last_login", ["2026-03-01T10:00:00Z", "2026-03-02T10:00:00Z"]),
        ("commit", ["9f86d081884c7d659a2feaa0c55ad015", "1b4f0e9851971998e732078544c96b36"]),
        ("host", ["localhost", "127.0.0.1:8080", "api.example.com"]),
        ("x", ["Chrome/120.0.0.0", "src/main.py", "https://example.org/p/1?page=2", "a::b"]),
        ("x", ["TestParsesEveryKindOfHeader2", "00:00:00:01", "/home/runner/work"]),
    ],
)
def test_terms_times_and_amounts_stay(column, name, values):
    assert column(name, values * 4) == values * 4


@pytest.mark.parametrize(
    ("text", "private"),
    [
        ("mailto:ysolde@marrowick.test", "marrowick"),
        ("/q?to=ysolde%40marrowick.test", "marrowick"),
        ("peer/100.71.23.10/7", "100.71.23.10"),
        ("[2a02:8109:9c40::5f1]:443", "2a02:8109"),
        ("if0/3c:22:fb:9a:10:7e", "fb:9a"),
        ("/home/ymarrow/run.log", "ymarrow"),
        ("C:\\Users\\ymarrow\\run.log", "ymarrow"),
        ("\\\\vossberg-nas\\share", "vossberg"),
        ("https://github.com/ymarrow/tools", "ymarrow"),
        ("postgres://app:s3cr3tpw@localhost/db", "s3cr3tpw"),
        ("https://example.com/cb?code=Zk29dk1x&page=2", "Zk29dk1x"),
        ("https://example.com/hook/T0aB9zQ1xY7cD3eF5gH8jK2m", "T0aB9zQ1"),
        ("https://intranet.vossberg.at/a", "vossberg"),
        ("rack4.vossberg:8020", "vossberg"),
        ("ghp_" + "a1" * 18, "a1a1"),
        ("to:GB82WEST12345698765432", "WEST1234"),
        ("de89370400440532013000", "3704004"),
        ("NO9386011117947", "86011117"),
        ("evt_4111111111111111", "41111111"),
        ("tok_9f86d081884c7d65", "9f86d081"),
        ("xxxx-4417", "4417"),
        ("anna_1984", "anna"),
        ("to/gb82west12345698765432", "west1234"),
        ("to/nl91abna0417164300/1", "abna0417"),
        ("123.456.789-09/a", "456.789"),
        ("ｙｓｏ＠ｍａｒｒｏｗ．ｊｐ", "ｍａｒｒｏｗ"),
        ("PID|1||77120||MARROWICK^Y||19710502", "19710502"),
        ("/reset/9f86d081884c7d65", "9f86d081"),
        ("/patients/ymarrow/chart", "ymarrow"),
        ("/find?q=Ysolde%20Marrowick&n=1", "Marrowick"),
        ("https://t.me/ymarrow", "ymarrow"),
        ("mail.home-clinic.com", "home-clinic"),
        ("pan:5105-1051-0510-5100", "1051"),
        ("visa-****4417", "4417"),
        ("ssn:078-05-1120", "078-05"),
        ("tel:+447700900123", "7700900"),
        ("tel:415-555-2671", "2671"),
        ("cc:@ymarrow", "ymarrow"),
        ("ymarrow@box7:/srv", "ymarrow"),
        ("~ymarrow/notes", "ymarrow"),
        ("geo:52.5200,13.4050", "13.4050"),
        ("wJalrXUtnFEMI/K7MDENG/bPxRfiCYEXAMPLEKEY", "K7MDENG"),
        ("run?user=ymarrow&mode=fast&token=", "ymarrow"),
        ('{"a": "y@marrowick.test", "a": 1}', "marrowick"),
    ],
)
def test_a_private_part_of_kept_text_is_masked(column, written, text, private):
    after = column("x", [text, "plain_code"])
    assert private not in written()
    assert after[1] == "plain_code"


@pytest.mark.parametrize("number", ["be68 5390 0754 7034", "BE68 5390 0754 7034", "QQ 12 34 56 C"])
def test_a_spaced_number_in_a_term_is_masked_up_to_its_end(column, number):
    [after, *_] = column("reason", [f"{number} for rent"] * 3)
    assert re.fullmatch(r"([xX]{2}[ 0-9]+|Text 1) for rent", after)


def test_only_the_private_part_changes(column):
    before = ["/home/ymarrow/a.log", "/srv/ymarrow/b.log", "http://100.71.23.10:81/x?n=2"]
    assert column("x", before) == [
        "/home/person1/a.log",
        "/srv/person1/b.log",
        "http://240.0.0.1:81/x?n=2",
    ]


def test_a_surname_is_masked_wherever_it_turns_up(masked, written):
    row = {"owner": PEOPLE[0], "status": "waiting_for_marrowick", "file": "cv/MARROWICK.pdf"}
    masked([row] * 4)
    assert "marrowick" not in written().lower()


def test_a_private_number_is_masked_in_a_field_that_says_nothing(masked):
    rows = [
        {"phone": 77009001 + n, "to": 77009001, "ref": "r-77009001", "amount": 77009001}
        for n in range(2)
    ]
    first = masked(rows)[0]
    assert first["to"] == first["phone"] != 77009001
    assert first["ref"] == f"r-{first['phone']}"
    assert first["amount"] == 77009001


def test_free_text_that_is_also_a_term_stays_equal_to_it(masked):
    rows = [{"status": "Shipped Abroad", "note": note} for note in ("Shipped Abroad", "ring twice")]
    assert [list(row.values()) for row in masked(rows * 2)[:2]] == [
        ["Shipped Abroad", "Shipped Abroad"],
        ["Shipped Abroad", "Text 1"],
    ]


def test_a_parent_gives_meaning_to_a_vague_name(masked):
    row = {"author": {"name": "ymw", "role": "x"}, "job": {"name": "ymx"}, "address": {"l1": "ab"}}
    assert masked([row]) == [
        {
            "author": {"name": "person1", "role": "x"},
            "job": {"name": "ymx"},
            "address": {"l1": "address1"},
        }
    ]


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
    rows = [{"env": {"DB_PASSWORD": "tulip", "LANG": "en", "PIN": 4417}}] * 30
    assert masked(rows, "--map", "env")[0]["env"] == {
        "DB_PASSWORD": "secret1",
        "LANG": "en",
        "PIN": 9001,
    }
    assert "tulip" not in written()
    assert "4417" not in written()


@pytest.mark.parametrize(
    ("name", "key"), [("x", PEOPLE[0]), ("x", "447700900123"), ("by_user", "ymarrow")]
)
def test_people_as_map_keys(masked, written, name, key):
    masked([{name: {key: 1}}] * 3, "--map", name)
    assert key not in written()


def test_a_private_key_that_became_a_field_is_masked_in_every_path(project, masked, written):
    rows = [{"y@marrowick.test": {"n": n}, "hits": {"100.71.23.10": n}} for n in range(30)]
    after = masked(rows, "--record", "hits")
    assert after[1] == {"person1@example.com": {"n": 1}, "hits": {"240.0.0.1": 1}}
    shown = written() + project.run("schema", "ledger.jsonl", "--record", "hits").out
    assert "marrowick" not in shown
    assert "100.71" not in shown
    assert '\\"person1@example.com\\".n' in written()


def test_a_name_beside_a_value_says_what_the_value_is(masked, written):
    headers = [{"name": "x-api-key", "value": "tulip"}, {"name": "accept", "value": "json"}]
    [first, *_] = masked([{"headers": headers}] * 30)
    assert [header["value"] for header in first["headers"]] == ["secret1", "json"]
    assert "tulip" not in written()


def test_a_name_in_a_term_is_masked_and_the_term_stays(column):
    assert column("status", ["Alice Marrowick Pending"] * 2) == ["Name 1 Pending"] * 2


def test_a_guess_never_renames_a_field_or_changes_a_term(masked):
    row = {"x": "Hydrogen", "hydrogen_kg": 1, "type": "hydrogen_tank", "host": "kg", "y": "Airdrop"}
    row |= {"kind": "Airdrop"}
    assert masked([row] * 3)[0] == row | {"x": "Name1", "host": "host1"}


def test_a_note_of_the_shape_names_no_private_key(project, masked, written):
    masked([{"y@marrowick.test": f"0{n}/0{n}/2026"} for n in range(1, 5)])
    [note] = json.loads(project.read("out.shape.json"))["notes"]
    assert "person1@example.com" in note
    assert "marrowick" not in written()


def test_what_turns_up_by_chance_is_not_followed(masked):
    row = {"password": "v12", "secret": "12.50 EUR", "url": "/api/v12/a", "price": "12.50 EUR"}
    [after] = masked([row])
    assert [name for name in row if after[name] == row[name]] == ["url", "price"]
