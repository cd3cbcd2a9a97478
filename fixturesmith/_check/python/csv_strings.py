"""Rows written as CSV inside a Python string."""

import re
from collections.abc import Iterator
from textwrap import dedent

from fixturesmith._check.candidates import HOLE, Candidate
from fixturesmith._check.csv_text import Table, find_table
from fixturesmith._check.python.spots import place_of, span_of
from fixturesmith._check.python.values import Text
from fixturesmith._check.recognise import Recogniser
from fixturesmith._check.source import Place, Source


def csv_candidates(source: Source, made: Text, recogniser: Recogniser) -> Iterator[Candidate]:
    table = find_table(dedent(made.text), recogniser)
    if table is None:
        return
    table.barred = "\\\"'{}%\r\n"
    offsets, whole = _locate(source, made, table), place_of(source, made.node)
    for piece in table.rows:
        # A hole in a short record may stand for several cells, or for whole rows.
        if len(piece.cells) < len(table.names) and HOLE in "".join(piece.cells):
            continue
        place = Place(whole.first, whole.first, whole.offset + piece.start)
        if piece.start in offsets:
            place = source.place(offsets[piece.start], offsets[piece.start])
        # A string that does not parse may be meant not to.
        if isinstance(candidate := table.read(piece, place), Candidate):
            yield candidate


def _locate(source: Source, made: Text, table: Table) -> dict[int, int]:
    """Where records, or parts of them, are in the source. The table learns of the whole ones."""
    at, end = span_of(source, made.node)
    offsets = {}
    for piece in table.pieces:
        text = table.text_of(piece)
        known_part = max(text.split(HOLE), key=len)
        found = source.text.find(known_part, at, end) if known_part else -1
        if found >= 0:
            offsets[piece.start], at = found, found + len(known_part)
            if known_part == text:
                table.offsets[piece.start] = found
        elif piece is not table.header and (found := _written_above(source, made, text)) >= 0:
            offsets[piece.start] = table.offsets[piece.start] = found
    return offsets


def _written_above(source: Source, made: Text, record: str) -> int:
    """Where a record that came from a variable or an argument is written out whole, or -1."""
    whole = re.compile(rf"""(?:^[ \t]*|["']|\\n)({re.escape(record)})(?=["'\r\n]|\\[rn])""", re.M)
    end = max(span_of(source, node)[1] for node in (made.node, made.call) if node)
    return max((each.start(1) for each in whole.finditer(source.text, 0, end)), default=-1)
