"""What must hold for any ledger."""

import json
import os
import pickle
from functools import reduce
from itertools import pairwise

import jsonschema
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from random_ledgers import json_ledgers

import fixturesmith
from fixturesmith._api.shape import model_of
from fixturesmith._core import paths
from fixturesmith._core.settings import Settings
from fixturesmith._infer import passes, survey
from fixturesmith._infer.describe import describe
from fixturesmith._judge.ledgers import ledger_violations
from fixturesmith._ledger.ledger import RowsLedger
from fixturesmith._ledger.memory import RowsBatch
from fixturesmith._sample.learn import learn
from fixturesmith._shape.file import encode_shape, read_shape
from fixturesmith._shape.schema import to_schema

reuses_the_project = settings(
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow]
)


def raw_shape(rows):
    return learn(RowsLedger(rows), Settings()).raw


def described(whole, summary):
    variants = sorted(
        (row, summary.variant_counts[bits]) for bits, row in summary.variant_rows.items()
    )
    again = survey.Survey(summary, whole.records, whole.early_repeats, whole.first_rows)
    return repr(describe(again, ["rows"])), variants, summary.records


@settings(max_examples=150)
@given(json_ledgers(), st.data())
def test_any_split_merges_into_the_summary_of_the_whole(rows, data):
    whole = survey.survey(RowsLedger(rows), Settings(), lambda share: None)
    cuts = sorted(data.draw(st.lists(st.integers(0, len(rows)), max_size=4)))
    parts = [
        passes.summarise(whole.summary.plan, [RowsBatch(a + 1, rows[a:b])] * (a < b))
        for a, b in pairwise([0, *cuts, len(rows)])
    ]
    parts = pickle.loads(pickle.dumps(parts))

    def merged(earlier, later):
        earlier.absorb(later)
        return earlier

    if data.draw(st.booleans(), label="from the right"):
        summary = reduce(lambda later, earlier: merged(earlier, later), reversed(parts))
    else:
        summary = reduce(merged, parts)
    assert described(whole, summary) == described(whole, whole.summary)


@settings(max_examples=120)
@given(json_ledgers())
def test_counts_are_those_of_a_plain_walk_and_no_real_row_breaks_an_invariant(rows):
    shape = raw_shape(rows)
    assert ledger_violations(shape, rows) == []
    variants = [shape.variant_of(row) for row in rows]
    assert set(shape.fields) == {path for variant in variants for path, _ in variant}
    for path, field in shape.fields.items():
        assert field.present == sum(bool({(path, True), (path, False)} & each) for each in variants)
        assert field.null == sum((path, True) in each for each in variants)
        assert field.count == sum(len(paths.values_at(row, path)) for row in rows)
    counted = {shape.variant_of(shape.examples[each.example]): each.rows for each in shape.variants}
    assert counted == {variant: variants.count(variant) for variant in variants}


@reuses_the_project
@given(json_ledgers(), st.sampled_from(["2020-12", "7"]))
def test_a_shape_file_reads_back_equal_and_every_real_row_fits_its_schema(project, rows, draft):
    content = encode_shape(model_of(fixturesmith.infer(rows)), {})
    # Without its checksum, the file is checked against the schema that the package ships.
    document = json.loads(content)
    del document["checksum"]
    loaded = read_shape(project.write("rows.shape.json", json.dumps(document)))
    assert encode_shape(loaded, {}) == content

    schema = to_schema(loaded, draft)
    validator = jsonschema.validators.validator_for(schema)
    validator.check_schema(schema)
    for row in {json.dumps(row): row for row in rows}.values():
        validator(schema).validate(row)


@reuses_the_project
@given(json_ledgers())
def test_a_fixture_is_real_rows_in_order_with_every_field_and_type(project, rows):
    ledger = project.write("ledger.jsonl", rows)
    project.run("sample", ledger, "--no-mask", "--force", "-o", "out.jsonl")
    lines = iter(project.read("ledger.jsonl").splitlines())
    assert all(line in lines for line in project.read("out.jsonl").splitlines())

    def typed(side):
        return {(path, type(value)) for row in side for path, value in paths.walk(row)}

    assert typed(project.rows("out.jsonl")) == typed(rows)


@pytest.mark.skipif(passes._compiled_walk() is None, reason="this install has no compiled walk")
@given(json_ledgers())
def test_the_compiled_walk_agrees_with_the_plain_one(rows):
    plain = encode_shape(raw_shape(rows), {})
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv(passes.PURE_VARIABLE)
        assert passes.is_compiled()
        assert encode_shape(raw_shape(rows), {}) == plain
    assert os.environ[passes.PURE_VARIABLE]


@given(
    st.lists(st.text(max_size=4) | st.sampled_from(paths.Marker), max_size=4), st.text(max_size=4)
)
def test_a_path_splits_back_into_its_steps(steps, first):
    assert paths.split(paths.join([first, *steps])) == (first, *steps)
