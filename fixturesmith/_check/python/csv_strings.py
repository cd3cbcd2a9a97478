"""Rows written as CSV inside a Python string."""

import re
from collections.abc import Iterator
from textwrap import dedent

from fixturesmith._check.candidates import Candidate
from fixturesmith._check.python.positions import location_of, span_of
from fixturesmith._check.python.values import Text
from fixturesmith._check.recognise import Recogniser
from fixturesmith._core.source_text import Location, SourceText
from fixturesmith._ledger.csv.scanner import WrittenTable, find_tables
from fixturesmith._ledger.positions import HOLE, WrittenRow


def csv_candidates(source: SourceText, made: Text, recogniser: Recogniser) -> Iterator[Candidate]:
    for table in find_tables(dedent(made.text), recogniser.known):
        yield from _table_candidates(source, made, table)


def _table_candidates(source: SourceText, made: Text, table: WrittenTable) -> Iterator[Candidate]:
    table.barred = "\\\"'{}%\r\n"
    offsets, whole = _locate(source, made, table), location_of(source, made.node)
    for record in table.rows:
        # A hole in a short record may stand for several cells, or for whole rows.
        if len(record.cells) < len(table.names) and HOLE in "".join(record.cells):
            continue
        location = Location(whole.first, whole.first, whole.offset + record.start)
        if record.start in offsets:
            location = source.location(offsets[record.start], offsets[record.start])
        # A string that does not parse may be meant not to.
        if isinstance(written := table.read(record, location), WrittenRow):
            yield Candidate(**vars(written))


def _locate(source: SourceText, made: Text, table: WrittenTable) -> dict[int, int]:
    """Where records, or parts of them, are in the source. The table learns of the whole ones."""
    at, end = span_of(source, made.node)
    offsets = {}
    for record in table.all_records:
        text = table.text_of(record)
        known_part = max(text.split(HOLE), key=len)
        found = source.text.find(known_part, at, end) if known_part else -1
        if found >= 0:
            offsets[record.start], at = found, found + len(known_part)
            if known_part == text:
                table.offsets[record.start] = found
        elif record is not table.header and (found := _written_above(source, made, text)) >= 0:
            offsets[record.start] = table.offsets[record.start] = found
    return offsets


def _written_above(source: SourceText, made: Text, record: str) -> int:
    """Where a record that came from a variable or an argument is written out whole, or -1."""
    whole = re.compile(rf"""(?:^[ \t]*|["']|\\n)({re.escape(record)})(?=["'\r\n]|\\[rn])""", re.M)
    end = max(span_of(source, node)[1] for node in (made.node, made.call) if node)
    return max((each.start(1) for each in whole.finditer(source.text, 0, end)), default=-1)
