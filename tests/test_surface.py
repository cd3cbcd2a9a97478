"""The public surface. Later releases may add to it, but never take from it or rename it."""

import dataclasses
import inspect
import json
import pickle
import re
from pathlib import Path

import pytest
from conftest import FIXTURES, SAMPLES
from planted_relations import PLANTS, planted

import fixturesmith
from fixturesmith import strategies
from fixturesmith._cli.commands import parser
from fixturesmith._core.settings import Settings

PACKAGE = SAMPLES.parent / "fixturesmith"
SHAPE = "tests/fixtures/posts.shape.json"

FUNCTIONS = {
    fixturesmith.read: "(path, *more_paths, input_format=None, encoding=None, delimiter=None, "
    "header=None, title_lines=None, footer_lines=None, rows_at=None, one_table=None, "
    "skip_bad=None)",
    fixturesmith.infer: "(source, /)",
    fixturesmith.load_shape: "(path)",
    fixturesmith.Shape.row: "(self, values=None, /, **named)",
    fixturesmith.Shape.ledger: "(self, *rows)",
    fixturesmith.separate: "(source, a, b, *, fixture=None, realism='unseen', takes=None, "
    "via=None, tries=None, seconds=None, no_mask=None)",
    fixturesmith.challenge: "(source, rule, *, settled=(), all=False, takes=None, via=None, "
    "seconds=None, no_mask=None, allow_effects=False)",
    fixturesmith.assert_separates: "(fixture, a, b, *, reads=None, shape=None, takes=None, "
    "via=None)",
    strategies.rows: "(source, *, where=None, realism='recombined')",
    strategies.ledgers: "(source, *, min_size=0, max_size=None, where=None, realism='recombined')",
    strategies.frames: "(source, *, min_size=0, max_size=None, where=None, realism='recombined')",
    strategies.disagreements: "(source, a, b, *, realism='recombined', takes=None, via=None)",
}

READING = """
    input-format encoding delimiter header title-lines footer-lines skip-bad map record
    rows-at one-table
    jobs max-line-mb max-depth max-fields max-expansion
"""
MASKING = "keep mask mask-all"
SETTINGS = f"{READING} {MASKING} no-mask allow rows verify settled ignore paths"
ON_A_LEDGER = f"{READING} {MASKING} no-header scheduler"
FLAGS = {
    "sample": f"o output rows where separate verify takes via force no-mask {ON_A_LEDGER}",
    "challenge": "all test right wrong o output force takes via seconds allow-effects no-mask "
    f"{ON_A_LEDGER}",
    "shape": f"all html {ON_A_LEDGER}",
    "schema": f"draft {ON_A_LEDGER}",
    "audit": f"against show strict {ON_A_LEDGER}",
    "separate": f"fixture o output force test realism takes via tries seconds no-mask "
    f"{ON_A_LEDGER}",
    "check": "shape strict fix diff format verify write-baseline no-baseline all",
    "mutate": "shape ledger replace mutants catalogue only list quick format jobs "
    "timeout seconds tries skip-failing",
    "drift": f"shape {ON_A_LEDGER}",
}

SEPARATION = """
    verdict realism breaks allow rows a b a_repr b_repr raised fields whole fixture tried notes
"""
CHALLENGE = "value value_repr rows of tried rivals settled notes"
RIVAL = "id kind question likely value value_repr rows lines fields realism a b a_repr b_repr"
# json_keys.txt lists the keys that these commands print, at every depth.
JSON_COMMANDS = {
    "sample": ["sample odd.jsonl --skip-bad --rows 3", "sample bank.csv"],
    "shape": [f"shape {SHAPE}", "shape odd.jsonl --skip-bad"],
    "challenge": ["challenge session.jsonl usage:output_tokens"],
    "separate": [
        "separate posts.jsonl judge:card_days judge:tried_days --fixture grown.jsonl",
        f"separate {SHAPE} len(rows) len({{r['id']for(r)in(rows)}}) --tries 300",
    ],
    "check": ["check test_judge.py", "check test_judge.py --fix"],
    "mutate": [
        "mutate judge.py --replace link_card comment_kind --ledger posts.jsonl -- test_judge.py"
    ],
    "drift": [f"drift grown.jsonl --shape {SHAPE}"],
    "audit": ["audit grown.jsonl --against posts.jsonl"],
    "error": ["shape nowhere.jsonl"],
}
# These hold a ledger's rows or values, or a rule's, whose keys are not ours.
NOT_OURS = {"rows", "example", "examples", "types", "fixtures", "rare", "value", "a", "b"}

ERROR_CODES = """
    bug usage bad-argument bad-settings bad-path unknown-field would-overwrite
    cannot-read cannot-write unreadable bad-baseline verify-failed
    not-a-ledger bad-gzip bad-encoding broken-line bad-row mixed-formats no-rows ledger-changed
    ambiguous-rows
    line-too-long too-deep too-many-fields expands-too-far worker-failed cluster-failed
    no-shape damaged-shape newer-shape ambiguous-shape impossible-row impossible-ledger leak
    bad-rule import-failed same-rule rules-always-raise rule-hangs rule-unstable masked-away
    rule-raises rule-has-effects out-of-time
    no-difference-found missing-extra parser-refuses cannot-audit bad-python
    bad-mutant no-mutants no-runner no-tests tests-red tests-hang not-loaded cannot-copy
"""
VARIABLES = "DEBUG MASK_KEY NO_FORK PURE_PYTHON"


def words(text):
    return set(text.split())


def public(thing):
    return {name for name in dir(thing) if not name.startswith("_")}


def test_names():
    assert public(fixturesmith) == words(
        "read infer load_shape Shape PRESENT ABSENT separate Separation assert_separates Error "
        "challenge Challenge"
    )
    assert all(getattr(fixturesmith, name) for name in fixturesmith.__all__)
    assert not hasattr(fixturesmith, "learn")
    assert set(strategies.__all__) == words("rows ledgers frames disagreements")


@pytest.mark.parametrize("function", FUNCTIONS, ids=lambda function: function.__name__)
def test_signatures(function):
    parameters = inspect.signature(function).parameters.values()
    untyped = inspect.Signature([each.replace(annotation=each.empty) for each in parameters])
    assert str(untyped) == FUNCTIONS[function]


def test_attributes(project):
    shape = fixturesmith.load_shape(FIXTURES / "posts.shape.json")
    assert public(shape) == words("name rows row ledger field_table cooccurrence")
    assert public(fixturesmith.separate(shape, len, "0")) == words(f"{SEPARATION} ledger")
    found = fixturesmith.challenge(shape, "sum('link_card' in row for row in rows)")
    assert (public(found), public(found.rivals[0])) == (words(CHALLENGE), words(RIVAL))
    assert public(fixturesmith.Error("", "")) - public(Exception) == words("code message")
    rows = fixturesmith.read(project.write("a.csv", "a,b\n1,2\n3,4\nEnd"), footer_lines=1)
    assert public(rows) == words("guesses skipped")
    assert len(list(rows)) == 2
    assert public(rows.skipped[0]) == words("file line reason")


def test_a_shape_can_be_pickled_but_not_constructed():
    shape = fixturesmith.load_shape(FIXTURES / "posts.shape.json")
    assert pickle.loads(pickle.dumps(shape)).row() == shape.row()
    with pytest.raises(TypeError, match="comes from fixturesmith"):
        fixturesmith.Shape()


def test_flags():
    def flags(command):
        given = (flag for each in command.params for flag in (*each.opts, *each.secondary_opts))
        return {flag.lstrip("-") for flag in given if flag.startswith("-")}

    assert {name: flags(command) for name, command in parser().commands.items()} == {
        name: words(f"{own} json") for name, own in FLAGS.items()
    }


def test_settings():
    keys = {each.name.replace("_", "-") for each in dataclasses.fields(Settings)}
    assert keys - {"scheduler", "mentioned"} == words(SETTINGS)


def pinned(name):
    lines = Path(__file__).with_name("json_keys.txt").read_text("utf-8").splitlines()
    return {line.split()[1] for line in lines if line.split()[0] == name}


def keys_of(value, above=""):
    if isinstance(value, list):
        return {key for item in value for key in keys_of(item, above)}
    keys = set()
    for key, inner in value.items() if isinstance(value, dict) else ():
        keys.add(f"{above}/{key}")
        if key not in NOT_OURS:
            keys |= keys_of(inner, f"{above}/{key}")
    return keys


@pytest.fixture
def busy(project):
    """A project on which every command has something to report."""
    project.sample_posts()
    project.copy(
        "posts.jsonl", "judge.py", "test_judge.py", "bank.csv", "session.jsonl", "usage.py"
    )
    posts = project.rows("posts.jsonl")
    project.write("grown.jsonl", [*posts, posts[0] | {"event": "repost"}])
    odd = planted(PLANTS, size=60)
    del odd[30]["noise"]
    project.write("odd.jsonl", "".join(json.dumps(row) + "\n" for row in odd) + "torn\n")
    return project


@pytest.mark.parametrize("name", JSON_COMMANDS)
def test_json_keys(busy, name):
    answers = [
        busy.run(*each.replace(" ", " --json ", 1).split(), exits=None)
        for each in JSON_COMMANDS[name]
    ]
    assert keys_of([answer.json for answer in answers]) == pinned(name)


def test_shape_file_keys(busy):
    for ledger in ("odd.jsonl", "bank.csv"):
        busy.run("sample", ledger, "--skip-bad")
    files = (busy.root / "tests/fixtures").glob("*.shape.json")
    assert keys_of([json.loads(file.read_bytes()) for file in files]) == pinned("shape-file")


def test_error_codes_and_variables():
    sources = [path.read_text("utf-8") for path in PACKAGE.rglob("*.py")]
    codes = re.findall(
        r'(?:\bError\(|\.error\(|"code":|_fail\(\w+,)\s*"([a-z-]+)"', "".join(sources)
    )
    assert set(codes) == words(ERROR_CODES)
    assert set(re.findall(r'"FIXTURESMITH_(\w+)"', "".join(sources))) == words(VARIABLES)
