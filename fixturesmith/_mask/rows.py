"""Masking a row, and any value in it."""

import json
from datetime import timedelta
from functools import cached_property
from math import copysign
from typing import Any

from fixturesmith._core import paths
from fixturesmith._core.paths import Marker
from fixturesmith._core.rows import Row, dump_like, parse_inside
from fixturesmith._core.times import ISO
from fixturesmith._fields.field import Field
from fixturesmith._mask.policy.columns import VALUE_KEYS, Place, items, step, value_place
from fixturesmith._mask.policy.policy import Policy
from fixturesmith._mask.report import MaskReport
from fixturesmith._mask.stand_ins.issuer import Issuer
from fixturesmith._mask.stand_ins.shift import choose_shift, shifted
from fixturesmith._mask.text.quantities import is_empty, is_quantity, is_short_number, number_text
from fixturesmith._mask.text.spans import Kind, Span, replace_spans

# A longer float has no room for a serial number at its end.
_FLOAT_DIGITS = 12
_ID_KINDS = (Kind.PERSON, Kind.NAME, Kind.ACCOUNT)
# Ids are dense if they take more than one in this many numbers of their range.
_DENSE = 10_000
# A smaller number is a code that many share.
_LEAST_ID = 1_000


class RowMasker:
    def __init__(self, policy: Policy) -> None:
        self.policy = policy
        self.issuer = Issuer(policy.seen, for_csv=policy.shape.kind == "csv")
        self.report = MaskReport(keyed=self.issuer.keyed)
        self._texts: dict[tuple[Place, str], str] = {}
        # For a key of the object at a place: the key masked, and the place of its value.
        self._members: dict[tuple[Place, str], tuple[str, Place]] = {}
        self._paths = {paths.ROOT: paths.ROOT}
        self._wider_ids: dict[str, str | None] = {}

    def forget_texts(self) -> None:
        """Judge them afresh, since more private values are known now. Stand-ins stay."""
        self._texts.clear()
        self._members.clear()

    def mask(self, value: Any, place: Place) -> Any:
        if isinstance(value, str):
            masked = self._texts.get((place, value))
            if masked is None:
                masked = self._texts[place, value] = self._string(value, place)
            return masked
        if isinstance(value, dict):
            return self._object(value, place)
        if isinstance(value, list):
            return [self.mask(item, inner) for inner, item in items(place, value)]
        if value is None or isinstance(value, bool):
            return value
        kind = self.policy.number_kind(place, value)
        return self._number(value, place, kind) if kind else value

    def path(self, path: str) -> str:
        """A path with the private keys in it masked."""
        if path not in self._paths:
            outer, last = paths.parent(path), paths.split(path)[-1]
            masked = self._member(Place(outer), last)[0] if isinstance(last, str) else last
            self._paths[path] = paths.child(self.path(outer), masked)
        return self._paths[path]

    @cached_property
    def shift(self) -> timedelta:
        shape = self.policy.shape
        moved = [field for field in shape.fields.values() if self.is_shifted(field.path)]
        return choose_shift(sorted(moved, key=lambda field: field.path != shape.clock))

    def is_shifted(self, path: str) -> bool:
        return self.policy.treatment(Place(path)).text_kind is Kind.TIME

    def _object(self, value: Row, place: Place) -> Row:
        masked = {}
        for key, item in value.items():
            name, inner = self._members.get((place, key)) or self._member(place, key)
            if key in VALUE_KEYS and place.path not in self.policy.shape.maps:
                inner = value_place(place, key, value)
            masked[name] = self.mask(item, inner)
        return masked

    def _member(self, place: Place, key: str) -> tuple[str, Place]:
        if (place, key) not in self._members:
            is_map = place.path in self.policy.shape.maps
            inner = self.policy.entry(place, key) if is_map else step(place, key)
            spans = self.policy.key_spans(place, key)
            self._members[place, key] = (self._replaced(key, spans) if spans else key), inner
            for span in spans:
                self._report_masked(place if is_map else inner, span.kind)
        return self._members[place, key]

    def _string(self, value: str, place: Place) -> str:
        if (inside := parse_inside(value)) is not None:
            masked = self.mask(inside, step(place, Marker.INSIDE))
            is_same = repr(masked) == repr(inside) and not _repeats_a_key(value)
            return value if is_same else dump_like(masked, value)
        text = value.strip()
        if spans := self.policy.text_spans(place, text):
            return value.replace(text, self._text(text, place, spans), 1)
        self._report_kept(place, text)
        return value

    def _text(self, text: str, place: Place, spans: list[Span]) -> str:
        for span in spans:
            self._report_masked(place, span.kind)
        kind, treatment = spans[0].kind, self.policy.treatment(place)
        if kind is Kind.TIME:
            return str(shifted(text, treatment.time_layout or ISO, self.shift))
        if text.isdecimal():
            like = self._wider_id(place, kind)
            if like or (treatment.text_kind and is_short_number(text)):
                return self.issuer.stand_in(text, kind, like)
        return self._replaced(text, spans)

    def _replaced(self, text: str, spans: list[Span]) -> str:
        masked = replace_spans(text, spans, self.issuer.stand_in)
        # Two values would become one if the ledger already had this text.
        return self.issuer.stand_in(text, Kind.TEXT) if masked in self.policy.seen else masked

    def _number(self, number: float, place: Place, kind: Kind) -> Any:
        self._report_masked(place, kind)
        if kind is Kind.TIME:
            return shifted(number, self.policy.treatment(place).time_layout or ISO, self.shift)
        text = number_text(number)
        is_long = isinstance(number, float) and len(text) > _FLOAT_DIGITS
        like = f"{copysign(1, number):.6f}" if is_long else self._wider_id(place, kind)
        stand_in = self.issuer.stand_in(text, kind, like)
        return float(stand_in) if isinstance(number, float) else int(stand_in.replace(".", ""))

    def _wider_id(self, place: Place, kind: Kind) -> str | None:
        """A model for the stand-ins of ids so dense that any of their width may be a real one."""
        if kind not in _ID_KINDS or self.policy.saw_all_rows or self.issuer.keyed:
            return None
        if place.path not in self._wider_ids:
            field = self.policy.shape.fields.get(place.path)
            self._wider_ids[place.path] = _wider_if_dense(field) if field else None
        return self._wider_ids[place.path]

    def _report_masked(self, place: Place, kind: Kind) -> None:
        self.report.masked.setdefault(self.path(place.path), set()).add(kind)

    def _report_kept(self, place: Place, text: str) -> None:
        path, treatment = self.path(place.path), self.policy.treatment(place)
        if path in self.report.real_text and not treatment.kept:
            return
        if is_empty(text) or is_quantity(text) or treatment.is_measure(text):
            return
        self.report.real_text[path] = None
        if treatment.kept and self.policy.known.find(text):
            self.report.exposed[path] = None


def _wider_if_dense(field: Field) -> str | None:
    low, high = field.magnitude(field.minimum), field.magnitude(field.maximum)
    if low is None or high is None or low < 0:
        return None
    if not _LEAST_ID <= high < int(low) + _DENSE * field.count:
        return None
    return "1" * (max(len(str(int(high))), len(str(field.maximum))) + 1)


def _repeats_a_key(text: str) -> bool:
    """Whether JSON text has a value that parsing drops, and that masking so never saw."""
    repeats: list[bool] = []
    json.loads(text, object_pairs_hook=lambda pairs: repeats.append(len(dict(pairs)) < len(pairs)))
    return any(repeats)
