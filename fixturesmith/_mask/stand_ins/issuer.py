"""One stand-in for each private value: equal values share it, and no two others do.

A text is masked piece by piece, and a piece has one stand-in wherever it stands and however it is
cased. So an id inside a URL still matches the id, and `Ada` differs from `ADA` as it did.
"""

import re
import zlib
from collections.abc import Container, Iterator, Sequence
from itertools import chain, count

from fixturesmith._mask.stand_ins.forms import Form, cased, form_of, punctuated
from fixturesmith._mask.stand_ins.key import has_key, keyed_number, shuffled
from fixturesmith._mask.text.quantities import is_formula, is_short_number
from fixturesmith._mask.text.spans import Kind, Span
from fixturesmith._mask.text.words import fold

_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,399})(?:\.[0-9]+)?")
_NOT_A_WORD = re.compile(r"\W")
# A keyed form that has run out of room gets more after so many attempts, or they would never end.
_ATTEMPTS_PER_ROOM = 50
# In a longer text, the pattern of repeated words could be read as a cipher can.
_MAX_PIECES = 30
_MAX_FIRST_SERIAL = 9_000


class Issuer:
    """Hands out the stand-ins of one ledger.

    A stand-in is none of the `avoided` values, and no piece of it is one of the `words`; all are
    folded. `salt` sets where serial numbers start, so that two ledgers don't both have `person1`.
    """

    def __init__(
        self, avoided: Container[object], words: Container[str], salt: str, *, for_csv: bool
    ) -> None:
        self.keyed = has_key()
        # Each stand-in, folded, with the folded value that it stands for.
        self.issued: dict[str | float, str] = {}
        self._avoided = avoided
        self._words = words
        self._salt = zlib.crc32(salt.encode("utf-8", "surrogatepass"))
        self._for_csv = for_csv
        self._spellings: dict[str, str] = {}
        self._pieces: dict[tuple[str, str, int], int] = {}
        self._taken: set[str] = set()
        self._serials: dict[str, Iterator[int]] = {}

    def stand_in(self, text: str, spans: Sequence[Span], like: str | None = None) -> str:
        """Text with its spans replaced. A number may take the form of `like` for its own."""
        folded = fold(text)
        for attempt in count():
            masked = self._replaced(text, spans, attempt, like)
            if self._for_csv and is_formula(masked):
                masked = f"00{masked[1:]}" if masked[0] == "+" else f"x{masked[1:]}"
            meaning = _meaning(masked)
            # A ledger may use all of 00 to 99, so a short number may take another one's place.
            may_be_real = is_short_number(text) and like is None
            if not may_be_real and (fold(masked) == folded or self._is_avoided(masked)):
                continue
            is_free = self.issued.get(meaning, folded) == folded
            if is_free and self._spellings.setdefault(masked, text) == text:
                self.issued[meaning] = folded
                return masked
        raise AssertionError  # pragma: no cover

    def is_stand_in(self, text: str) -> bool:
        return _meaning(text) in self.issued or fold(text) in self._taken

    def _replaced(self, text: str, spans: Sequence[Span], attempt: int, like: str | None) -> str:
        """The last piece differs with each attempt. In a long text it alone tells texts apart."""
        is_long = len(spans) > _MAX_PIECES
        parts, at = [], 0
        for start, end, kind in spans:
            piece, is_last = text[start:end], end == spans[-1].end
            if is_last:
                identity = text if is_long else piece
                stand_in = self._piece(like or piece, kind, identity, attempt)
            elif is_long and kind in (Kind.TEXT, Kind.CHOSEN):
                stand_in = "0" * len(piece) if piece.isdigit() else cased("x" * len(piece), piece)
            else:
                stand_in = self._piece(piece, kind, piece, 0)
            parts += [text[at:start], stand_in]
            at = end
        return "".join(parts) + text[at:]

    def _piece(self, like: str, kind: Kind, identity: str, attempt: int) -> str:
        form = form_of(like, kind, keyed=self.keyed)
        # `7700 900123` and `7700900123` are one number.
        identity = _NOT_A_WORD.sub("", identity) if form.is_number else fold(identity)
        key = form.series, identity, attempt
        if key not in self._pieces:
            choose = self._keyed_serial if self.keyed else self._next_serial
            self._pieces[key] = choose(form, identity, attempt)
        stand_in = form.write(self._pieces[key])
        self._taken.add(stand_in)
        return punctuated(stand_in, like) if form.is_number else cased(stand_in, like)

    def _keyed_serial(self, form: Form, identity: str, attempt: int) -> int:
        if form.is_number and is_short_number(identity) and not attempt:
            return shuffled(int(identity) - int(form.write(0)), form.room)
        room = form.room * (1 + attempt // _ATTEMPTS_PER_ROOM)
        return keyed_number(f"{attempt} {identity}") % room

    def _next_serial(self, form: Form, identity: str, attempt: int) -> int:
        """Numbered as they appear, a stand-in says nothing even to one who guesses the original."""
        if form.series not in self._serials:
            self._serials[form.series] = self._serials_of(form)
        serials = self._serials[form.series]
        while form.write(serial := next(serials)) in self._taken:
            pass
        return serial

    def _serials_of(self, form: Form) -> Iterator[int]:
        first = min(1 + self._salt % min(_MAX_FIRST_SERIAL, form.room // 2 + 1), form.room)
        # Those that are no real value go first. Only when all are used do stand-ins grow longer.
        for serial in chain(range(first, form.room), range(first)):
            piece = form.write(serial)
            if not self._is_avoided(piece) and piece not in self._words:
                yield serial
        yield from chain(range(first, form.room), range(first), count(form.room))

    def _is_avoided(self, text: str) -> bool:
        return fold(text) in self._avoided or _meaning(text) in self._avoided


def _meaning(text: str) -> str | float:
    """The number that text writes, if any: 9.10 and 9.1 must not stand for two values."""
    if not _NUMBER.fullmatch(text):
        return fold(text)
    return float(text) if "." in text else int(text)
