"""Masking a value, with all that is inside it."""

import json
from datetime import timedelta
from functools import cached_property
from math import copysign
from typing import Any

from fixturesmith._core import paths
from fixturesmith._core.paths import Marker
from fixturesmith._core.rows import Row, dump_like, parse_inside
from fixturesmith._core.times import ISO
from fixturesmith._mask import looks
from fixturesmith._mask.codes import is_short_code
from fixturesmith._mask.columns import Place, items, member, step
from fixturesmith._mask.kinds import Kind, Span
from fixturesmith._mask.policy import Policy, number_text
from fixturesmith._mask.report import MaskReport
from fixturesmith._mask.shift import choose_shift, shifted
from fixturesmith._mask.spans import replace_spans
from fixturesmith._mask.standins import StandIns

_FLOAT_DIGITS = 12
_IDS = (Kind.PERSON, Kind.NAME, Kind.ACCOUNT)
# Ids are dense if they take more than one in this many numbers of their range.
_DENSE = 10_000
# A smaller number is a code that many share.
_LEAST_ID = 1_000


class ValueMasker:
    def __init__(self, policy: Policy, report: MaskReport) -> None:
        self.policy = policy
        self.stand_ins = StandIns(self._is_real, for_csv=policy.shape.kind == "csv")
        self._report = report
        self._texts: dict[tuple[Place, str], str] = {}
        self._keys: dict[tuple[Place, str], str] = {}
        self._paths = {paths.ROOT: paths.ROOT}

    def forget(self) -> None:
        """Judge texts afresh, since more private values are known now. Stand-ins stay."""
        self._texts.clear()
        self._keys.clear()

    def mask(self, value: Any, place: Place) -> Any:
        if isinstance(value, dict):
            return self._object(value, place)
        if isinstance(value, list):
            return [self.mask(item, inner) for inner, item in items(place, value)]
        if isinstance(value, str):
            if (place, value) not in self._texts:
                self._texts[place, value] = self._text(value, place)
            return self._texts[place, value]
        if value is None or isinstance(value, bool):
            return value
        return self._number(value, place)

    def path(self, path: str) -> str:
        """A path with the private keys in it masked."""
        if path not in self._paths:
            outer, last = paths.parent(path), paths.split(path)[-1]
            masked = self._key(Place(outer), last) if isinstance(last, str) else last
            self._paths[path] = paths.child(self.path(outer), masked)
        return self._paths[path]

    @cached_property
    def shift(self) -> timedelta:
        shape = self.policy.shape
        moved = [field for field in shape.fields.values() if self.is_shifted(field.path)]
        return choose_shift(sorted(moved, key=lambda field: field.path != shape.clock))

    def is_shifted(self, path: str) -> bool:
        return self.policy.plan(Place(path)).texts is Kind.TIME

    def _object(self, value: Row, place: Place) -> Row:
        is_map = place.path in self.policy.shape.maps
        masked = {}
        for key, item in value.items():
            inner = self.policy.entry(place, key) if is_map else member(place, key, value)
            name = self._key(place, key)
            masked[name] = self.mask(item, inner)
        return masked

    def _text(self, value: str, place: Place) -> str:
        if (inside := parse_inside(value)) is not None:
            masked = self.mask(inside, step(place, Marker.INSIDE))
            is_same = repr(masked) == repr(inside) and not _repeats_a_key(value)
            return value if is_same else dump_like(masked, value)
        text, plan = value.strip(), self.policy.plan(place)
        spans = self.policy.spans(place, text)
        if not spans:
            self._note_kept(place, text)
            return value
        self._note_masked(place.path, spans)
        if spans[0].kind is Kind.TIME:
            return str(shifted(value, plan.time_layout or ISO, self.shift))
        if text.isdecimal():
            like = self._wider(place, spans[0].kind)
            if like or (plan.texts and is_short_code(text)):
                return value.replace(text, self.stand_ins.get(text, spans[0].kind, like), 1)
        return value.replace(text, self._replaced(text, spans), 1)

    def _replaced(self, text: str, spans: list[Span]) -> str:
        masked = replace_spans(text, spans, self.stand_ins.get)
        # Two values would become one if the ledger already had this text.
        return self.stand_ins.get(text, Kind.TEXT) if masked in self.policy.seen else masked

    def _number(self, number: float, place: Place) -> Any:
        kind = self.policy.number_kind(place, number)
        if kind is None:
            return number
        self._note_masked(place.path, [Span(0, 0, kind)])
        if kind is Kind.TIME:
            return shifted(number, self.policy.plan(place).time_layout or ISO, self.shift)
        text = number_text(number)
        # A float has no room for a serial number at the end of 17 digits.
        is_long = isinstance(number, float) and len(text) > _FLOAT_DIGITS
        like = f"{copysign(1, number):.6f}" if is_long else self._wider(place, kind)
        stand_in = self.stand_ins.get(text, kind, like)
        return float(stand_in) if isinstance(number, float) else int(stand_in.replace(".", ""))

    def _wider(self, place: Place, kind: Kind) -> str | None:
        """A model one digit wider than ids so dense that a stand-in would be an unseen real one."""
        field = self.policy.shape.fields.get(place.path)
        if self.policy.saw_all or self._report.keyed or field is None or kind not in _IDS:
            return None
        low, high = field.magnitude(field.minimum), field.magnitude(field.maximum)
        if low is None or high is None:
            return None
        if not (low >= 0 and _LEAST_ID <= high < int(low) + _DENSE * field.count):
            return None
        return "1" * (max(len(str(int(high))), len(str(field.maximum))) + 1)

    def _key(self, place: Place, key: str) -> str:
        if (place, key) not in self._keys:
            spans = self.policy.key_spans(place, key)
            self._keys[place, key] = self._replaced(key, spans) if spans else key
            if spans:
                is_map = place.path in self.policy.shape.maps
                self._note_masked(place.path if is_map else paths.child(place.path, key), spans)
        return self._keys[place, key]

    def _note_masked(self, path: str, spans: list[Span]) -> None:
        self._report.masked.setdefault(self.path(path), set()).update(span.kind for span in spans)

    def _note_kept(self, place: Place, text: str) -> None:
        plan = self.policy.plan(place)
        if looks.is_empty(text) or plan.is_measure(text) or looks.is_quantity(text):
            return
        self._report.kept_text[self.path(place.path)] = None
        if plan.kept and any(self.policy.known.find(text)):
            self._report.exposed[self.path(place.path)] = None

    def _is_real(self, text: str, meaning: str | float) -> bool:
        return text in self.policy.known.kinds or not self.policy.seen.isdisjoint((text, meaning))


def _repeats_a_key(text: str) -> bool:
    """Whether JSON text has a value that parsing drops, and that masking so never saw."""
    repeats: list[bool] = []
    json.loads(text, object_pairs_hook=lambda pairs: repeats.append(len(dict(pairs)) < len(pairs)))
    return any(repeats)
