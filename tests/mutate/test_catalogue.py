"""Which mutants there are. `--list` runs nothing, so these tests are quick."""

import ast

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st


def listed(lab, *arguments):
    return lab.project.run("mutate", "judge.py", "--list", "--json", *arguments).json["mutants"]


def mutated(lab, body, kind):
    """Each version of a function's one line that this kind of mistake gives."""
    lab.project.write("judge.py", f"def judge(rows, r, f):\n    {body}\n")
    mutants = [each for each in listed(lab) if each["kind"] == kind]
    return [body.replace(each["original"], each["replacement"], 1) for each in mutants]


CASES = {
    "field-swapped": {
        "'link_card' in r": ["'comment_kind' in r"],
        "f.link_card.notna() > 0": ["f.comment_kind.notna() > 0"],
        'r["metrics"]["likes"]': ['r["metrics"]["views"]'],
        "f\"{r['likes']}\"": ["f\"{r['views']}\""],
        "r.metrics.likes > 0": ["r.metrics.views > 0"],
        # Nobody takes one of these for another.
        'r["link_card"]["title"], r["chars"], r["channel"] > 0': [],
        'f == "likes" or f in ("views", "link_card")': [],
        'r = {"link_card": r > 0}, r >= 1': [],
    },
    "presence-confused": {
        '"link_card" in r': ['bool(r.get("link_card"))'],
        '"views" not in r': ['r.get("views") is None', 'not r.get("views")'],
        'r.get("link_card") is not None': ['bool(r.get("link_card"))'],
        'not r["views"]': ['not "views" in r', 'not r.get("views") is not None'],
        '"unheard_of" in r and f': [],
    },
    "distinct-dropped": {
        "len({x for x in rows})": ["len([x for x in rows])"],
        "len(set(rows))": ["len(list(rows))"],
        "f.nunique()": ["f.count()"],
        "len(f.drop_duplicates())": ["len(f)"],
        "set(rows) - set(f) > 0": [],
    },
    "distinct-added": {
        'sum(x["a"] for x in rows)': ['sum(set(x["a"] for x in rows))'],
        'len([x["a"] for x in rows])': ['len(list(dict.fromkeys(x["a"] for x in rows)))'],
        'f["a"].count()': ['f["a"].nunique()'],
        "sum(1 for x in rows if x)": [],
    },
    "condition-deleted": {
        "r and (f or rows)": ["(f or rows)", "r", "r and (rows)", "r and (f)"],
        "r.a or 0": ["r.a"],
        "[x for x in rows if x.a]": ["[x for x in rows if True]"],
        "if f.a: return 1": ["if False: return 1"],
        "if f.a: r += 1": ["if True: r += 1"],
        "1 if f.a else 2": ["1 if True else 2"],
        "f[f.a.notna()]": ["f"],
        "f[(f.a == 1) & f.b.isin(r)]": ["f[f.b.isin(r)]", "f[(f.a == 1)]"],
        "sum(x == 1 for x in rows)": ["sum(True for x in rows)"],
    },
    "boundary-moved": {
        "0 < r <= 5": ["0 <= r <= 5", "0 < r < 5"],
        "('é>' + r) >= f": ["('é>' + r) > f"],
    },
    "tag-value-swapped": {
        'r["event"] == "skip"': ['r["event"] == "post"'],
        'r["other"] == "skip" and f': [],
    },
    "first-for-last": {
        "rows[0]": ["rows[-1]"],
        "max(rows)": ["min(rows)"],
        "reversed(rows)": ["iter(rows)"],
        "next((x for x in rows), None)": ["next(reversed(list(x for x in rows)), None)"],
        "f.tail(1)": ["f.head(1)"],
        "f.drop_duplicates(keep='last')": ["f.drop_duplicates(keep='first')"],
    },
    "first-wins": {
        "for x in rows: f[x.a, x.b] = x": ["for x in rows: f.setdefault((x.a, x.b), x)"],
        "for x in rows: f.setdefault(x.a, x)": ["for x in rows: f[x.a] = x"],
        "{x.a: x for x in rows}": ["{x.a: x for x in reversed(list(rows))}"],
        "for x in rows[0]: f[x] = f.get(x, 0) + 1": [],
    },
    "sort-dropped": {
        "sorted(rows, key=f)": ["list(rows)"],
        "sorted(x for x in rows)": ["list(x for x in rows)"],
        "rows.sort(key=f)": ["pass"],
        "f.sort_values('ts').a": ["f.a"],
    },
    "folding-dropped": {
        "r.strip().lower()": ["r.strip()", "r.lower()"],
        "f.a.str.casefold()": ["f.a"],
        "1 if r.strip() else 2": [],
    },
    "term-dropped": {
        "r.likes + r['views'] - r.chars": [
            "r.likes + r['views']",
            "r.likes - r.chars",
            "r['views'] - r.chars",
        ],
        "f += r.likes; f += r.views": ["pass; f += r.views", "f += r.likes; pass"],
        "r['channel'] + f > 0": [],
    },
    "nulls-confused": {
        "f.groupby('a', dropna=False)": ["f.groupby('a', dropna=True)"],
        "f.a.value_counts()": ["f.a.value_counts(dropna=False)"],
        "f.fillna(0).mean()": ["f.mean()"],
    },
    "sql-changed": {
        "f('SELECT count(DISTINCT a) FROM t')": [
            "f('SELECT count(a) FROM t')",
            "f('SELECT count(*) FROM t')",
        ],
        "f(f'select count(*), sum(views) from {r} left join u')": [
            "f(f'select count(views), sum(views) from {r} left join u')",
            "f(f'select count(*), sum(DISTINCT views) from {r} left join u')",
            "f(f'select count(*), sum(views) from {r} join u')",
        ],
        "f('a distinct count(*)') > 0": [],
    },
    "day-cut": {
        "r[:10]": ["r[:7]", "r[:13]"],
        "r.split('T')[0]": ["r"],
        "r.astimezone(f).date()": [
            "r.astimezone(f).date().replace(day=1)",
            "r.astimezone(f)",
            "r.date()",
        ],
        "f.a.dt.date": ["f.a"],
        "r.strftime('%Y-%m-%d')": ["r.strftime('%Y-%m-01')"],
    },
}


@pytest.mark.parametrize("kind", CASES)
def test_each_kind_of_mistake(lab, kind):
    found = {body: sorted(mutated(lab, body, kind)) for body in CASES[kind]}
    assert found == {body: sorted(wanted) for body, wanted in CASES[kind].items()}


def test_fields_of_the_ledger_that_the_code_is_about(lab):
    lab.sample("bank.csv")
    assert mutated(lab, 'r["Paid out"]', "field-swapped") == ['r["Paid in"]']
    assert mutated(lab, "r.paid_out", "field-swapped") == ["r.paid_in"]


def test_a_function_narrows_the_mutants(lab):
    lab.write(
        judge="""
        def count(rows): return max(rows)
        class Judge:
            @staticmethod
            def count(rows): return max(rows)
            def total(self): return max(self)
        """
    )

    def lines(*files):
        found = lab.project.run("mutate", *files, "--list", "--json").json["mutants"]
        return [each["line"] for each in found]

    assert lines("judge.py::count") == [1]
    assert lines("judge.py::Judge::count") == lines("judge.py::Judge.count") == [4]
    assert lines("judge.py::Judge", "--replace", "max", "len") == [4, 5]
    assert lines("judge.py::total", "judge.py::count") == [1, 5]
    assert lines("judge.py::total", "judge.py") == [1, 4, 5]
    assert "Did you mean count?" in lab.error("judge.py::cuont")["message"]


def test_only_logic_is_mutated(lab):
    lab.write(
        judge='''
        def judge(rows: "link_card") -> "link_card":
            """link_card"""
            log.info("%s", rows[0])
            assert len(rows) > 0
            raise ValueError(max(rows))

        if __name__ == "__main__":
            print(sys.argv[0])
        '''
    )
    assert lab.error("judge.py")["code"] == "no-mutants"


OPERANDS = st.sampled_from(
    ['r["ts"][:10]', '"link_card" in r', "r.get('views')", "'é' < f", "f[0]"]
)
FORMS = ("({}) and ({})", "({}) >= ({})", "len({{({}) for r in f if ({})}})", "({}) if ({}) else 0")
EXPRESSIONS = st.recursive(
    OPERANDS,
    lambda inner: st.builds(str.format, st.sampled_from(FORMS), inner, inner),
    max_leaves=4,
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow])
@given(EXPRESSIONS, st.sampled_from(["\n", "\r\n"]))
def test_default_mutants_compile_and_stand_where_they_say(lab, expression, end):
    lines = ["# é", "def judge(r, f):", f"    return {expression}", ""]
    lab.project.write("judge.py", end.join(lines))
    mutants = listed(lab)
    assert len({each["id"] for each in mutants}) == len(mutants)
    for each in mutants:
        assert (each["result"], each["line"]) == ("not-run", 3)
        assert each["original"] in expression
        old, new = (ast.dump(ast.parse(each[key])) for key in ("original", "replacement"))
        assert old != new


def test_replace_means_each_place_in_the_code(lab):
    lab.write(judge='"""3"""\nA = 3  # 3\nB = 30\nC = 3\n')
    assert [each["line"] for each in listed(lab, "--replace", "3", "4")] == [2, 4]
    assert [each["line"] for each in listed(lab, "--replace", "0", "4")] == [3]


def test_a_name_outlasts_edits_elsewhere(story):
    names = [each["id"] for each in listed(story)]
    story.write(judge="import os\n" + story.project.read("judge.py"))
    assert [each["id"] for each in listed(story)] == names
    text = story.project.run("mutate", "judge.py", "--list", "--only", names[0]).out
    assert text.startswith(f"1 mutant\n  {names[0]}  judge.py:10  ")


def test_a_file_of_mutants_gives_reasons_to_the_catalogue(story):
    story.write(
        "mutants.toml",
        """
        [[mutant]]
        file = "judge.py"
        line = 14
        original = ":10]"
        replacement = ":7]"
        reason = "Known."

        [[mutant]]
        file = "test_judge.py"
        original = "1"
        replacement = "2"
        """,
    )
    both = listed(story, "--mutants", "mutants.toml", "--catalogue")
    assert len(both) == len(listed(story))
    assert [each["line"] for each in both if each["reason"] == "Known."] == [14]


@pytest.mark.parametrize(
    ("table", "words"),
    [
        ("original = ", "not valid TOML"),
        ("[other]", "must hold [[mutant]] tables"),
        ('orignal = "a"', "mutant 1: orignal is not a key of a mutant. Did you mean original?"),
        ('line = "9"', "line must be a whole number"),
        ('original = "a"', "needs both"),
        ('original = "a"\nreplacement = "a"', "a different replacement"),
        ('original = "a"\nreplacement = "b"\nfile = "x.py"', "has no file x.py"),
        ('original = "len"\nreplacement = "sum"\nline = 1', "not on line 1, but on 9, 14"),
        ('original = "\'link_card\'"\nreplacement = "b"', 'Did you mean `"link_card"`?'),
    ],
)
def test_a_bad_file_of_mutants(story, table, words):
    story.write("mutants.toml", f"[[mutant]]\n{table}")
    error = story.error("judge.py", "--mutants", "mutants.toml")
    assert (error["code"], words in error["message"]) == ("bad-mutant", True), error


def test_bad_input(story, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside") / "judge.py"
    outside.touch()
    story.write(broken="def\n")
    assert story.error("absent.py")["message"].startswith("absent.py: can't read")
    assert story.error("broken.py")["message"].startswith("broken.py:1: not valid Python")
    assert story.error("judge.py", "--mutants", "absent.toml")["code"] == "cannot-read"
    assert "outside the project" in story.error(outside)["message"]
    assert "name a FILE" in story.error("--", "test_judge.py")["message"]
    assert "no mutant is named abc" in story.error("judge.py", "--only", "abc")["message"]
    (story.project.root / "tests/fixtures/posts.shape.json").unlink()
    assert story.error("judge.py")["code"] == "no-shape"


def test_mutants_that_all_fail_to_compile_are_no_pass(story):
    result = story.project.run(
        "mutate", "judge.py", "--replace", "len(", "(len(", "--json", exits=2
    )
    assert [each["result"] for each in result.json["mutants"]] == ["invalid", "invalid"]
    assert "judge.py:9 does not compile" in result.json["error"]["message"]
