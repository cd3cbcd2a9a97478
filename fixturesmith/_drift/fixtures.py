"""The project's fixtures that the ledger, as it is now, has left behind."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from fixturesmith._check.findings import THIN_ROW, UNCOVERED_FIELD, Finding
from fixturesmith._check.reading import FixtureFile, read_files
from fixturesmith._check.recognise import FakeRow
from fixturesmith._check.run import row_findings
from fixturesmith._check.selection import select_files
from fixturesmith._core.rows import Row
from fixturesmith._core.words import listed
from fixturesmith._invariants.invariant import show_value
from fixturesmith._shape.model import Shape


def outdated_fixtures(
    shapes: Sequence[Shape], old: Shape, new: Shape, gained: set[str]
) -> tuple[list[Finding], int]:
    """The findings that only `new` gives, and how many fake rows of this ledger there are.

    `gained` holds the new fields, and the tags with new values.
    """
    found: list[Finding] = []
    rows = 0
    tests, _ = select_files([])
    for file in read_files(tests, shapes):
        if own := [fake for fake in file.fakes if fake.shape is old]:
            before = replace(file, fakes=own)
            now = replace(file, fakes=[FakeRow(fake.candidate, new) for fake in own])
            rows += before.rows
            uncovered = list(_uncovered(now, old, new, gained))
            reported = set(chain.from_iterable(finding.fields for finding in uncovered))
            found += uncovered
            found += [
                each for each in _newly_thin(before, now) if not reported.issuperset(each.fields)
            ]
    return sorted(found), rows


def _newly_thin(before: FixtureFile, now: FixtureFile) -> Iterator[Finding]:
    known: set[tuple[int, str]] = set()
    for finding, _ in row_findings(before):
        known.update((finding.line, path) for path in finding.fields)
    for finding, is_ignored in row_findings(now):
        is_new = any((finding.line, path) not in known for path in finding.fields)
        if finding.code == THIN_ROW and is_new and not is_ignored:
            yield finding


def _uncovered(file: FixtureFile, old: Shape, new: Shape, gained: set[str]) -> Iterator[Finding]:
    """A data file stands for the whole ledger, so it should show what is new in it."""
    place = min(fake.candidate.location for fake in file.fakes)
    if file.is_python or file.ignores(UNCOVERED_FIELD, place):
        return
    lacking: dict[str, str] = {}
    for row in new.examples:
        lacking |= {name: path for name, path in _news(old, new, row).items() if path in gained}
    for fake in file.fakes:
        for name in _news(old, new, fake.candidate.row):
            lacking.pop(name, None)
    if lacking:
        message = f"no row here has the new {listed(lacking)}."
        fields = tuple(dict.fromkeys(lacking.values()))
        yield Finding(file.name, place.first, UNCOVERED_FIELD, message, new.name, fields)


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
