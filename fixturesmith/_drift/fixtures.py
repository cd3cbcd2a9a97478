"""The project's fixtures that the ledger, as it is now, has left behind."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from fixturesmith._check import findings
from fixturesmith._check.findings import Finding, Outcome
from fixturesmith._check.reading import Reading
from fixturesmith._check.recognise import FakeRow
from fixturesmith._check.run import FixtureFile, Options, fixture_files
from fixturesmith._core.rows import Row
from fixturesmith._core.words import listed
from fixturesmith._shape.invariants import show_value
from fixturesmith._shape.model import Shape


def outdated_fixtures(
    shapes: Sequence[Shape], old: Shape, new: Shape, changed: set[str]
) -> tuple[list[Finding], int]:
    """The findings that only `new` gives, and how many fake rows of this ledger there are.

    `changed` holds the new fields, and the tags with new values.
    """
    found: list[Finding] = []
    rows = 0
    for file in fixture_files([], shapes, Outcome()):
        reading = file.read()
        own = [fake for fake in reading.fakes if fake.shape is old]
        if own:
            rows += len({fake.candidate.lines for fake in own})
            now = replace(reading, fakes=[FakeRow(fake.candidate, new) for fake in own])
            uncovered = list(_uncovered(file, now, old, changed))
            said = {path for finding in uncovered for path in finding.fields}
            thin = _newly_thin(file, replace(reading, fakes=own), now)
            found += uncovered + [each for each in thin if not said.issuperset(each.fields)]
    return sorted(found), rows


def _newly_thin(file: FixtureFile, before: Reading, now: Reading) -> Iterator[Finding]:
    # `--fix` goes by the committed shape, so there is nothing for it to do yet.
    options = Options(suggest_fix=False)
    known = {
        (f.line, path) for f in filter(None, file.findings(before, options)) for path in f.fields
    }
    for finding in filter(None, file.findings(now, options)):
        is_new = any((finding.line, path) not in known for path in finding.fields)
        if finding.code == findings.THIN_ROW and is_new:
            yield finding


def _uncovered(file: FixtureFile, now: Reading, old: Shape, changed: set[str]) -> Iterator[Finding]:
    """A data file stands for the whole ledger, so it should show what is new in it."""
    new = now.fakes[0].shape
    lines = min(fake.candidate.lines for fake in now.fakes)
    if file.kind == "python" or file.is_ignored(now, findings.UNCOVERED_FIELD, lines):
        return
    shown = {name for fake in now.fakes for name in _news(old, new, fake.candidate.row)}
    news = {name: path for row in new.examples for name, path in _news(old, new, row).items()}
    if lacking := {
        name: path for name, path in news.items() if name not in shown and path in changed
    }:
        message = f"no row here has the new {listed(lacking)}."
        fields = tuple(dict.fromkeys(lacking.values()))
        yield Finding(file.name, lines.first, findings.UNCOVERED_FIELD, message, new.name, fields)


def _news(old: Shape, new: Shape, row: Row) -> dict[str, str]:
    """The fields and tag values in a row that the old shape lacks, each with its path."""
    news = {}
    for path, value in new.walk(row):
        field = old.fields.get(path)
        if field is None:
            news[path] = path
        elif field.tag and value is not None and not field.has_value(value):
            news[f"{path}={show_value(value)}"] = path
    return news
