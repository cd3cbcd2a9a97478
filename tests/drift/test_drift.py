"""`fixturesmith drift`, on a seeded source that can be made to change."""

import json
import random
import shlex
import shutil
from datetime import UTC, datetime, timedelta

import pytest
from conftest import Project

from fixturesmith._core.settings import Settings
from fixturesmith._drift import values
from fixturesmith._drift.scan import scan_part
from fixturesmith._ledger import parallel
from fixturesmith._ledger.ledger import open_ledger
from fixturesmith._shape.file import read_shape


def reviews(count, seed=0, start=0, rejecting=0.216):
    draw, rows = random.Random(f"{seed} {start}"), []
    for number in range(start, start + count):
        is_rejected = draw.random() < rejecting
        row = {
            "id": f"r{number:05}",
            "ts": (datetime(2026, 1, 1, tzinfo=UTC) + timedelta(hours=number)).isoformat(),
            "verdict": "rejected" if is_rejected else "accepted",
            "score": draw.randrange(1000),
            "lane": draw.choice(["fast", "slow"]),
        }
        rows.append(row | ({"objection": {"rule": draw.randrange(999)}} if is_rejected else {}))
    return rows


OLD = reviews(300)
NEXT = reviews(1, start=300, rejecting=0)[0]


@pytest.fixture(scope="module")
def sampled_once(tmp_path_factory):
    maker = Project(tmp_path_factory.mktemp("sampled"))
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(maker.root)
        maker.run("sample", maker.write("reviews.jsonl", OLD))
    return maker.root


@pytest.fixture
def sampled(project, sampled_once):
    shutil.copytree(sampled_once, project.root, dirs_exist_ok=True)
    return project


def drift(project, rows, *flags, exits=1):
    project.write("reviews.jsonl", rows)
    return project.run("drift", "reviews.jsonl", "--json", *flags, exits=exits).json


def changes(result):
    return [(each["code"], each["line"], each["fields"]) for each in result["changes"]]


def test_a_new_amount_is_no_drift(sampled):
    sampled.write("reviews.jsonl", [*OLD, NEXT | {"score": 10**9}])
    assert sampled.run("drift", "reviews.jsonl").out.endswith("fixture rows: no drift.\n")


@pytest.mark.parametrize("seed", range(3))
def test_an_unchanged_source_raises_no_alarm(sampled, seed):
    result = drift(sampled, OLD + reviews(200, seed, start=300), exits=0)
    assert result["checked"]["rows"] == 500
    assert result["checked"]["stretches"] >= 4


SLIPS = [
    ({"region": {"a": 1}}, "new-field", "region", "region is in 1 row"),
    ({"scores": 1}, "new-field", "scores", "(like score)"),
    ({"score": "5"}, "new-type", "score", "was always integer, and is now string"),
    ({"score": None}, "new-type", "score", "is now null"),
    ({"verdict": "deferred"}, "new-value", "verdict", "verdict=deferred in 1 row"),
    ({"verdict": "rejected"}, "broken-invariant", "objection", "verdict=rejected brings"),
    ({"id": "r00299"}, "broken-invariant", "id", "`id is unique` held in 300 rows"),
    ({"ts": "2025-01-01T00:00:00+00:00"}, "broken-invariant", "ts", "ascending order"),
    ({"ts": "13/01/2026"}, "broken-invariant", "ts", "`ts keeps its format`"),
]


def test_each_change_is_reported_with_its_first_line(sampled):
    later = reviews(len(SLIPS), start=300, rejecting=0)
    result = drift(sampled, OLD + [row | slip[0] for row, slip in zip(later, SLIPS, strict=True)])
    wanted = [(code, line, [field]) for line, (_, code, field, _) in enumerate(SLIPS, 301)]
    assert changes(result) == wanted
    for change, (*_, said) in zip(result["changes"], SLIPS, strict=True):
        assert said in change["message"]


def test_each_cause_in_one_row_is_its_own_change(sampled):
    result = drift(sampled, [*OLD, NEXT | {"verdict": "rejected", "id": "r00299"}])
    assert [fields for _, _, fields in changes(result)] == [["objection"], ["id"]]


def test_fields_that_arrive_together_are_one_change(sampled):
    result = drift(sampled, [*OLD, NEXT | {"region": "eu", "zone": 1}])
    assert changes(result) == [("new-field", 301, ["region", "zone"])]


def test_a_field_that_has_gone_is_one_change(sampled):
    later = [{k: v for k, v in row.items() if k != "lane"} for row in reviews(80, start=300)]
    assert changes(drift(sampled, OLD + later)) == [("broken-invariant", 301, ["lane"])]


def test_many_changes_are_counted_rather_than_printed(sampled):
    later = [row | {f"new_{n}": 1} for n, row in enumerate(reviews(20, start=300))]
    assert len(drift(sampled, OLD + later)["changes"]) == 20
    out = sampled.run("drift", "reviews.jsonl", exits=1).out
    assert out.count(": new-field: ") == 5
    assert "... and 15 more new-field (see --json)." in out


def test_what_stopped_long_before_the_shape_was_made_never_becomes_drift(project):
    rows = reviews(9, rejecting=1) + reviews(30, start=9, rejecting=0)
    rows[4] = reviews(1, start=4, rejecting=0)[0]
    project.run("sample", project.write("reviews.jsonl", rows))
    drift(project, rows + reviews(300, start=39, rejecting=0), exits=0)


def test_allow_is_honoured(sampled):
    sampled.write("pyproject.toml", '[tool.fixturesmith]\nallow = ["without objection"]')
    drift(sampled, [*OLD, NEXT | {"verdict": "rejected"}], exits=0)


def test_the_perfect_stretch(sampled):
    last = max(n for n, row in enumerate(OLD, 1) if "objection" in row)
    result = drift(sampled, OLD + reviews(67, start=300, rejecting=0))
    assert changes(result) == [("stopped-appearing", last, ["verdict", "objection"])]
    (change,) = result["changes"]
    first = min(n for n, row in enumerate(OLD) if "objection" in row)
    rate = sum("objection" in row for row in OLD) / (last - first)
    assert change["rows"] == 367 - last
    assert change["chance"] == pytest.approx((1 - rate) ** change["rows"])
    assert "ledger may be broken" in sampled.run("drift", "reviews.jsonl", exits=1).out


def test_a_short_stretch_is_chance(sampled):
    drift(sampled, OLD + reviews(22, start=300, rejecting=0), exits=0)


def test_a_rotated_ledger_is_judged_by_the_shape(sampled):
    drift(sampled, reviews(67, start=300), exits=0)
    assert changes(drift(sampled, reviews(67, start=300, rejecting=0)))[0][0] == "stopped-appearing"
    cut = reviews(10, start=300, rejecting=0.5) + reviews(67, start=310, rejecting=0)
    assert changes(drift(sampled, cut))[0][0] == "stopped-appearing"


def test_a_stretch_that_the_shape_already_has_goes_unsaid(project):
    rows = OLD + reviews(67, start=300, rejecting=0)
    project.run("sample", project.write("reviews.jsonl", rows))
    result = drift(project, rows + reviews(99, start=367, rejecting=0), exits=0)
    assert result["notes"] == []


def test_bursts_are_no_alarm(project):
    def burst(number):
        return reviews(60, start=60 * number, rejecting=number % 2)

    project.run("sample", project.write("reviews.jsonl", [r for n in range(6) for r in burst(n)]))
    drift(project, [row for n in range(7) for row in burst(n)], exits=0)


def test_a_ledger_with_its_newest_rows_first(project):
    project.run("sample", project.write("reviews.jsonl", OLD[::-1]))
    drift(project, (OLD + reviews(67, start=300))[::-1], exits=0)
    result = drift(project, (OLD + reviews(67, start=300, rejecting=0))[::-1])
    assert [code for code, _, _ in changes(result)] == ["stopped-appearing"]


def test_fixtures_that_became_thin(sampled):
    sampled.write("tests/test_it.py", f"ROW = {NEXT}\nOLD = {{'ts': 't', 'verdict': 'accepted'}}")
    result = drift(sampled, [row | {"region": "eu"} for row in OLD])
    found = {(each["file"], each["code"]) for each in result["findings"]}
    assert ("tests/test_it.py", "thin-row") in found
    assert ("tests/fixtures/reviews.jsonl", "uncovered-field") in found


@pytest.mark.parametrize("fixture", ["tests/fixtures/reviews.jsonl", "tests/my data/few.jsonl"])
def test_the_advice_ends_the_drift(project, fixture):
    project.run("sample", project.write("reviews.jsonl", OLD), "-o", fixture)
    project.write("reviews.jsonl", [row | {"region": "eu"} for row in OLD])
    out = project.run("drift", "reviews.jsonl", exits=1).out
    assert f"{fixture}:1: uncovered-field: no row here has the new region." in out
    assert "thin-row" not in out
    project.run(*shlex.split(out.split("`")[-2])[1:])
    project.run("drift", "reviews.jsonl")


def test_private_values_stay_out(sampled):
    secret = "dana.whitfield@corp-mail.com"
    sampled.write("reviews.jsonl", [*OLD, NEXT | {"verdict": secret, secret: 1, "score": secret}])
    for flags in ([], ["--json"]):
        result = sampled.run("drift", "reviews.jsonl", *flags, exits=1)
        assert "new-value" in result.out
        assert "whitfield" not in result.out + result.err


def test_a_masked_tag_is_not_compared(project):
    project.run("sample", project.write("reviews.jsonl", OLD), "--mask", "verdict")
    assert "verdict are masked" in drift(project, OLD, exits=0)["notes"][0]


def test_csv(project):
    lines = [f"{n},2026-01-{n:02},{n}.50,\n" for n in range(1, 29)]
    project.run("sample", project.write("bank.csv", "ref,day,amount,fee\n" + "".join(lines)))
    project.write("bank.csv", project.read("bank.csv") + "29,2026-01-29,,0.10\n")
    result = project.run("drift", "bank.csv", "--json", exits=1).json
    assert sorted(changes(result)) == [
        ("broken-invariant", 30, ["amount"]),
        ("new-field", 30, ["fee"]),
    ]
    assert "fee (always empty before) is in 1 row" in str(result["changes"])


def test_which_shape(sampled):
    sampled.spawn("drift", "-", stdin=json.dumps(NEXT).encode())
    sampled.copy("posts.jsonl")
    sampled.run("sample", "posts.jsonl")
    renamed = sampled.run("drift", sampled.write("today.jsonl", OLD), "--json")
    assert renamed.json["shape"] == "tests/fixtures/reviews.shape.json"
    stranger = sampled.write("other.jsonl", [{"id": 1, "x": 2, "y": 3}])
    assert (
        sampled.run("drift", stranger, "--json", exits=2).json["error"]["code"] == "ambiguous-shape"
    )
    sampled.run("drift", stranger, "--shape", "tests/fixtures/posts.shape.json", exits=1)


def test_several_files_and_broken_lines(sampled):
    sampled.write("later.jsonl", "{oops\n" + json.dumps(NEXT | {"region": "eu"}) + "\n")
    result = sampled.run("drift", "reviews.jsonl", "later.jsonl", "--skip-bad", exits=1)
    assert result.out.startswith("later.jsonl:2: new-field")
    assert "later.jsonl: set aside line 1" in result.err


@pytest.mark.parametrize("name", ["reviews.jsonl", "other.jsonl"])
def test_an_empty_ledger_cannot_be_judged(sampled, name):
    result = sampled.run("drift", sampled.write(name, ""), "--json", exits=2)
    assert result.json["error"]["code"] == "no-rows"


def test_keys_that_were_masked_are_no_drift(project):
    rows = [row | {"seen": {"dana.whitfield@corp-mail.com": 1, "all": 2}} for row in OLD]
    project.run("sample", project.write("reviews.jsonl", rows), "--record", "seen")
    assert "whitfield" not in project.read("tests/fixtures/reviews.shape.json")
    drift(project, rows, "--record", "seen", exits=0)


def test_an_invariant_that_may_have_held_by_luck_is_a_note(project):
    def is_flagged(number, row):
        return number % 11 == 0 and "objection" not in row

    rows = [row | {"flag": n} if is_flagged(n, row) else row for n, row in enumerate(OLD)]
    project.run("sample", project.write("reviews.jsonl", rows))
    both = reviews(1, start=300, rejecting=1)[0] | {"flag": 1}
    (note,) = drift(project, [*rows, both], exits=0)["notes"]
    assert note.startswith("reviews.jsonl:301: ")
    assert note.endswith("It may have held by chance, so this is not drift.")


def test_changes_inside_arrays_maps_and_strings(project):
    def order(number, **changes):
        items = [{"sku": f"s{number}", "size": "SML"[n]} for n in range(1 + number % 3)]
        inside = {"items": items, "stock": {f"k{number}": 1}, "stats": '{"sold": 1}'}
        return {"number": number, "note": None if number % 2 else "x"} | inside | changes

    old = list(map(order, range(40)))
    project.run("sample", project.write("reviews.jsonl", old), "--map", "stock")
    later = [
        order(40, items=[{"sku": "s", "size": "S"}, {"size": "S"}]),
        order(41, stock={"a": 1, "b": "many"}),
        order(42, stats='{"sold": 1, "lost": 2}'),
        order(43, items=5),
    ]
    assert changes(drift(project, old + later)) == [
        ("broken-invariant", 41, ["items[].sku"]),
        ("new-type", 42, ["stock.*"]),
        ("new-field", 43, ["stats().lost"]),
        ("new-type", 44, ["items"]),
    ]


def test_a_tag_or_an_object_that_turns_into_data_is_one_change(sampled):
    later = [
        row | {"verdict": f"v{n}", "objection": {"rule": 1, f"{n:08x}-{n}": 1}}
        for n, row in enumerate(reviews(300, start=300))
    ]
    found = {each["code"]: each for each in drift(sampled, OLD + later)["changes"]}
    assert found["new-value"]["message"].startswith("verdict=v0|v1|v2|v3|v4|v5 and more in 300 ")
    assert (found["new-field"]["fields"], found["new-field"]["rows"]) == (["objection.*"], 300)


def eventful():
    """Later rows with each kind of change, several times over."""
    slips = [slip for slip, *_ in SLIPS] + [{"verdict": f"v{n}"} for n in range(8)]
    later = reviews(90, start=300, rejecting=0)
    return OLD + [row | slips[n % len(slips)] for n, row in enumerate(later)] + OLD[:90:2]


def test_workers_give_the_same_report(sampled, monkeypatch):
    alone = drift(sampled, eventful(), "--jobs", 1)
    assert len(alone["changes"]) >= 6
    monkeypatch.setattr(parallel, "_MIN_PART", 20_000)
    assert drift(sampled, eventful(), "--jobs", 2) == alone


def test_any_split_of_a_ledger_gives_the_same_scan(sampled):
    def scanned(size):
        rows, whole = eventful(), None
        for start in range(0, len(rows), size):
            ledger = open_ledger([sampled.write("part.jsonl", rows[start:][:size])], Settings())
            part = scan_part(shape, frozenset(), ledger.batches())
            whole.absorb(part) if whole else (whole := part)
        return whole.rows, whole.traces, list(map(vars, whole.breaches_by_key.values()))

    shape = read_shape(sampled.root / "tests/fixtures/reviews.shape.json")
    assert scanned(19) == scanned(1_000)


def test_only_a_sample_of_many_keys_is_remembered(sampled, monkeypatch):
    monkeypatch.setattr(values, "_MAX_KEY_VALUES", 60)
    again = [row | {"id": old["id"]} for row, old in zip(reviews(300, start=300), OLD, strict=True)]
    result = drift(sampled, OLD + again)
    assert result["notes"] == ["Repeats of id are looked for in 10% of the values."]
    (change,) = result["changes"]
    assert change["fields"] == ["id"]
    assert 15 < change["rows"] < 60
