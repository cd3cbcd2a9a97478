"""Stand-ins keep formats, equality and distinctness, and reveal nothing."""

import ipaddress
import json
import operator
import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import fixturesmith


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("email", "ysolde@marrowick.test", "person1@example.com"),
        ("owner", " Ysolde Marrowick  ", " Person 1  "),
        ("phone", "+44 7700 900123", "+00 0000 000001"),
        ("iban", "GB82WEST12345698765432", "XX99XXXX90000000000001"),
        ("card", "5105 1051 0510 5100", "9990 0000 0000 0001"),
        ("ip", "2a02:8109:9c40::5f1", "2001:db8:ffff::1"),
        ("street", "12 Tanner Row", "1 Example Street"),
        ("dob", "30/12/1988", "02/01/1904"),
        ("user_id", "6ca3020b-3cd9-4048-82e3-1417a0abb98f", "ffffffff-0000-4000-8000-000000000001"),
        ("secret", "0xAB12CD34", "0xF0000001"),
        pytest.param("pin", "1" * 5000, "Secret1", id="too many digits for int"),
        ("secret", "https://hooks.vossberg.de/a", "https://example.com/masked/1"),
    ],
)
def test_a_stand_in_has_the_format_of_its_original(column, name, before, after):
    assert column(name, [before]) == [after]


def test_values_that_differ_in_case_alone_still_do(column):
    assert column("email", ["y@m.test", "t@v.test", "Y@m.test", "Y@M.TEST", "y@M.test"]) == [
        "person1@example.com",
        "person2@example.com",
        "Person1@example.com",
        "PERSON1@EXAMPLE.COM",
        "Person3@example.com",
    ]


@pytest.mark.parametrize("key", ["", "a long random key"])
@pytest.mark.parametrize("codes", [[f"{n:02}" for n in range(100)], list(range(1, 100))])
def test_a_full_set_of_short_codes_is_shuffled(column, monkeypatch, codes, key):
    monkeypatch.setenv("FIXTURESMITH_MASK_KEY", key)
    after = column("x", codes, "--mask", "x")
    assert sorted(after) == codes
    assert [len(str(code)) for code in after] == [len(str(code)) for code in codes]
    assert sum(map(operator.eq, after, codes)) < 10


def test_with_a_key_a_short_code_keeps_its_width_in_every_run(column, monkeypatch):
    monkeypatch.setenv("FIXTURESMITH_MASK_KEY", "one key")
    both = column("zip", ["02139", "10115"])
    assert re.fullmatch(r"0\d{4} [1-9]\d{4}", " ".join(both))
    assert column("zip", ["10115"]) == both[1:] != ["10115"]


@pytest.mark.parametrize("key", ["", "a long random key"])
def test_a_full_set_of_other_codes_stays_distinct(column, monkeypatch, key):
    codes = [f"{n},5" for n in range(1, 100)]
    monkeypatch.setenv("FIXTURESMITH_MASK_KEY", key)
    after = column("x", codes, "--mask", "x")
    assert len(set(after)) == len(codes)
    assert not set(after) & set(codes)


def test_more_addresses_than_the_documentation_ranges_hold(masked):
    [row] = masked([{"peers": [f"100.71.{n // 250}.{n % 250 + 1}" for n in range(2000)]}])
    assert len(set(row["peers"])) == 2000
    assert all(ipaddress.ip_address(peer).is_reserved for peer in row["peers"])


def test_a_stand_in_is_no_value_of_the_ledger(masked):
    rows = [{"owner": "ymarrow", "x": "person1", "pin": 1234, "total": 9001, "p": "/a/ymarrow"}]
    rows.append(rows[0] | {"p": "/a/person2"})
    first, second = masked(rows)
    assert (first["owner"], first["pin"]) == ("person2", 9002)
    assert first["p"] != second["p"]


@pytest.mark.parametrize("write", [int, str])
def test_a_stand_in_is_no_dense_id_from_the_rest_of_a_long_ledger(project, write):
    ids = [write(n) for n in range(94_000, 100_000)]
    project.write("ledger.jsonl", [{"user_id": each} for each in ids])
    shape = fixturesmith.infer("ledger.jsonl")
    assert shape.row()["user_id"] == write(900_001)


def test_without_a_key_a_stand_in_tells_only_the_order(column):
    assert column("email", ["a@m.test", "b@m.test"]) == column("email", ["b@m.test", "c@v.test"])


def test_with_a_key_a_value_has_one_stand_in_in_every_run(masked, monkeypatch):
    rows = [
        {
            "email": f"{n}@m.test",
            "ip": f"100.71.0.{n}",
            "phone": 447700900100 + n,
            "secret": f"0x{n}f",
        }
        for n in range(1, 6)
    ]
    monkeypatch.setenv("FIXTURESMITH_MASK_KEY", "one key")
    forwards = masked(rows)
    assert masked(rows[:1:-1]) == forwards[:1:-1]
    monkeypatch.setenv("FIXTURESMITH_MASK_KEY", "another key")
    assert all(a[key] != b[key] for a, b in zip(masked(rows), forwards, strict=True) for key in a)


NAMES = st.sampled_from(["owner", "email", "note", "phone", "x", "pin", "zip"])
SCALARS = st.one_of(
    st.none(),
    st.booleans(),
    st.sampled_from(["", " ", "Ysolde Marrowick", "y@m.test", "Y@m.test", "100.71.23.10", "007"]),
    st.text(max_size=12),
    st.from_regex(r"[+-]?[0-9]{1,12}([ .,][0-9]{1,3})?", fullmatch=True),
    st.integers(-(10**15), 10**15),
    st.floats(allow_nan=False, allow_infinity=False),
)
VALUES = st.one_of(
    SCALARS,
    st.lists(SCALARS, max_size=3),
    st.dictionaries(NAMES, SCALARS, max_size=2),
    st.dictionaries(NAMES, SCALARS, max_size=2).map(json.dumps),
)
LEDGERS = st.lists(st.dictionaries(NAMES, VALUES, min_size=1), min_size=1, max_size=8)


def leaves(value, path=""):
    if isinstance(value, str) and re.match(r'\{"(owner|email|note|phone|x|pin|zip)"', value):
        return leaves(json.loads(value), f"{path}()")
    if isinstance(value, dict) and value:
        return [leaf for key, item in value.items() for leaf in leaves(item, f"{path}.{key}")]
    if isinstance(value, list) and value:
        return [leaf for item in value for leaf in leaves(item, f"{path}[]")]
    return [(path, value)]


@settings(suppress_health_check=list(HealthCheck))
@given(rows=LEDGERS, flags=st.sampled_from([(), ("--mask-all",)]))
def test_masking_keeps_variants_types_emptiness_equality_and_distinct_counts(
    project, masked, rows, flags
):
    before, after = leaves(rows), leaves(masked(rows, *flags))
    assert [(p, type(v), not v) for p, v in before] == [(p, type(v), not v) for p, v in after]
    for path in dict(before):
        pairs = {
            (repr(a), repr(b)) for (p, a), (_, b) in zip(before, after, strict=True) if p == path
        }
        assert len(pairs) == len({a for a, _ in pairs}) == len({b for _, b in pairs})
    project.run("audit", "out.jsonl", "--against", "ledger.jsonl", *flags)
