"""What is masked in one ledger: all text, unless there is a reason to keep it.

A text is judged by its folded value wherever it stands, so that equal values stay equal across
fields, and spellings that differ in case stay alike.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import filterfalse
from math import isfinite

from fixturesmith._core import paths
from fixturesmith._core.rows import Row, Scalar
from fixturesmith._core.settings import Settings
from fixturesmith._mask.policy.choices import Choices
from fixturesmith._mask.policy.columns import (
    MAP_KEYS,
    ColumnTexts,
    Place,
    columns,
    is_private_key,
    step,
)
from fixturesmith._mask.policy.judging import judge
from fixturesmith._mask.policy.keys import is_plainly_data, keys_that_are_people
from fixturesmith._mask.policy.mentions import project_mentions
from fixturesmith._mask.policy.numbers import first_year
from fixturesmith._mask.policy.pieces import Cutter, Pieces, all_pieces, template_words
from fixturesmith._mask.policy.treatment import Reason, Terms, Treatment
from fixturesmith._mask.policy.values import ValueIndex
from fixturesmith._mask.text import quantities
from fixturesmith._mask.text.field_words import Holds
from fixturesmith._mask.text.patterns import is_card, private_spans
from fixturesmith._mask.text.spans import Kind, Span
from fixturesmith._mask.text.words import folded_words
from fixturesmith._shape.model import Shape

# Keys such as `user_10442` share one place, or there would be as many places as rows.
_SERIAL = re.compile(r"\d{4,}")
# Among texts, a whole number of this many digits is a code, not an amount.
_CODE_DIGITS = 5
# No word of these stays for being mentioned.
_NEVER_SPARED = (Kind.SECRET, Kind.BIRTH, Kind.CHOSEN)


class Policy:
    """Decides which pieces of a ledger's values are replaced.

    `raw` is the ledger's unmasked shape, and `rows` are real rows to judge its fields by.
    """

    def __init__(self, raw: Shape, rows: Sequence[Row], settings: Settings) -> None:
        self.shape = raw
        self.mask_all = settings.mask_all
        self.mentions = project_mentions(settings.mentioned)
        self.values = ValueIndex(self.mentions)
        self._choices = Choices(raw, settings)
        # For a path and one of its values, the place with a key at which the value was seen.
        self._keyed_places: dict[tuple[str, Scalar], Place] = {}

        evidence = list(self.columns(rows))
        self._treatments = {column.place: self._judge(column) for column in evidence}
        self.learn_private(evidence)
        self._people_as_keys = self._find_people_as_keys(evidence)
        template: set[str] = set()
        for column in evidence:
            self._learn_public(column)
            if not self.treatment(column.place).is_numeric:
                template |= template_words(column.texts)
        self._cutter = Cutter(self.mentions, template, first_year(raw))
        self._choices.check(self._is_private_path)

    @cached_property
    def field_words(self) -> set[str]:
        """The folded words of the ledger's name and of its fields' names, which all stay."""
        names = filterfalse(self._is_private_path, self.shape.fields)
        return set(folded_words(" ".join([self.shape.name, *names])))

    # Places and their treatments.

    def columns(self, rows: Sequence[Row]) -> Iterator[ColumnTexts]:
        return columns(rows, self.shape.maps, self.entry)

    def entry(self, place: Place, key: str) -> Place:
        """The place of a map's entry."""
        entries = step(place, paths.Marker.ANY_KEY)
        if key in self._choices.keys:
            return Place(entries.path, key)
        is_private = is_private_key(key) and not is_plainly_data(key)
        return Place(entries.path, _SERIAL.sub("0", key)) if is_private else entries

    def place_of(self, path: str, value: Scalar) -> Place:
        """Where a value that a shape lists was seen, since a map's entries differ by key."""
        return self._keyed_places.get((path, value), Place(path))

    def treatment(self, place: Place) -> Treatment:
        if place not in self._treatments:
            self._treatments[place] = self._judge(ColumnTexts(place, [], [], []))
        return self._treatments[place]

    def learn_private(self, found: Sequence[ColumnTexts]) -> None:
        """Learn the private values of these columns, so that they are masked in others too."""
        for column in found:
            treatment = self.treatment(column.place)
            # `mask-all` says nothing about a value that a tag has too.
            if treatment.text_kind is Kind.CHOSEN and not self._choices.masks(column.place):
                treatment = replace(treatment, text_kind=Kind.TEXT)
            self.values.add_private(column, treatment)

    def _judge(self, column: ColumnTexts) -> Treatment:
        masks = self._choices.masks(column.place)
        if masks is False:
            return Treatment(kept=True)
        own = judge(column, self.shape)
        field = self.shape.fields.get(column.place.path)
        if not masks and (not self.mask_all or (field and field.tag)):
            return own
        kind = Kind.TIME if own.time_layout else Kind.CHOSEN
        is_special = own.text_kind in (Kind.PERSON, Kind.BIRTH, Kind.SECRET) and not own.time_layout
        return replace(
            own,
            text_kind=own.text_kind if is_special else kind,
            number_kind=own.number_kind or kind,
            terms=Terms.NONE,
            placeholders=frozenset(),
            chosen=True,
        )

    def _find_people_as_keys(self, evidence: Sequence[ColumnTexts]) -> set[tuple[str, str]]:
        found = set()
        for column in evidence:
            if self.treatment(column.place).kept:
                continue
            for key in keys_that_are_people(column, self.values.people):
                found.add((column.place.path, key))
                self.values.add_text(key, Kind.NAME)
        return found

    def _learn_public(self, column: ColumnTexts) -> None:
        place, own = column.place, self._treatments[column.place]
        # `referrer` holds the numbers of `user_id`, and a join on them must still work.
        is_public = not (own.kept or own.number_kind or own.time_layout)
        if is_public and own.hint is not Holds.QUANTITIES and (kind := self.values.ids_in(column)):
            self._treatments[place] = replace(own, number_kind=kind)
        self.values.add_public(column, own)
        if place.key not in ("", MAP_KEYS):
            for value in {*column.texts, *column.numbers}:
                self._keyed_places.setdefault((place.path, value), place)

    # What to replace in one value.

    def pieces(self, place: Place, text: str) -> Pieces:
        """What to replace in a stripped text, and why the rest stays."""
        treatment = self.treatment(place)
        if quantities.is_empty(text):
            return Pieces()
        if treatment.kept:
            return Pieces(reasons={Reason.ASKED})
        if treatment.chosen:
            return self._chosen_pieces(place, text)
        if treatment.is_measure(text):
            return Pieces()
        private = self._private_spans(text)
        if not private and quantities.is_quantity(text):
            return self._quantity_pieces(treatment, text)
        kind = self.values.private_kind(text) or treatment.text_kind
        if not private and (reason := self.values.reason_to_keep(text, treatment)):
            return Pieces(reasons={reason})
        if kind in _NEVER_SPARED:
            return all_pieces(text, kind, () if kind is Kind.SECRET else private)
        pieces = self._cutter.cut(text, kind, private, is_phrase=self.values.is_phrase(text))
        # `Mark Price` is somebody, although the code has both words.
        if kind is Kind.PERSON and not pieces.spans:
            return all_pieces(text, kind)
        return pieces

    def _chosen_pieces(self, place: Place, text: str) -> Pieces:
        treatment = self.treatment(place)
        if treatment.time_layout and treatment.is_measure(text):
            return Pieces([Span(0, len(text), Kind.TIME)])
        private = private_spans(text)
        # Under `mask-all`, what equals a tag's value stays equal to it.
        if not private and not self._choices.masks(place) and self.values.is_term(text):
            return Pieces(reasons={Reason.TERM})
        own = Kind.CHOSEN if treatment.text_kind is Kind.TIME else treatment.text_kind
        kind = self.values.private_kind(text) or own
        return all_pieces(text, kind, () if kind is Kind.SECRET else private)

    def _private_spans(self, text: str) -> list[Span]:
        """The plainly private parts, but for the hosts and mail domains that the code names."""
        spans = []
        for span in private_spans(text):
            user, at, domain = text[span.start : span.end].rpartition("@")
            is_named = domain in self.mentions or at + domain in self.mentions
            if span.kind is Kind.EMAIL and is_named:
                spans.append(Span(span.start, span.start + len(user), Kind.PERSON))
            elif span.kind is not Kind.HOST or not is_named:
                spans.append(span)
        return spans

    def _quantity_pieces(self, treatment: Treatment, text: str) -> Pieces:
        """A number or a time that is written as text."""
        kind = treatment.number_kind or self.values.private_kind(text)
        is_code = not treatment.is_numeric and len(quantities.whole_digits(text)) >= _CODE_DIGITS
        if kind is None and is_code and treatment.terms is not Terms.ALL:
            kind = treatment.text_kind
        if kind is None:
            return Pieces()
        if kind not in _NEVER_SPARED and text in self.mentions:
            return Pieces(reasons={Reason.MENTIONED})
        return Pieces([Span(0, len(text), kind)])

    def key_pieces(self, place: Place, key: str) -> Pieces:
        """What to replace in a stripped key of the object at `place`."""
        if place.path in self.shape.maps:
            return self.pieces(Place(place.path, MAP_KEYS), key)
        if self.treatment(place).kept:
            return Pieces()
        if is_plainly_data(key):
            return self._cutter.cut(key, Kind.TEXT, private_spans(key), is_phrase=True)
        if (place.path, key) in self._people_as_keys and key not in self.mentions:
            return all_pieces(key, Kind.NAME)
        return Pieces()

    def number_kind(self, place: Place, number: float) -> Kind | None:
        treatment = self.treatment(place)
        if not number or (isinstance(number, float) and not isfinite(number)):
            return None
        if treatment.chosen:
            return treatment.number_kind
        if not treatment.number_kind and abs(number) < 10 ** (quantities.LONG_DIGITS - 1):
            return None
        if treatment.kept or treatment.time_layout or treatment.hint is Holds.QUANTITIES:
            return None
        text = quantities.number_text(number)
        if treatment.hint is None and is_card(text):
            return Kind.ACCOUNT
        kind = treatment.number_kind or self.values.private_kind(text)
        return None if kind not in _NEVER_SPARED and text in self.mentions else kind

    def is_private(self, path: str, value: Scalar) -> bool:
        place = self.place_of(path, value)
        if isinstance(value, str):
            return bool(self.pieces(place, value.strip()).spans)
        return value is not None and self.number_kind(place, value) is not None

    def is_masked_elsewhere(self, text: str) -> bool:
        """Whether a text that stays is, or names, what another field has shown to be private."""
        return bool(self.values.private_kind(text)) or self.values.has_name(text)

    def _is_private_path(self, path: str) -> bool:
        steps = paths.split(path)
        for depth, key in enumerate(steps):
            holder = Place(paths.join(steps[:depth]))
            if isinstance(key, str) and self.key_pieces(holder, key).spans:
                return True
        return False
