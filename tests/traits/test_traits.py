"""Which traits a ledger has, and that its fixture shows them."""

import json
from contextlib import chdir
from datetime import datetime, timedelta
from random import Random

import pytest
from hypothesis import given, settings
from random_ledgers import json_ledgers
from wrong_counts import cases, write_ledger

import fixturesmith
from fixturesmith._api.shape import model_of
from fixturesmith._traits.stored import restore
from fixturesmith._traits.table import Table
from fixturesmith._traits.trait import groups_of

SENTENCES = {
    "absent_is_zero": "score is missing",
    "active_days": "close values of timestamp lie on either side of midnight",
    "arrival_order": "two rows with one parcel are not in the order of at",
    "blocks_of_one_reply": "reply.id repeats with the same reply.usage.output",
    "corrections": "replaces names the entry of another row",
    "counter_reset": "watt_hours keeps rising within one meter, but starts again",
    "created_not_settled": "created and settled differ",
    "credits_dropped": "Amount is negative",
    "first_item_only": "lines.data has several items",
    "null_keys_collapse": "idempotency_key is null",
    "number_or_text_id": "one customer_id is written both as a number and as text",
    "orphans_dropped": "object=payment has a customer that no row with object=customer has",
    "pending_is_revenue": "status is sometimes pending",
    "quantity_ignored": "lines[].quantity is more than 1",
    "retried_tests": "test repeats with another outcome",
    "running_total_summed": "cost keeps rising within one run",
    "same_second": "two rows with one sku have the same updated",
    "total_not_paid": "total and total_paid differ",
    "trailing_space": "two values of Vendor differ only in outer spaces",
    "two_offsets": "finished is written with two UTC offsets",
    "webhook_redelivered": "two rows are alike in all but delivery_id, received",
    "zero_takes_the_default": "rate is 0",
}


def sentences(project, source):
    return [trait["sentence"] for trait in project.run("shape", source, "--json").json["traits"]]


@pytest.mark.parametrize("name", SENTENCES)
def test_a_wrong_count_is_wrong_on_the_fixture(project, name):
    case = cases()[name]
    ledger = write_ledger(case, 0, project.root)
    report = project.run("sample", ledger, "--json").json
    rows = list(fixturesmith.read(report["fixture"]))
    assert case.right(rows) != case.wrong(rows)
    assert len(rows) <= 20
    assert report["lacks"] == []
    assert any(each.endswith(SENTENCES[name]) for each in sentences(project, report["shape"]))


def test_independent_columns_have_no_trait(project):
    random = Random(1)
    rows = [
        {"id": f"e{n}", "ms": random.randint(1, 9000), "bytes": random.randint(1, 9000)}
        for n in range(300)
    ]
    assert sentences(project, project.write("plain.jsonl", rows)) == []


def test_two_differences_that_cancel_do_not_count_as_shown(project):
    rows = [{"id": f"m{n}", "tokens": 1000 + n} for n in range(40)]
    rows[2:2] = [{"id": "m1", "tokens": 1006}, {"id": "x", "tokens": 50}, {"id": "x", "tokens": 45}]
    rows[2]["a"] = rows[1]["b"] = rows[3]["c"] = rows[4]["d"] = 1
    rows += [{"id": "m39", "tokens": 7}]
    project.run("sample", project.write("usage.jsonl", rows), "--no-mask")
    chosen = project.rows("tests/fixtures/usage.jsonl")
    first, last = ({r["id"]: r["tokens"] for r in order} for order in (chosen[::-1], chosen))
    assert sum(first.values()) != sum(last.values())


def long_ledger():
    start, random = datetime(2026, 1, 1), Random(1)
    for number in range(7_000):
        yield {
            "at": f"{start + timedelta(seconds=10 * number):%Y-%m-%dT%H:%M:%S}+01:00",
            "cents": random.randint(1, 10**6),
            "change": random.choice([-1, 1]) * random.randint(1, 10**6),
            "price": f"{random.randint(1, 10**6)}.50",
            "email": f"user{number % 900}@shop.test",
        }


def test_rare_traits_long_after_the_first_rows(project):
    rows = list(long_ledger())
    rows[6_100]["cents"], rows[6_200]["change"], rows[6_300]["price"] = -5, 0, "0.00"
    rows[6_400]["email"], rows[6_450]["email"] = "User7@shop.test", "user8@shop.test "
    rows[6_500]["at"], rows[6_600]["at"] = rows[6_499]["at"], rows[6_000]["at"]
    rows[6_999]["at"] = rows[6_999]["at"].replace("+01:00", "-03:00")
    found = sentences(project, project.write("long.jsonl", rows))
    assert set(found) >= {
        "cents is negative",
        "change is 0",
        "price is 0",
        "two values of email differ only in letter case",
        "two values of email differ only in outer spaces",
        "two rows have the same at",
        "two rows are not in the order of at",
        "at is written with two UTC offsets",
    }


def test_every_kind_of_row_appears_though_most_are_rare(project):
    kinds = ["Buy"] * 20 + ["Sell"] * 10 + [f"Rare kind {letter}" for letter in "abcdefghijk"]
    text = "Action,Amount\n" + "".join(f"{kind},{n + 100}\n" for n, kind in enumerate(kinds))
    project.run("sample", project.write("broker.csv", text), "--no-mask")
    assert {row["Action"] for row in fixturesmith.read("tests/fixtures/broker.csv")} == set(kinds)


def test_a_named_row_comes_along_and_a_cut_chain_is_said(project):
    rows = [{"id": f"e{n}", "after": f"e{n - 1}", "cents": 100 + n * 37 % 91} for n in range(60)]
    rows[30] |= {"voids": "e12"}
    rows[50] |= {"voids": "e41", "note": "by hand"}
    report = project.run("sample", project.write("log.jsonl", rows), "--no-mask", "--json").json
    chosen = project.rows(report["fixture"])
    assert {row["voids"] for row in chosen if "voids" in row} <= {row["id"] for row in chosen}
    assert any("after" in note and "voids" not in note for note in report["notes"])


def test_the_shape_lists_traits_and_stores_no_private_value(project):
    names = ["ann.lee@corp.test"] * 40 + ["bo.chen@corp.test"] * 40 + ["Ann.Lee@corp.test"] * 3
    project.run("sample", project.write("logins.jsonl", [{"email": name} for name in names]))
    out = project.run("shape", "tests/fixtures/logins.shape.json").out
    assert "What can trip a count\n  3  two values of email differ only in letter case" in out
    assert "ann.lee" not in (out + project.read("tests/fixtures/logins.shape.json")).lower()


def test_an_edited_trait_that_leads_nowhere_is_damage(project):
    rows = [{"n": n % 9} for n in range(60)]
    project.run("sample", project.write("a.jsonl", rows))
    document = json.loads(project.read("tests/fixtures/a.shape.json"))
    for change in ({"examples": [999]}, {"fields": ["other"]}, {"kind": "orphan"}):
        edited = document | {"traits": [document["traits"][0] | change]}
        project.write("b.shape.json", json.dumps(edited))
        assert "damaged shape file" in project.run("shape", "b.shape.json", exits=2).err


@settings(max_examples=25)
@given(rows=json_ledgers())
def test_the_stored_rows_show_each_trait(tmp_path_factory, rows):
    with chdir(tmp_path_factory.mktemp("empty")):  # or masking reads all of this project each time
        shape = model_of(fixturesmith.infer(rows))
    for trait, stored in restore(shape).items():
        assert 1 <= len(stored.examples) <= 4
        assert groups_of(Table(shape, [shape.examples[n] for n in stored.examples]), trait)


def test_strict_names_the_traits_that_a_fixture_lacks_with_rows_to_add(project):
    project.copy("session.jsonl")
    project.run("sample", "session.jsonl")
    project.run("check", "--strict")
    real = project.rows("session.jsonl")
    project.write("rows.jsonl", real[:4])
    findings = project.run("check", "rows.jsonl", "--strict", "--json", exits=1).json["findings"]
    (message,) = [each["message"] for each in findings if each["code"] == "missing-trait"]
    assert (
        "message.id repeats with another message.usage.output_tokens (43 times): add {" in message
    )
    project.write("rows.jsonl", real)
    project.run("check", "rows.jsonl", "--strict")
