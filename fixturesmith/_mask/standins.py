"""One stand-in for each private value: equal values share it, and no two others do."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import count

from fixturesmith._mask.codes import all_codes, is_short_code, permuted
from fixturesmith._mask.forms import Form, form_of
from fixturesmith._mask.kinds import Kind
from fixturesmith._mask.looks import fold, is_formula

KEY_VARIABLE = "FIXTURESMITH_MASK_KEY"


def has_key() -> bool:
    return bool(os.environ.get(KEY_VARIABLE))


def keyed_number(text: str) -> int:
    """A large number that only the holder of the key can work out."""
    import hmac

    key = os.environ[KEY_VARIABLE]
    key_bytes, message = (each.encode("utf-8", "surrogatepass") for each in (key, text))
    return int.from_bytes(hmac.digest(key_bytes, message, "sha256"))


def _meaning(text: str) -> str | float:
    """The number that text writes, if any: 9.10 and 9.1 must not stand for two values."""
    if not re.fullmatch(r"-?[0-9]+(?:\.[0-9]+)?", text):
        return text
    return float(text) if "." in text else int(text)


class StandIns:
    def __init__(self, is_real: Callable[[str, str | float], bool], *, for_csv: bool) -> None:
        self._is_real = is_real
        self._for_csv = for_csv
        self._keyed = has_key()
        self._by_value: dict[str, str] = {}
        self._taken: set[str | float] = set()
        self.issued: set[str] = set()
        self._last: Counter[str] = Counter()
        self._codes: dict[int, Iterator[str]] = {}
        # `Ada@x.org` and `ada@x.org` share a number, so that they too differ only in case.
        self._serials: dict[tuple[str, str], int] = {}

    def get(self, value: str, kind: Kind, like: str | None = None) -> str:
        """The stand-in for a value. A new one takes the form of `like`, or else of the value."""
        if value not in self._by_value:
            form = form_of(like or value, kind, self._keyed)
            is_code = like is None and is_short_code(value)
            text = self._code(value, form) if is_code else self._make(value, form)
            self._by_value[value] = text
            self.issued.add(text)
            self._taken.add(_meaning(text))
        return self._by_value[value]

    def _code(self, value: str, form: Form) -> str:
        """A short number keeps its width, even if it must take the place of another real one."""
        if self._keyed:
            return permuted(value, keyed_number)
        if len(text := self._make(value, form)) == len(value):
            return text
        codes = self._codes.setdefault(len(value), all_codes(len(value)))
        return next((code for code in codes if _meaning(code) not in self._taken), text)

    def _make(self, value: str, form: Form) -> str:
        attempts = count()
        while True:
            serial = self._serial(fold(value), form, next(attempts))
            text = form.write(serial)
            if self._for_csv and is_formula(text):
                text = text.replace("+", "00", 1) if text[0] == "+" else text
                text = text.lstrip("=+-@")
            meaning = _meaning(text)
            if text != value and meaning not in self._taken and not self._is_real(text, meaning):
                self._serials.setdefault((form.series, fold(value)), serial)
                return text

    def _serial(self, folded: str, form: Form, attempt: int) -> int:
        if self._keyed:
            number = keyed_number(f"{attempt} {folded}")
            # A form that has run out of room gets more, or this would never end.
            return 1 + number % (form.room * (1 + attempt // 50) - 1)
        if attempt == 0 and (form.series, folded) in self._serials:
            return self._serials[form.series, folded]
        self._last[form.series] += 1
        return self._last[form.series]
