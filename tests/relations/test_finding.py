"""Which relations are reported, and which are left out."""

import random

import pytest
from planted_relations import planted

from fixturesmith._infer import survey


def kinds(relations):
    return [(each["kind"], *each["fields"]) for each in relations]


@pytest.mark.parametrize("size", [10, 80, 600])
def test_independent_columns_have_none(sampled, relations_in, size):
    draw = random.Random(size)

    def row():
        numbers = {f"count_{n}": draw.randrange(10 ** (1 + n % 3)) for n in range(12)}
        keys = {f"key_{n}_id": f"k{n}-{draw.randrange(size // 2)}" for n in range(4)}
        return numbers | keys | {"kind": draw.choice(["a", "b", "c"]), "on": draw.random() < 0.1}

    assert relations_in(sampled([row() for _ in range(size)])) == []


def test_ranges_that_never_meet_and_a_unique_key_say_nothing(sampled, relations_in):
    rows = [{"id": f"r-{n}", "low_size": n % 9, "high_size": 100 + n * 7 % 31} for n in range(90)]
    assert relations_in(sampled(rows)) == []


def test_what_follows_from_other_relations_is_left_out(sampled, relations_in):
    draw = random.Random(1)
    rows = []
    for _ in range(200):
        a, b, c = (draw.randint(1, 900) for _ in range(3))
        shop = draw.randrange(40)
        place = {"shop_id": f"s-{shop}", "town_id": f"t-{shop // 3}", "land_id": f"l-{shop // 9}"}
        rows.append({"a": a, "b": b, "c": c, "part": a + b, "whole": a + b + c} | place)
    assert sorted(kinds(relations_in(sampled(rows)))) == [
        ("determines", "shop_id", "town_id"),
        ("determines", "town_id", "land_id"),
        ("sum", "part", "a", "b"),
        ("sum", "whole", "c", "part"),
    ]


def test_a_relation_may_hold_for_one_value_of_a_tag(project, sampled, relations_in):
    draw = random.Random(2)
    rows = []
    for _ in range(150):
        plan, net, fee = draw.choice(["flat", "metered"]), draw.randint(1, 999), draw.randint(1, 99)
        gross = net + fee if plan == "metered" else draw.randint(1, 999)
        rows.append({"plan": plan, "net": net, "fee": fee, "gross": gross})
    shape = sampled(rows)
    (found,) = relations_in(shape)
    metered = sum(row["plan"] == "metered" for row in rows)
    assert (found["if"], found["if_values"], found["of"]) == ("plan", ["metered"], metered)
    assert "gross is net + fee when plan=metered" in project.run("shape", shape).out


def test_one_row_that_breaks_it_is_enough(sampled, relations_in):
    rows = planted(["sum_with_a_blank"], size=1_700)
    rows[-1]["paid"] += 1
    assert "sum" not in {each["kind"] for each in relations_in(sampled(rows))}


def test_support_counts_the_rows_that_were_tested(project, sampled, relations_in, monkeypatch):
    monkeypatch.setattr(survey, "FIRST_ROWS", 60)
    rows = planted(["chain"], size=300)
    rows[200]["after"] = "f" * 16
    (chain,) = relations_in(sampled(rows))
    assert (chain["support"], chain["of"], chain["estimated"]) == (60, 60, True)
    # The ledger has not changed, so the row that was not tested is no drift.
    (note,) = project.run("drift", "log.jsonl", "--json").json["notes"]
    assert "was estimated from some of the rows" in note


def test_an_estimated_relation_that_other_rows_break_is_drift(project, sampled, monkeypatch):
    monkeypatch.setattr(survey, "FIRST_ROWS", 60)
    rows = planted(["sum_with_a_blank"], size=300)
    sampled(rows)
    project.write("log.jsonl", [row | {"paid": row["fare"]} for row in rows])
    (change,) = project.run("drift", "log.jsonl", "--json", exits=1).json["changes"]
    assert change["invariant"]["kind"] == "sum"


def test_masking_keeps_references_and_drops_sums_of_stand_ins(sampled, relations_in):
    rows = planted(["mirrored_reference", "sum_with_a_blank"])
    assert {each["kind"] for each in relations_in(sampled(rows))} >= {"refers-to", "sum"}
    found = kinds(relations_in(sampled(rows, "--mask", "fare", "--mask", "booked", "--force")))
    assert found == [("refers-to", "reverses", "entry_id")]


def test_a_reference_goes_if_only_one_end_is_masked(sampled, relations_in):
    found = relations_in(sampled(planted(["chain"]), "--keep", "after", "--mask", "digest"))
    assert found == []


def test_the_page_has_an_arrow_for_each_field_that_another_follows_from(project, sampled):
    project.run("shape", sampled(planted(["sum_with_a_blank"])), "--html", "page.html")
    page = project.read("page.html")
    assert '{"from":"fare","to":"paid"' in page
    assert '{"from":"tip","to":"paid"' in page


@pytest.mark.parametrize("damage", ['"fields": ["paid"]', '"fields": ["paid", "fare"]'])
def test_a_relation_that_was_edited_wrongly_is_a_clear_error(project, sampled, damage):
    shape = sampled(planted(["sum_with_a_blank"]))
    project.write(shape, project.read(shape).replace('"fields": ["paid", "fare", "tip"]', damage))
    assert "wrong number of fields" in project.run("shape", shape, exits=2).err
