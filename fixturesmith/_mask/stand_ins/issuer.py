"""One stand-in for each private value: equal values share it, and no two others do."""

import re
from collections import Counter
from collections.abc import Container, Iterator
from itertools import count

from fixturesmith._mask.stand_ins.forms import Form, form_of
from fixturesmith._mask.stand_ins.key import has_key, keyed_number, shuffled
from fixturesmith._mask.text.quantities import is_formula, is_short_number
from fixturesmith._mask.text.spans import Kind
from fixturesmith._mask.text.words import fold

_NUMBER = re.compile(r"-?[0-9]+(?:\.[0-9]+)?")
# A keyed form that has run out of room gets more after so many attempts, or they would never end.
_ATTEMPTS_PER_ROOM = 50


class Issuer:
    """`real` holds the ledger's values, of which a stand-in must not be one."""

    def __init__(self, real: Container[str | float], *, for_csv: bool) -> None:
        self.keyed = has_key()
        self.issued: set[str] = set()
        self._real = real
        self._for_csv = for_csv
        self._by_value: dict[str, str] = {}
        self._taken: set[str | float] = set()
        self._last_serial: Counter[str] = Counter()
        # `Ada@x.org` and `ada@x.org` share a serial, so that they too differ only in case.
        self._serials: dict[tuple[str, str], int] = {}
        self._untried: dict[int, Iterator[str]] = {}

    def stand_in(self, value: str, kind: Kind, like: str | None = None) -> str:
        """The stand-in for a value. A new one takes the form of `like`, or else of the value."""
        if value not in self._by_value:
            form = form_of(like or value, kind, keyed=self.keyed)
            is_short = like is None and is_short_number(value)
            text = self._of_same_width(value, form) if is_short else self._next(value, form)
            self._by_value[value] = text
            self.issued.add(text)
            self._taken.add(_meaning(text))
        return self._by_value[value]

    def _of_same_width(self, digits: str, form: Form) -> str:
        """A ledger may use all of 00 to 99, so a short number may take another real one's place."""
        if self.keyed:
            return shuffled(digits)
        text = self._next(digits, form)
        if len(text) == len(digits):
            return text
        untried = self._untried.setdefault(len(digits), _all_of_width(len(digits)))
        return next((each for each in untried if _meaning(each) not in self._taken), text)

    def _next(self, value: str, form: Form) -> str:
        folded = fold(value)
        serials = self._serials_to_try(folded, form)
        while True:
            serial = next(serials)
            text = form.write(serial)
            if self._for_csv and is_formula(text):
                text = f"00{text[1:]}" if text[0] == "+" else text.lstrip("=+-@")
            meaning = _meaning(text)
            is_real = text == value or text in self._real or meaning in self._real
            if not is_real and meaning not in self._taken:
                self._serials.setdefault((form.series, folded), serial)
                return text

    def _serials_to_try(self, folded: str, form: Form) -> Iterator[int]:
        if self.keyed:
            for attempt in count():
                room = form.room * (1 + attempt // _ATTEMPTS_PER_ROOM)
                yield 1 + keyed_number(f"{attempt} {folded}") % (room - 1)
        if (form.series, folded) in self._serials:
            yield self._serials[form.series, folded]
        while True:
            self._last_serial[form.series] += 1
            yield self._last_serial[form.series]


def _meaning(text: str) -> str | float:
    """The number that text writes, if any: 9.10 and 9.1 must not stand for two values."""
    if not _NUMBER.fullmatch(text):
        return text
    return float(text) if "." in text else int(text)


def _all_of_width(width: int) -> Iterator[str]:
    """Those with a leading zero, which are no integers, come last. A bare 0 means "none"."""
    return (f"{n:0{width}}" for n in range(10**width - 1, 0 if width == 1 else -1, -1))
