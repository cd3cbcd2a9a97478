"""Reading one file of any kind into its fake rows.

Each kind's reader is imported only when needed, which keeps the hook quick to start.
"""

import ast
import symtable
import tokenize
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial
from io import BytesIO
from pathlib import Path

from fixturesmith._check.candidates import Candidate
from fixturesmith._check.common_words import spelt_out
from fixturesmith._check.false_alarms import is_odd_on_purpose
from fixturesmith._check.faults import Fault, find_faults
from fixturesmith._check.findings import CODES, UNREADABLE
from fixturesmith._check.ignores import IgnoreComment, ignore_comments
from fixturesmith._check.python.prefilter import may_hold_rows
from fixturesmith._check.recognise import FakeRow, Recogniser
from fixturesmith._check.recordings import is_recording
from fixturesmith._check.scope import ProjectScope
from fixturesmith._core.collector import collector_paused
from fixturesmith._core.errors import Error
from fixturesmith._core.project_files import shown_path
from fixturesmith._core.settings import project_root
from fixturesmith._core.source_text import Location, SourceText
from fixturesmith._ledger.formats import format_of_file
from fixturesmith._ledger.positions import ParseProblem, decode_fixture
from fixturesmith._shape.model import Shape

_Item = Candidate | IgnoreComment | ParseProblem


@dataclass(frozen=True, eq=False)
class FixtureFile:
    """A file with the fake rows in it."""

    path: Path
    # Of the nearest project.
    root: Path
    recogniser: Recogniser
    # The findings that the `ignore` setting covers here.
    ignored_codes: frozenset[str]
    source: SourceText
    fakes: Sequence[FakeRow] = ()
    comments: Sequence[IgnoreComment] = ()
    problems: Sequence[ParseProblem] = ()
    # Why `--fix` left a thin row as it is, by the row's offset.
    not_fixed: Mapping[int, str] = field(default_factory=dict)

    @cached_property
    def name(self) -> str:
        return shown_path(self.path)

    @property
    def is_python(self) -> bool:
        return self.path.suffix.lower() == ".py"

    @property
    def rows(self) -> int:
        """A row that is written once counts once, however often the code makes it."""
        return len({fake.candidate.location for fake in self.fakes})

    @cached_property
    def faults(self) -> list[Fault]:
        return find_faults(self.fakes)

    @cached_property
    def is_recording(self) -> bool:
        """Whether it has faults only because it is another real capture."""
        return not self.is_python and bool(self.faults) and is_recording(self.fakes, self.faults)

    def ignores(self, code: str, location: Location) -> bool:
        return code in self.ignored_codes or any(
            each.covers(code, location) for each in self.comments
        )

    def ignores_fault(self, fault: Fault) -> bool:
        """A comment on a helper covers the rows that it makes."""
        candidate, helper = fault.fake.candidate, fault.fake.candidate.helper
        places = [candidate.location, helper.location] if helper else [candidate.location]
        return any(self.ignores(fault.code, location) for location in places)

    def with_source(self, source: SourceText) -> "FixtureFile":
        """The file as it would be read if it had this text."""
        try:
            with collector_paused():  # scanning a syntax tree for cycles doubles the time
                items = list(_items(self, source))
        except RecursionError:
            items = [ParseProblem(1, "nested too deeply")]
        except ValueError:  # Python's limit on an integer's digits, or bytes that are not UTF-8
            items = [ParseProblem(1, "holds bytes or numbers that can't be decoded")]
        fakes = self.recogniser.rows_among([each for each in items if isinstance(each, Candidate)])
        problems = [each for each in items if isinstance(each, ParseProblem)]
        # Some other table, which shares a column or two, is none of our business even if broken.
        if problems and problems[0].columns and not fakes:
            header = dict.fromkeys(problems[0].columns, "")
            listed = Candidate(header, Location(1, 1), lambda _: None, group=self.path)
            if not self.recogniser.rows_among([listed]):
                problems = []
        comments = [each for each in items if isinstance(each, IgnoreComment)]
        return replace(self, source=source, fakes=fakes, comments=comments, problems=problems)


def read_files(paths: Iterable[Path], shapes: Sequence[Shape]) -> Iterator[FixtureFile]:
    """A repository may hold several projects, and the hook runs at its root. Both count."""
    root_of = cache(project_root)
    scope_of = cache(partial(ProjectScope, shapes=shapes))
    here = scope_of(project_root())
    for path in paths:
        codes = here.ignored_codes(path)
        # A pyproject.toml in a folder that is ignored altogether may be a broken fixture itself.
        nearest = here if codes == set(CODES) else scope_of(root_of(path.parent))
        judges = tuple(s for s in shapes if here.judges(s, path) and nearest.judges(s, path))
        codes |= nearest.ignored_codes(path)
        if format_of_file(path.name) and is_odd_on_purpose(spelt_out(path.stem)):
            codes |= {UNREADABLE}
        yield _read(
            FixtureFile(path, nearest.root, nearest.recogniser(judges), codes, SourceText(""))
        )


def _read(file: FixtureFile) -> FixtureFile:
    data_format = format_of_file(file.path.name)
    if data_format and data_format.is_tabular and not file.recogniser.known.tables:
        return file
    try:
        content = file.path.read_bytes()
        if file.is_python:
            encoding, _ = tokenize.detect_encoding(BytesIO(content).readline)
            source = SourceText(content.decode(encoding), encoding)
        else:
            source = decode_fixture(file.name, content, file.recogniser.encodings)
    except OSError as error:
        return replace(file, problems=[ParseProblem(1, f"can't be read ({error.strerror})")])
    except (UnicodeError, LookupError, SyntaxError, Error):
        return replace(
            file, problems=[ParseProblem(1, "not text, or not in the encoding it names")]
        )
    return file.with_source(source)


def _items(file: FixtureFile, source: SourceText) -> Iterator[_Item]:
    data_format = format_of_file(file.path.name)
    if data_format is None:
        yield from _python_items(source, file.recogniser)
        return
    purpose = spelt_out(file.path.stem)
    for each in data_format.scanner.scan(source, file.path.suffix.lower(), file.recogniser.known):
        yield each if isinstance(each, ParseProblem) else Candidate(**vars(each), purpose=purpose)


def _python_items(source: SourceText, recogniser: Recogniser) -> Iterator[_Item]:
    try:
        with warnings.catch_warnings(action="ignore"):  # such as the file's invalid escapes
            if not may_hold_rows(source.text, recogniser):
                symtable.symtable(source.text, "", "exec")  # parses, but builds no tree
                return
            tree = ast.parse(source.text)
    except SyntaxError as error:
        yield ParseProblem(error.lineno or 1, f"not valid Python ({error.msg})")
        return
    from fixturesmith._check.python.rows import python_candidates

    yield from ignore_comments(source.text, tree)
    yield from python_candidates(source, tree, recogniser)
