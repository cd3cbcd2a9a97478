"""Stand-ins keep formats, equality and distinctness, and reveal nothing."""

import hashlib
import ipaddress
import itertools
import json
import operator
import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st


@pytest.mark.parametrize(
    ("name", "before", "form"),
    [
        ("x", "ysolde@marrowick.test", r"person\d+@example\.com"),
        ("x", " MARROWICK, Ysolde  ", r" X[A-Z]{7}, X[a-z]{4}  "),
        ("x", "IE00B4L5Y983", r"[A-Z]{2}\d\d[A-Z]\d[A-Z]\d[A-Z]\d{3}"),
        ("x", "inv_77120/a%2Fb", r"[a-z]{3}_\d{5}/[a-z]%2F[a-z]"),
        ("x", "https://hooks.vossberg.de/qv.pdf", r"https://host\d+\.example/[a-z]{2}\.pdf"),
        ("x", "3c:22:fb:9a:10:7e", r"([\da-f]{2}:){5}[\da-f]{2}"),
        ("x", "6ca3020b-3cd9-4048-82e3-1417a0abb98f", r"f[\da-f]{7}-0000-4000-8000-0{12}"),
        ("x", "0xAB12CD34", r"0xF[\dA-Fa-f]{7}"),
        ("secret", "0x1", r"0x[\da-f]"),
        ("x", "born 1971-05-02 at 12:30", r"x\w+ 19[0-3]\d-\d\d-\d\d \w+ 12:30"),
        ("x", "GB82WEST12345698765432", r"[A-Z]{2}\d\d[A-Z]{4}\d{14}"),
        ("dob", "30/12/1988", r"\d\d/\d\d/19[0-3]\d"),
        ("password", "Hunter2!", r"X[a-z]{7}"),
        pytest.param("pin", "1" * 5000, r"[fx]\w+", id="too many digits for int"),
        # No phone number starts with 000 or 100.
        ("x", "+44 7700 900123", r"\+00 0\d{3} \d{6}"),
        ("x", "call 06 12 34 56 78", r"x\w+ 00 0\d \d\d \d\d \d\d"),
        ("x", "(415) 555-2671", r"\(100\) \d{3}-\d{4}"),
        ("phone", "9876501234", r"100\d{7}"),
    ],
)
def test_a_stand_in_has_the_form_of_its_original(column, name, before, form):
    [after] = column(name, [before])
    assert re.fullmatch(form, after)
    assert after != before


@pytest.mark.parametrize("network", ["10.{}.0.0/16", "10.1.{}.128/25", "2a02:{}1::/48"])
def test_a_network_stays_a_network_of_its_size(column, network):
    before = [network.format(n) for n in range(1, 9)]
    after = column("x", before)
    sizes = {ipaddress.ip_network(each).num_addresses for each in before + after}
    assert (len(sizes), len({*before, *after})) == (1, 16)


@pytest.mark.parametrize("key", ["", "a long random key"])
@pytest.mark.parametrize("text", ["ysolde@marrowick.test", "zoë van rijn", "qv-12ab", "zq " * 40])
def test_spellings_that_differ_in_case_or_outer_spaces_still_do(column, monkeypatch, text, key):
    monkeypatch.setenv("FIXTURESMITH_MASK_KEY", key)
    text = text.strip()
    plain, *others = column("x", [text, text.upper(), text.capitalize(), f" {text}\t"])
    assert others == [plain.upper(), plain.capitalize(), f" {plain}\t"]
    assert plain != text


def test_references_and_chains_survive(masked):
    hashes = [hashlib.sha256(bytes(n)).hexdigest() for n in range(9)]
    rows = [
        {"id": f"tx-{7000 + n}", "url": f"/tx/tx-{7000 + n}", "prev": prev, "hash": own}
        for n, (prev, own) in enumerate(itertools.pairwise(hashes))
    ]
    after = masked(rows)
    assert [row["prev"] for row in after[1:]] == [row["hash"] for row in after[:-1]]
    assert len({row["hash"][:7] for row in after} - {each[:7] for each in hashes}) == len(rows)
    assert all(row["url"].endswith(f"/{row['id']}") for row in after)
    assert sorted(after, key=operator.itemgetter("id")) == after


def test_a_long_text_does_not_show_which_of_its_words_repeat(column):
    first, second = column("x", ["zorvath quenby " * 20 + end for end in ("ab", "ac")])
    assert set(first[:-2]) == set("x ")
    assert first != second


def test_two_ledgers_share_no_stand_in_and_the_run_says_how_to_join_them(project):
    for name in ("contacts", "orders"):
        project.write(f"{name}.jsonl", [{name: n, "email": f"{name}{n}@m.test"} for n in range(9)])
        said = project.run("sample", f"{name}.jsonl").out
        assert ("FIXTURESMITH_MASK_KEY" in said) == (name == "orders")
    a, b = (project.rows(f"tests/fixtures/{name}.jsonl") for name in ("contacts", "orders"))
    assert {row["email"] for row in a}.isdisjoint(row["email"] for row in b)


def test_a_huge_integer_gets_a_stand_in(column):
    assert column("x", [10**400 + 7], "--mask-all")[0] < 10**40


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
    assert key or not set(after) & set(codes)


def test_more_addresses_than_the_documentation_ranges_hold(masked):
    [row] = masked([{"peers": [f"100.71.{n // 250}.{n % 250 + 1}" for n in range(2000)]}])
    assert len(set(row["peers"])) == 2000
    assert all(ipaddress.ip_address(peer).is_reserved for peer in row["peers"])


def test_a_stand_in_is_no_value_of_the_ledger(column):
    ids = ["q-1000", "y@m.test", "Zorvath"]
    likeliest = column("x", ids)
    assert not set(column("x", likeliest + ids)) & {*likeliest, *ids}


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
