"""How `--fix` lays out a row that no longer fits on its line."""

import ast
import io
import json
import tokenize

import pytest

SKIP = '"id": "p1", "ts": "2026-03-02T09:00:00+09:00", "event": "skip", "reason": "daily_cap"'
THIN = '"ts": "2026", "comment_kind": "book"'


def test_one_entry_a_line(shaped):
    after = shaped.fixed(f"def test_it():\n    assert count([{{{SKIP}}}]) == 0  # why\n")
    assert after.replace("bluesky", "threads").splitlines()[1:] == [
        "    assert count([{  # why",
        '        "id": "p1",',
        '        "ts": "2026-03-02T09:00:00+09:00",',
        '        "event": "skip",',
        '        "reason": "daily_cap",',
        '        "channel": "threads",',
        "    }]) == 0",
    ]


def test_a_line_that_was_not_fixed_stays_long(shaped):
    long = f"other = {list(range(60))}\n"
    assert shaped.fixed(f"{long}x = {{{THIN}}}\n").startswith(long)


def test_an_ignore_comment_still_covers_its_rows(shaped):
    odd = f'{{{THIN}, "odd": 1}}'
    shaped.fixed(f"x = [{odd}, {odd}]  # fixturesmith: ignore[unknown-field]\n")


def test_each_fixed_row_is_reported_where_it_then_is(shaped):
    def fixes(flag):
        return shaped.run("check", "test_it.py", flag, "--json", exits=1).json["fixes"]

    skip = '"ts": "2026", "event": "skip"'
    shaped.write("test_it.py", f"a = {{{THIN}}}\nb = [{{{THIN}}}, {{{skip}}}]\n")
    assert [each["line"] for each in fixes("--diff")] == [1, 2, 2]
    done = fixes("--fix")
    tree = ast.parse(shaped.read("test_it.py"))
    rows = [tree.body[0].value, *tree.body[1].value.elts]
    assert [each["line"] for each in done] == [row.lineno for row in rows]
    assert ["reason" in each["fields"] for each in done] == [False, False, True]


def comments(source):
    tokens = tokenize.generate_tokens(io.StringIO(source.decode("utf-8-sig"), None).readline)
    return sorted(each.string for each in tokens if each.type == tokenize.COMMENT)


def rows_of(source):
    names = {"json": json}
    exec(compile(ast.parse(source), "test_it.py", "exec"), names)
    return names["x"] if isinstance(names["x"], list) else [names["x"]]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "code",
    [
        f'é = "日本😀"; x = {{{THIN}}}; y = "a#b"  # real',
        f'x = {{{THIN}}}; y = """a\n#b"""',
        f"x = {{  # first\n\t\t# own line, )\n\t\t{THIN}}}",
        'x = {("ts"): ("20"\n"26"), "comment_kind": (  # in\n "bo" f"{1:>{2}}")}',
        'x = {"ts": """a\n b""", "comment_kind": "book"}',
        'x = {"ts": "2026" \\\n , "comment_kind": "book"}',
        'x = dict({"ts": "2026"}, comment_kind="book")',
        f"x = [{{{THIN}}}, {{{THIN}}}]",
        f"x = [{{'id': str(a), 'post_url': str(b), {THIN}}} for a, b in [(1, 2)]]",
        "x = json.loads(f\"{json.dumps(dict(ts='2026', comment_kind='book'))}\")",
    ],
)
def test_values_comments_and_line_ends_survive(shaped, code, line_end):
    before = f"\ufeff\f\nif True:\n\t{code}\n".replace("\n", line_end).encode()
    path = shaped.write("test_it.py", before)
    shaped.run("check", path, "--fix", exits=1)
    shaped.run("check", path, "--fix")
    after = path.read_bytes()
    for old, new in zip(rows_of(before), rows_of(after), strict=True):
        assert old.items() < new.items()
    assert comments(after) == comments(before)
    assert after.count(line_end.encode()) == after.count(b"\n")
    assert b"\n    " not in after
    assert "json" in code or max(map(len, after.splitlines())) <= 100
