"""Reading one file of any kind into its fake rows.

The readers of CSV and Python are imported only when needed, which keeps the hook quick to start.
"""

import ast
import symtable
import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from fixturesmith._check.candidates import Candidate, Problem
from fixturesmith._check.faults import Fault
from fixturesmith._check.ignores import IgnoreComment, IgnoreSetting, ignore_comments
from fixturesmith._check.json_text import read_json, read_jsonl
from fixturesmith._check.python.prefilter import may_hold_rows
from fixturesmith._check.recognise import FakeRow, Recogniser
from fixturesmith._check.selection import KINDS
from fixturesmith._check.source import Place, Source
from fixturesmith._core.collector import collector_paused
from fixturesmith._core.project_files import shown_path
from fixturesmith._core.settings import load_settings, project_root
from fixturesmith._shape.model import Shape

_Item = Candidate | IgnoreComment | Problem


@dataclass(frozen=True)
class FixtureFile:
    path: Path
    recogniser: Recogniser
    # The findings that the `ignore` setting covers here.
    ignored_codes: frozenset[str]
    source: Source
    fakes: Sequence[FakeRow] = ()
    comments: Sequence[IgnoreComment] = ()
    problems: Sequence[Problem] = ()

    @cached_property
    def name(self) -> str:
        return shown_path(self.path)

    @property
    def kind(self) -> str:
        return KINDS[self.path.suffix.lower()]

    @property
    def rows(self) -> int:
        """A row that is written once counts once, however often the code makes it."""
        return len({fake.candidate.place for fake in self.fakes})

    def ignores(self, code: str, place: Place) -> bool:
        return code in self.ignored_codes or any(each.covers(code, place) for each in self.comments)

    def ignores_fault(self, fault: Fault) -> bool:
        """A comment on a helper covers the rows that it makes."""
        candidate, helper = fault.fake.candidate, fault.fake.candidate.helper
        places = [candidate.place, helper.place] if helper else [candidate.place]
        return any(self.ignores(fault.code, place) for place in places)

    def with_source(self, source: Source) -> "FixtureFile":
        """The file as it would be read if it had this text."""
        try:
            with collector_paused():  # scanning a syntax tree for cycles doubles the time
                items = list(_items(source, self.kind, self.recogniser))
        except RecursionError:
            items = [Problem(1, "nested too deeply")]
        except ValueError:  # Python's limit on an integer's digits, or bytes that are not UTF-8
            items = [Problem(1, "holds bytes or numbers that can't be decoded")]
        return replace(
            self,
            source=source,
            fakes=self.recogniser.rows_among([e for e in items if isinstance(e, Candidate)]),
            comments=[each for each in items if isinstance(each, IgnoreComment)],
            problems=[each for each in items if isinstance(each, Problem)],
        )


def read_files(paths: Iterable[Path], shapes: Sequence[Shape]) -> Iterator[FixtureFile]:
    recogniser = Recogniser(shapes)
    setting = IgnoreSetting(load_settings().ignore, project_root())
    for path in paths:
        yield _read(FixtureFile(path, recogniser, setting.codes_at(path), Source("")))


def _read(file: FixtureFile) -> FixtureFile:
    if file.kind == "csv" and not file.recogniser.csv_shapes:
        return file
    try:
        content = file.path.read_bytes()
        if file.kind == "csv":
            from fixturesmith._check.csv_text import decode_csv

            source = decode_csv(content)
        else:
            source = Source.decode(content)
    except OSError as error:
        return replace(file, problems=[Problem(1, f"can't be read ({error.strerror})")])
    except (UnicodeError, LookupError):
        return replace(file, problems=[Problem(1, "not text in the encoding that it declares")])
    return file.with_source(source)


def _items(source: Source, kind: str, recogniser: Recogniser) -> Iterable[_Item]:
    if kind == "python":
        return _python_items(source, recogniser)
    if kind == "csv":
        from fixturesmith._check.csv_text import read_csv

        return read_csv(source, recogniser)
    return (read_json if kind == "json" else read_jsonl)(source, recogniser)


def _python_items(source: Source, recogniser: Recogniser) -> Iterator[_Item]:
    try:
        with warnings.catch_warnings(action="ignore"):  # such as the file's invalid escapes
            if not may_hold_rows(source.text, recogniser):
                symtable.symtable(source.text, "", "exec")  # parses, but builds no tree
                return
            tree = ast.parse(source.text)
    except SyntaxError as error:
        yield Problem(error.lineno or 1, f"not valid Python ({error.msg})")
        return
    from fixturesmith._check.python.rows import python_candidates

    yield from ignore_comments(source.text, tree)
    yield from python_candidates(source, tree, recogniser)
