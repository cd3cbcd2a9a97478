"""Masking a row, and any value in it."""

import json
from datetime import timedelta
from functools import cached_property
from typing import Any

from fixturesmith._core import paths
from fixturesmith._core.paths import Marker
from fixturesmith._core.rows import Row, dump_like, parse_inside
from fixturesmith._core.times import ISO
from fixturesmith._mask.policy.columns import VALUE_KEYS, Place, items, step, value_place
from fixturesmith._mask.policy.pieces import Pieces
from fixturesmith._mask.policy.policy import Policy
from fixturesmith._mask.policy.treatment import Reason
from fixturesmith._mask.report import MaskReport
from fixturesmith._mask.stand_ins.issuer import Issuer
from fixturesmith._mask.stand_ins.key import has_key
from fixturesmith._mask.stand_ins.shift import choose_shift, shifted
from fixturesmith._mask.text.quantities import is_quantity, number_text
from fixturesmith._mask.text.spans import Kind, Span

# A longer number gets a stand-in of a usual length.
_FLOAT_DIGITS = 12
_INTEGER_DIGITS = 40


class RowMasker:
    """Replaces what the policy calls private with the issuer's stand-ins, and reports on it."""

    def __init__(self, policy: Policy) -> None:
        self.policy = policy
        # With a key, a stand-in must not depend on which other values this ledger has.
        avoided = policy.values.public if has_key() else policy.values.seen
        # The first row's keys tell ledgers apart, and stay as one grows or its file is renamed.
        salt = " ".join(next(iter(policy.shape.examples), ()))
        self.issuer = Issuer(avoided, policy.mentions.words, salt, for_csv=policy.shape.is_tabular)
        self.report = MaskReport(keyed=self.issuer.keyed)
        self._texts: dict[tuple[Place, str], str] = {}
        # For a key of the object at a place: the key masked, and the place of its value.
        self._members: dict[tuple[Place, str], tuple[str, Place]] = {}
        self._paths = {paths.ROOT: paths.ROOT}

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
            text = key.strip()
            pieces = self.policy.key_pieces(place, text)
            masked = self.issuer.stand_in(text, pieces.spans) if pieces.spans else text
            self._members[place, key] = key.replace(text, masked, 1), inner
            self._report(place if is_map else inner, pieces)
        return self._members[place, key]

    def _string(self, value: str, place: Place) -> str:
        if (inside := parse_inside(value)) is not None:
            masked = self.mask(inside, step(place, Marker.INSIDE))
            is_same = repr(masked) == repr(inside) and not _repeats_a_key(value)
            return value if is_same else dump_like(masked, value)
        text = value.strip()
        pieces = self.policy.pieces(place, text)
        if Reason.ASKED in pieces.reasons and is_quantity(text):
            return value
        self._report(place, pieces)
        if Reason.ASKED in pieces.reasons and self.policy.is_masked_elsewhere(text):
            self.report.exposed[self.path(place.path)] = None
        if not pieces.spans:
            return value
        return value.replace(text, self._text(text, place, pieces.spans), 1)

    def _text(self, text: str, place: Place, spans: list[Span]) -> str:
        if spans[0].kind is Kind.TIME:
            return str(shifted(text, self.policy.treatment(place).time_layout or ISO, self.shift))
        return self.issuer.stand_in(text, spans)

    def _number(self, number: float, place: Place, kind: Kind) -> Any:
        text = number_text(number)
        spans = [Span(0, len(text), kind)]
        self._report(place, Pieces(spans))
        if kind is Kind.TIME:
            return shifted(number, self.policy.treatment(place).time_layout or ISO, self.shift)
        like = None
        if len(text) > (_FLOAT_DIGITS if isinstance(number, float) else _INTEGER_DIGITS):
            like = "1.0000001" if isinstance(number, float) else "1" * 20
            if number < 0:
                like = f"-{like}"
        stand_in = self.issuer.stand_in(text, spans, like)
        return float(stand_in) if isinstance(number, float) else int(stand_in)

    def _report(self, place: Place, pieces: Pieces) -> None:
        path = self.path(place.path)
        if pieces.spans:
            self.report.masked.setdefault(path, set()).update(span.kind for span in pieces.spans)
        if pieces.reasons:
            self.report.real_text.setdefault(path, set()).update(pieces.reasons)


def _repeats_a_key(text: str) -> bool:
    """Whether JSON text has a value that parsing drops, and that masking so never saw."""
    repeats: list[bool] = []
    json.loads(text, object_pairs_hook=lambda pairs: repeats.append(len(dict(pairs)) < len(pairs)))
    return any(repeats)
