import random

import pytest
from conftest import SAMPLES

SHAPE = "tests/fixtures/posts.shape.json"


def found(shape, kind, **wanted):
    return [i for i in shape["invariants"] if i["kind"] == kind and wanted.items() <= i.items()]


def pairs(shape, kind, **wanted):
    return {(each["if"], each["then"]) for each in found(shape, kind, **wanted)}


def test_the_story(project):
    shape = project.run("shape", SAMPLES / "posts.jsonl", "--json").json
    story = {"if": "link_card", "then": "comment_kind", "support": 6, "of": 6, "weak": False}
    assert {"kind": "implies", **story} in shape["invariants"]
    assert [field["path"] for field in shape["fields"] if field["tag"]] == ["event", "code"]
    assert found(shape, "brings", if_values=[429], then="retry_after", weak=False)
    assert found(shape, "only-with", **{"if": "reason"}, then_values=["skip"], weak=False)
    assert found(shape, "together", fields=["post_url", "chars", "metrics"], support=166)
    assert found(shape, "unique", field="id", weak=False)
    assert found(shape, "ascending", field="ts", weak=False)
    assert not found(shape, "implies", then="id")


@pytest.mark.parametrize(
    ("both", "only_b", "neither", "weak"),
    [(2, 3, 500, True), (3, 3, 500, False), (5, 45, 50, True), (7, 43, 50, False)],
)
def test_weak_means_few_rows_or_likely_by_chance(learned, both, only_b, neither, weak):
    shape = learned([{"a": 1, "b": 1}] * both + [{"b": 1}] * only_b + [{}] * neither)
    assert [each["weak"] for each in found(shape, "implies")] == [weak]


def test_chains_are_not_spelled_out(learned):
    rows = [{"a": 1, "b": 1, "c": 1}, {"b": 1, "c": 1}, {"c": 1}, {"d": 1}, {"d": 1}] * 20
    shape = learned(rows)
    assert pairs(shape, "implies") == {("a", "b"), ("b", "c")}
    assert pairs(shape, "never-together") == {("d", "c")}


def test_null_has_its_own_invariants(learned):
    rows = [{"fee": None, "tip": None, "to": 1}, {"fee": 1, "tip": 2, "to": None}] * 20
    shape = learned(rows)
    assert found(shape, "together", fields=["fee", "tip"], not_null=["fee", "tip"])
    assert found(shape, "never-together", if_not_null=True, then_not_null=True, weak=False)


def test_array_items_have_their_own_tags(learned):
    blocks = [{"type": "text", "text": "x"}, {"type": "tool", "input": {}, "id": 1}]
    shape = learned([{"content": blocks}] * 20)
    assert shape["fields"]["content[].type"]["tag"]
    assert found(shape, "brings", if_values=["tool"], then="content[].input", support=20)


def test_a_tag_excludes_a_field_that_also_comes_without_the_tag(learned):
    shape = learned([{"t": "x", "f": 1}, {"t": "y", "g": 1}, {"f": 1}] * 20)
    assert found(shape, "excludes", if_values=["y"], then="f", support=20, weak=False)


def test_near_invariants_name_their_lines(learned):
    rows = [
        {"t": "x", "a": 1, "b": 1, "n": 1} if n % 2 else {"t": "y", "c": 1, "n": 1}
        for n in range(686)
    ]
    del rows[11]["b"], rows[20]["n"]
    rows[30]["a"] = 1
    shape = learned(rows)

    def lines(kind, **wanted):
        [invariant] = [each for each in found(shape, kind, **wanted) if "lines" in each]
        return invariant["support"], invariant["of"], [each["line"] for each in invariant["lines"]]

    assert lines("brings", then="b") == (342, 343, [12])
    assert lines("implies") == (342, 344, [12, 31])
    assert lines("never-together") == (342, 343, [31])
    assert lines("always") == (685, 686, [21])


def test_order_and_its_slips(learned):
    rows = [{"ts": 1_767_225_600 + n, "seq": -n} for n in range(60)]
    rows[30]["ts"] -= 5
    shape = learned(rows)
    assert found(shape, "descending", field="seq", weak=False)
    assert found(shape, "ascending", support=59, lines=[{"file": "ledger.jsonl", "line": 31}])


def test_amounts_that_happen_to_differ_are_no_key(learned):
    rows = [{"amount": n * 7, "title": f"about {n}", "user_id": n % 9} for n in range(30)]
    shape = learned(rows)
    assert [(each["field"], each["weak"]) for each in found(shape, "unique")] == [("title", True)]
    assert found(shape, "repeats", field="user_id", support=21, of=30)


def test_unrelated_fields_give_no_tag(learned):
    chance = random.Random(5)
    rows = [
        {f"s{k}": chance.choice("abcde") for k in range(10)}
        | {f"o{k}": 1 for k in range(10) if chance.random() < 0.3}
        for _ in range(400)
    ]
    shape = learned(rows)
    assert not any(field["tag"] for field in shape["fields"].values())
    assert {each["kind"] for each in shape["invariants"] if not each["weak"]} == {"always"}


def test_more_variants_than_are_counted(learned):
    rows = [{f"f{k}": 1 for k in range(13) if n >> k & 1} for n in range(6_000)]
    rows += [{"rare": 1, "mate": 1}] * 3
    shape = learned(rows)
    assert "more than 5,000 variants" in shape["notes"][0]
    assert shape["fields"]["f0"]["present"] == 3_000
    assert found(shape, "together", fields=["rare", "mate"], weak=False)
    assert {variant["rows"] for variant in shape["variants"]} == {None}


def test_uniqueness_past_the_memory_limit_says_that_it_is_estimated(learned):
    rows = [{}] * 5_000 + [
        {"id": f"e{n}", "key": "long" * 30 + str(n % 7_000)} for n in range(12_000)
    ]
    shape = learned(rows, "--keep", "key")
    assert found(shape, "unique", field="id", estimated=True)
    assert found(shape, "repeats", field="key", estimated=True)
    assert "That id never repeats is estimated" in shape["notes"][0]


def test_a_flood_of_weak_invariants_is_capped_aloud(learned):
    shape = learned([{f"a{n}": 1, f"b{n}": 1} for n in range(320)])
    assert len(found(shape, "together")) == 300
    assert shape["notes"] == ["Only the 300 best supported weak invariants are kept."]


@pytest.mark.parametrize(
    ("line", "gone"),
    [
        ("link_card without comment_kind", "link_card implies comment_kind"),
        ("event=skip without reason", "event=skip brings reason"),
        ("without reason", "event=skip brings reason"),
        ("reason with event=post", "reason comes only with event=skip"),
        ("post_url without chars", "post_url, chars, metrics come together"),
        ("without channel", "every row has channel"),
        ("id repeats", "id is unique"),
        ("ts out of order", "ts is in ascending order"),
    ],
)
def test_allow_overrules_an_invariant(project, line, gone):
    project.sample_posts()
    assert gone in project.run("shape", SHAPE, "--all").out
    project.write("pyproject.toml", f'[tool.fixturesmith]\nallow = ["{line}"]\n')
    shown = project.run("shape", SHAPE, "--all").out
    assert gone not in shown
    assert "The allow setting overrules 1 invariant." in shown


def test_a_misspelt_allow_line_is_pointed_out(project):
    lines = '["link_cart without comment_kind", "invoice without payer"]'
    project.write("pyproject.toml", f"[tool.fixturesmith]\nallow = {lines}\n")
    [warning] = project.run("shape", SAMPLES / "posts.jsonl").err.splitlines()
    assert warning.endswith("looks misspelt. Did you mean link_card?")


@pytest.mark.parametrize(
    ("line", "hint"),
    [("evnt=paused", "event"), ("id repeat", "repeats"), ("event=skip witout reason", "without")],
)
def test_other_misspellings_of_allow(project, line, hint):
    project.write(
        "pyproject.toml", f'[tool.fixturesmith]\nallow = ["{line}", "mood", "event=a b"]\n'
    )
    project.sample_posts()
    [warning] = project.run("shape", SHAPE).err.splitlines()
    assert warning.endswith(f"Did you mean {hint}?")


def test_a_field_that_only_follows_the_tag_is_none_but_its_alias_is(learned):
    push = [{"type": "push", "n": 1, "ref": ref, "size": 1} for ref in ("main", "dev")]
    others = [{"type": "tag", "n": 2, "ref": "v1", "note": 1}, {"type": "star", "n": 3, "who": 1}]
    fields = learned((push + others) * 20)["fields"]
    assert [path for path, field in fields.items() if field["tag"]] == ["type", "n"]
