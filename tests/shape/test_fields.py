import json
import random

import pytest


def test_counts_at_any_depth(learned):
    rows = [
        {"a": None, "items": [{"sku": 1}, {"sku": None}, {}], "raw": '{"n": 1}'},
        {"a": {"b": ""}, "items": [], "x.y": 2.5},
        {"a": "text", "items": [{"sku": 7}], "raw": "{broken"},
    ]
    fields = learned(rows)["fields"]
    counts = {
        path: (field["present"], field["null"], field["empty"]) for path, field in fields.items()
    }
    assert counts == {
        "a": (3, 1, 0),
        "a.b": (1, 0, 1),
        "items": (3, 0, 1),
        "items[]": (2, 0, 1),
        "items[].sku": (2, 1, 0),
        "raw": (2, 0, 0),
        "raw()": (1, 0, 0),
        "raw().n": (1, 0, 0),
        '"x.y"': (1, 0, 0),
    }
    assert fields["a"]["types"] == {"null": 1, "object": 1, "string": 1}
    assert fields["items[].sku"]["types"] == {"integer": 2, "null": 1}
    assert (fields["items[].sku"]["minimum"], fields["items[].sku"]["maximum"]) == (1, 7)


@pytest.mark.parametrize(
    ("name", "values", "expected"),
    [
        (
            "v",
            ["2026-01-02T09:00:00+09:00", "2026-01-02T01:00:00+00:00"],
            ("timestamp", "iso", 0, 1),
        ),
        ("v", ["2026-01-03 10:00", "2026-01-02 10:00"], ("timestamp", "iso", 1, 0)),
        ("v", ["2026-01-02", "2026-01-03"], ("date", "iso", 0, 1)),
        ("v", ["31.01.2026", "01.02.2026"], ("date", "%d.%m.%Y", 0, 1)),
        ("v", ["14 Sep 2025, 17:41", "15 Sep 2025, 07:48"], ("timestamp", "%d %b %Y, %H:%M", 0, 1)),
        ("v", ["1/31/26 1:05 PM", "1/31/26 11:05 AM"], ("timestamp", "%m/%d/%y %I:%M %p", 1, 0)),
        (
            "v",
            ["02/Jan/2026:10:00:00 -0500", "02/Jan/2026:11:00:00 +0000"],
            ("timestamp", "%d/%b/%Y:%H:%M:%S %z", 1, 0),
        ),
        (
            "v",
            ["2025-03-01 00:09:10.123 +0000 UTC", "2025-03-01 00:09:10.123 +0100 CET"],
            ("timestamp", "iso", 1, 0),
        ),
        (
            "v",
            ["Sat Mar 01 00:09:10 +0000 2025", "Tue Apr 01 00:09:10 +0000 2025"],
            ("timestamp", "%a %b %d %H:%M:%S %z %Y", 0, 1),
        ),
        ("v", ["March 1, 2025", "September 1, 2024"], ("date", "%B %d, %Y", 1, 0)),
        ("v", ["20250301T000910Z", "20250301T010910Z"], ("timestamp", "%Y%m%dT%H%M%SZ", 0, 1)),
        (
            "v",
            ["13/03/2025, 00:09:10", "14/03/2025, 00:09:10"],
            ("timestamp", "%d/%m/%Y, %H:%M:%S", 0, 1),
        ),
        ("created_at", [1767225600, 1767225601.5], ("timestamp", "epoch-s", 0, 1)),
        ("eventTime", ["1767225600000", "1767225600001"], ("timestamp", "epoch-ms", 0, 1)),
        ("date", ["20260102", "20260131"], ("date", "%Y%m%d", 0, 1)),
        ("time", [5, 7], (None, None, 0, 1)),
        ("bytes", [1767225600, 1767225601], (None, None, 0, 1)),
        ("v", ["9.50", "10.25"], ("number", ".", 0, 1)),
        ("v", ["$1,259.59", "-$694.48"], ("number", ".", 1, 0)),
        ("v", ["-98,76", "1.234,56"], ("number", ",", 0, 1)),
        ("v", ["10000000000000000001", "10000000000000000000"], ("number", ".", 1, 0)),
    ],
)
def test_times_and_numbers_are_ranged_by_what_they_mean(learned, name, values, expected):
    field = learned([{name: value} for value in values], "--keep", name)["fields"][name]
    kind, layout, low, high = expected
    assert (field["format"], field["layout"]) == (kind, layout)
    assert (field["minimum"], field["maximum"]) == (values[low], values[high])


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("5925d76b-eb36-46e3-b017-a61a6d03c3e7", "uuid"),
        ("0xdeadbeef", "hex"),
        ("https://example.org/a?b=1", "url"),
        ("someone@example.org", "email"),
        ("ord_0017", "id"),
        ('{"a": 1}', "json"),
        ("173.194.201.189", None),
        ("2026-13-45T00:00:00Z", "id"),
        ("two\nlines", None),
    ],
)
def test_text_formats(learned, value, expected):
    assert learned([{"v": value}] * 2)["fields"]["v"]["format"] == expected


def test_a_format_outlives_a_few_odd_values_and_counts_them(learned):
    rows = [{"day": f"2026-01-{n:02}"} for n in range(1, 29)] + [{"day": "N/A"}, {"day": ""}]
    field = learned(rows)["fields"]["day"]
    assert (field["format"], field["misfits"], field["empty"]) == ("date", 1, 1)
    assert learned(rows + [{"day": "N/A"}] * 30)["fields"]["day"]["format"] is None


@pytest.mark.parametrize(("write", "not_set"), [(int, 0), (float, -1), (str, 0)])
def test_an_epoch_time_that_is_not_set_does_not_lose_the_clock(learned, write, not_set):
    rows = [{"ts": write(1_767_225_600 + 43_200 * n)} for n in range(20)]
    rows[7]["ts"] = write(not_set)
    shape = learned(rows)
    field = shape["fields"]["ts"]
    assert (shape["clock"], field["misfits"], field["minimum"]) == ("ts", 1, rows[0]["ts"])
    assert (field["first_day"], field["days"], shape["notes"]) == ("2026-01-01", 10, [])


def test_a_time_that_is_not_set_late_in_a_ledger_is_noted(learned):
    rows = [{"ts": 1_767_225_600 + n} for n in range(5_100)]
    rows[5_050]["ts"] = 0
    shape = learned(rows)
    assert shape["clock"] == "ts"
    assert "estimated from the first and the rare rows" in shape["notes"][0]


@pytest.mark.parametrize("times", [range(0, 2 * 10**9, 10**8), [0] * 5 + [10**9] * 15])
def test_durations_from_zero_are_no_clock(learned, times):
    assert learned([{"cpu_time": each} for each in times])["clock"] is None


def test_day_or_month_first_is_settled_by_order_and_said(learned):
    shape = learned([{"day": day} for day in ("01/02/2026", "01/03/2026", "02/01/2026")])
    assert shape["fields"]["day"]["layout"] == "%m/%d/%Y"
    assert shape["notes"] == ["day fits both %m/%d/%Y and %d/%m/%Y; it is read as the first."]


def test_a_late_row_can_settle_the_clock(learned):
    rows = [{"day": "01/02/2026"}] * 5_001 + [{"day": "01/13/2026"}]
    field = learned(rows)["fields"]["day"]
    assert (field["first_day"], field["last_day"], field["days"]) == ("2026-01-02", "2026-01-13", 2)


def test_only_often_repeated_values_are_a_closed_set(learned):
    rows = [
        {"state": ["on", "off"][n % 2], "name": f"w{n // 2}", "flag": n == 0} for n in range(40)
    ]
    fields = learned(rows, "--keep", "name")["fields"]
    assert fields["state"]["values"] == [
        {"value": "off", "count": 20},
        {"value": "on", "count": 20},
    ]
    assert fields["flag"]["values"] == [{"value": False, "count": 39}, {"value": True, "count": 1}]
    assert fields["name"]["values"] == []


def test_true_is_not_one(learned):
    values = learned([{"v": True}, {"v": 1}] * 20)["fields"]["v"]["values"]
    assert sorted(json.dumps(each["value"]) for each in values) == ["1", "true"]


def test_nan_is_a_number_outside_the_range(learned):
    field = learned([{"v": float("nan")}, {"v": 2.0}, {"v": float("inf")}])["fields"]["v"]
    assert (field["types"], field["minimum"], field["maximum"]) == ({"number": 3}, 2.0, 2.0)


def test_an_empty_cell_is_not_there(learned):
    fields = learned("a,b,c\n1, ,\n2,x,\n,,y\n,,\n".replace(",y", ","), name="t.csv")["fields"]
    assert {path: field["present"] for path, field in fields.items()} == {"a": 2, "b": 1, "c": 0}


@pytest.mark.parametrize(
    ("key", "is_map"),
    [
        (lambda n: f"2026-01-{n % 28 + 1:02}", True),
        (lambda n: f"user{n % 3}@mail.test", True),
        (lambda n: f"exp_{n % 40}", True),
        (lambda n: "".join(chr(97 + int(digit)) for digit in str(n)), True),
        (lambda n: ("width", "height", "depth")[n % 3], False),
    ],
)
def test_maps_are_told_from_records(learned, key, is_map):
    fields = learned([{"m": {key(n): 1}} for n in range(120)])["fields"]
    assert fields["m"]["map"] is is_map
    assert ("m.*" in fields) is is_map


COUNTRIES = "US DE FR GB JP KR CN IN BR MX CA AU ES IT NL SE NO FI PL CH"


@pytest.mark.parametrize(
    ("keys", "in_each_row", "is_map"),
    [
        (COUNTRIES, 1, True),
        (COUNTRIES, 10, True),
        (COUNTRIES.lower(), 3, True),
        ("USD EUR GBP JPY KRW CNY INR BRL MXN CAD AUD CHF", 3, True),
        (COUNTRIES, 20, False),
        ("AC AF AN DP MQ FS QD SOR END MLEAC MLEAF BaseQRankSum", 3, False),
    ],
)
def test_codes_that_come_and_go_are_a_map(learned, keys, in_each_row, is_map):
    draw = random.Random(0)
    rows = [{"m": dict.fromkeys(draw.sample(keys.split(), in_each_row), 1)} for _ in range(100)]
    assert learned(rows)["fields"]["m"]["map"] is is_map


def test_a_map_in_a_string_is_not_taken_for_its_own_tag(learned):
    maps = [{f"k{n % 150}": 1} if n % 2 else {} for n in range(400)]
    assert "m().*" in learned([{"m": json.dumps(each)} for each in maps])["fields"]


def test_a_flag_that_names_no_object_is_refused(project):
    ledger = project.write("a.jsonl", [{"labels": {"a": 1}, "n": 1}])
    assert "Did you mean labels?" in project.run("shape", ledger, "--map", "label", exits=2).err
    assert "no such object" in project.run("sample", ledger, "--record", "n", exits=2).err


def test_steady_numeric_keys_name_fields(learned):
    assert "ms.95" in learned([{"ms": {"50": 1, "95": 2}}] * 5)["fields"]


@pytest.mark.parametrize("place", ["beside", "inside", "nested"])
def test_keys_that_a_tag_decides_are_not_a_map(learned, place):
    rows = []
    for n in range(500):
        body, tag = {f"f{n % 100}_{k}": 1 for k in range(3)}, {"type": f"t{n % 100}"}
        rows.append(
            {
                "beside": tag | {"body": body},
                "inside": {"body": tag | body},
                "nested": {"meta": tag, "body": body},
            }[place]
        )
    fields = learned(rows)["fields"]
    assert "body.f99_2" in fields
    assert [path.rpartition(".")[2] for path, field in fields.items() if field["tag"]] == ["type"]


def test_the_user_overrules_either_way(project, learned):
    rows = [{"plain": {"a": 1}, "dated": {"2026-01-01": 1}}]
    project.write("pyproject.toml", '[tool.fixturesmith.ledgers.ledger]\nmap = ["plain"]\n')
    assert list(learned(rows, "--record", "dated")["fields"]) == [
        "plain",
        "plain.*",
        "dated",
        "dated.2026-01-01",
    ]


@pytest.mark.parametrize("keys", [300, 2_600])
def test_a_map_that_starts_after_the_first_rows(learned, keys):
    rows = [{}] * 5_000 + [{"late": {f"k{n}": 1}} for n in range(keys)]
    fields = learned(rows)["fields"]
    assert list(fields) == ["late", "late.*"]
    assert fields["late.*"]["present"] == keys


def test_too_many_fields_names_the_flag(project):
    ledger = project.write("wide.jsonl", [{f"f{n}": 1 for n in range(11)}])
    assert "--max-fields" in project.run("shape", ledger, "--max-fields", 10, exits=2).err
    project.run("shape", ledger, "--max-fields", 11)


def test_nesting_inside_strings_counts_toward_the_limit(project):
    ledger = project.write("deep.jsonl", [{"text": "[" * 200 + "]" * 200}])
    assert "--max-depth" in project.run("shape", ledger, exits=2).err


def test_a_few_floats_are_a_closed_set_in_which_one_point_zero_is_one(learned):
    rows = [{"vat": [0.19, 0.07, 1, 1.0][n % 4]} for n in range(200)]
    values = learned(rows)["fields"]["vat"]["values"]
    assert {each["value"]: each["count"] for each in values} == {1: 100, 0.07: 50, 0.19: 50}


@pytest.mark.parametrize(
    ("odd", "misfits", "slips"),
    [
        ("2026-01-01T00:24:60.000+00:00", 1, []),
        ("2026-01-01T00:24:59.500+01:00", 0, [1501]),
        ("2026-01-01T00:24:58.500+00:00", 0, [1501]),
    ],
)
def test_one_odd_time_in_a_long_sorted_run(learned, odd, misfits, slips):
    rows = [{"ts": f"2026-01-01T00:{n // 60:02}:{n % 60:02}.000+00:00"} for n in range(3_000)]
    rows[1_500]["ts"] = odd
    shape = learned(rows)
    [order] = [each for each in shape["invariants"] if each["kind"] == "ascending"]
    assert shape["fields"]["ts"]["misfits"] == misfits
    assert shape["fields"]["ts"]["maximum"] == rows[-1]["ts"]
    assert [each["line"] for each in order.get("lines", [])] == slips
