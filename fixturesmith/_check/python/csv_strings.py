"""Rows written as CSV inside a Python string."""

import re
from collections.abc import Iterator
from textwrap import dedent

from fixturesmith._check.candidates import HOLE, Candidate, Lines
from fixturesmith._check.csv_text import find_table, table_items
from fixturesmith._check.python.spots import span_of
from fixturesmith._check.python.values import Text
from fixturesmith._check.recognise import Recogniser
from fixturesmith._check.source import Source
from fixturesmith._ledger.csv_syntax import Piece


def csv_candidates(source: Source, made: Text, known: Recogniser) -> Iterator[Candidate]:
    table = find_table(dedent(made.text), known)
    if table is None:
        return
    table.barred = "\\\"'{}%\r\n"
    at, end = span_of(source, made.node)
    places = {}
    for piece in table.pieces:
        # A record's text is in the source as it stands, up to its first hole or escape.
        text = table.text_of(piece)
        known_part = max(text.split(HOLE), key=len)
        found = source.text.find(known_part, at, end) if known_part else -1
        if found >= 0:
            places[piece.start], at = found, found + len(known_part)
            if known_part == text:
                table.offsets[piece.start] = found
        elif piece is not table.header and (found := _written_above(source, made, text)) >= 0:
            places[piece.start] = table.offsets[piece.start] = found

    def place(piece: Piece) -> Lines:
        line = source.line_at(places[piece.start]) if piece.start in places else made.node.lineno
        return Lines(line, line, piece.start)

    # A hole in a short record may stand for several cells, or for whole rows.
    width = len(table.names)
    table.records = [
        each
        for each in table.records
        if len(each.cells) >= width or HOLE not in "".join(each.cells)
    ]
    # A string that does not parse may be meant not to.
    yield from (each for each in table_items(table, place) if isinstance(each, Candidate))


def _written_above(source: Source, made: Text, record: str) -> int:
    """Where a record that came from a variable or an argument is written out whole, or -1."""
    whole = re.compile(rf"""(?:^[ \t]*|["']|\\n)({re.escape(record)})(?=["'\r\n]|\\[rn])""", re.M)
    end = max(span_of(source, node)[1] for node in (made.node, made.call) if node)
    return max((each.start(1) for each in whole.finditer(source.text, 0, end)), default=-1)
