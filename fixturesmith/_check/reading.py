"""Reading one file of any kind into its fake rows."""

import ast
import gc
import symtable
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from fixturesmith._check.candidates import Candidate, UnreadableError
from fixturesmith._check.ignores import Ignore, comment_ignores
from fixturesmith._check.json_files import read_json, read_jsonl
from fixturesmith._check.mentions import may_hold_rows
from fixturesmith._check.recognise import FakeRow, Recogniser
from fixturesmith._check.source import Source

Item = Candidate | Ignore | UnreadableError


@dataclass
class Reading:
    source: Source
    fakes: list[FakeRow] = field(default_factory=list)
    ignores: list[Ignore] = field(default_factory=list)
    problems: list[UnreadableError] = field(default_factory=list)


def kind_of(path: Path) -> str | None:
    """python, json, jsonl or csv; None for a file of another type."""
    kinds = {".py": "python", ".json": "json", ".csv": "csv", ".tsv": "csv"}
    return (kinds | {".jsonl": "jsonl", ".ndjson": "jsonl"}).get(path.suffix.lower())


def read_file(path: Path, kind: str, known: Recogniser) -> Reading:
    try:
        content = path.read_bytes()
        if kind == "csv":
            from fixturesmith._check.csv_text import decode_csv

            return read_source(decode_csv(content, known), kind, known)
        return read_source(Source.decode(content), kind, known)
    except OSError as error:
        reason = f"can't be read ({error.strerror})"
    except (UnicodeError, LookupError):
        reason = "not text in the encoding that it declares"
    return Reading(Source(""), problems=[UnreadableError(1, reason)])


def read_source(source: Source, kind: str, known: Recogniser) -> Reading:
    was_collecting = gc.isenabled()
    gc.disable()  # a syntax tree is many small objects, and scanning them doubles the time
    try:
        items = list(_items(source, kind, known))
    except RecursionError:
        items = [UnreadableError(1, "nested too deeply")]
    except ValueError:  # Python's limit on the digits of an integer, or bytes that are not UTF-8
        items = [UnreadableError(1, "holds bytes or numbers that can't be decoded")]
    finally:
        if was_collecting:
            gc.enable()
    return Reading(
        source,
        known.rows_among([each for each in items if isinstance(each, Candidate)]),
        [each for each in items if isinstance(each, Ignore)],
        [each for each in items if isinstance(each, UnreadableError)],
    )


def _items(source: Source, kind: str, known: Recogniser) -> Iterable[Item]:
    if kind == "python":
        return _python_items(source, known)
    if kind == "csv":
        from fixturesmith._check.csv_text import read_csv

        return read_csv(source, known)
    return (read_json if kind == "json" else read_jsonl)(source, known)


def _python_items(source: Source, known: Recogniser) -> Iterator[Item]:
    try:
        with warnings.catch_warnings(action="ignore"):  # such as the file's invalid escapes
            if not may_hold_rows(source.text, known):
                symtable.symtable(source.text, "", "exec")  # parses, but builds no tree
                return
            tree = ast.parse(source.text)
    except SyntaxError as error:
        yield UnreadableError(error.lineno or 1, f"not valid Python ({error.msg})")
        return
    from fixturesmith._check.python.rows import python_candidates

    yield from comment_ignores(source.text, tree)
    yield from python_candidates(source, tree, known)
