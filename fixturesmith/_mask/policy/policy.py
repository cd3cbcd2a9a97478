"""What is private in one ledger. Masking and auditing both ask here, so they agree."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import filterfalse, islice
from math import isfinite

from fixturesmith._core import paths
from fixturesmith._core.rows import Row, Scalar
from fixturesmith._core.settings import Settings
from fixturesmith._mask.policy.choices import Choices
from fixturesmith._mask.policy.columns import Column, Place, columns, step
from fixturesmith._mask.policy.judging import LONG_NUMBER, could_name_someone, judge, rejudge
from fixturesmith._mask.policy.known import KnownValues
from fixturesmith._mask.policy.treatment import Treatment
from fixturesmith._mask.policy.vocabulary import Vocabulary
from fixturesmith._mask.text import names
from fixturesmith._mask.text.hint_words import Holds
from fixturesmith._mask.text.hints import hint_of_key
from fixturesmith._mask.text.patterns import (
    find_in_each,
    find_spans,
    is_card,
    is_plain_id,
    key_spans,
)
from fixturesmith._mask.text.quantities import TELLING_DIGITS, is_empty, is_quantity, number_text
from fixturesmith._mask.text.spans import Kind, Span, values_in
from fixturesmith._shape.model import Shape

# Text in which a value is private only by what stands before it: `/home/ada`, `token=abc`.
_CONTEXT = re.compile(r"(?i)=|@|://|[/\\](?:home|users?)[/\\]")
_CONTEXTS_PER_FIELD = 200
# Keys such as `user_10442` share one place, or there would be as many places as rows.
_SERIAL = re.compile(r"\d{4,}")


class Policy:
    """`raw` is the ledger's unmasked shape, and `rows` are real rows to judge its fields by."""

    def __init__(self, raw: Shape, rows: Sequence[Row], settings: Settings) -> None:
        self.shape = raw
        self.saw_all_rows = len(rows) >= raw.rows
        self.vocabulary = Vocabulary(raw.name, mask_all=settings.mask_all)
        self.known = KnownValues(self.vocabulary.is_telling)
        # Every value met, private or not. No stand-in is one of these.
        self.seen: set[str | float] = set()
        self.mask_all = settings.mask_all
        self._choices = Choices(raw, settings)
        # For a path and one of its values, the place with a key at which the value was seen.
        self._keyed_places: dict[tuple[str, Scalar], Place] = {}

        evidence = list(self.columns(rows))
        self._treatments = {column.place: self._judge(column) for column in evidence}
        self._treatments |= rejudge(evidence, self._treatments)
        for column in evidence:
            self._learn_open(column)
        for column in (*evidence, *self._listed_values()):
            self._learn_private(column, quickly=True)
        self._choices.check(self._is_private_path)

    # Places and their treatments.

    def columns(self, rows: Sequence[Row]) -> Iterator[Column]:
        return columns(rows, self.shape.maps, self.entry)

    def entry(self, place: Place, key: str) -> Place:
        """The place of a map's entry."""
        entries = step(place, paths.Marker.ANY_KEY)
        if key in self._choices.keys:
            return Place(entries.path, key)
        is_private = isinstance(hint_of_key(key), Kind) and not key_spans(key)
        return Place(entries.path, _SERIAL.sub("0", key)) if is_private else entries

    def place_of(self, path: str, value: Scalar) -> Place:
        """Where a value that a shape lists was seen, since a map's entries differ by key."""
        return self._keyed_places.get((path, value), Place(path))

    def treatment(self, place: Place) -> Treatment:
        if place not in self._treatments:
            self._treatments[place] = self._judge(Column(place, [], [], []))
        return self._treatments[place]

    def _judge(self, column: Column) -> Treatment:
        masks = self._choices.masks(column.place)
        if masks is False:
            return Treatment(kept=True)
        own = judge(column, self.shape.fields.get(column.place.path))
        if not masks and (own.tag or not self.mask_all):
            return own
        kind = Kind.TIME if own.time_layout and not own.text_kind else Kind.CHOSEN
        # These keep their kind, since their stand-ins differ or they are followed further.
        is_special = own.text_kind in (Kind.PERSON, Kind.BIRTH, Kind.SECRET)
        text_kind = own.text_kind if is_special else kind
        return replace(own, text_kind=text_kind, number_kind=own.number_kind or kind, chosen=True)

    # What to replace in one value.

    def text_spans(self, place: Place, text: str) -> list[Span]:
        """What to replace in a stripped text."""
        treatment = self.treatment(place)
        if treatment.kept or is_empty(text):
            return []
        kind = treatment.kind_of(text)
        if kind and not self.vocabulary.outweighs(text, kind):
            return [Span(0, len(text), kind)]
        if treatment.is_measure(text):
            return []
        if kind := self._kind_elsewhere(text):
            return [Span(0, len(text), kind)]
        by_form = () if treatment.only_looks_private(text) else find_spans(text)
        return [*by_form, *self.known.find(text)]

    def key_spans(self, place: Place, key: str) -> list[Span]:
        """What to replace in a key of the object at `place`."""
        if self.treatment(place).kept:
            return []
        spans = self._own_key_spans(place, key)
        if place.path in self.shape.maps and (kind := self._kind_elsewhere(key)):
            spans.append(Span(0, len(key), kind))
        return [*spans, *self.known.find(key)]

    def number_kind(self, place: Place, number: float) -> Kind | None:
        treatment = self.treatment(place)
        if not number or (isinstance(number, float) and not isfinite(number)):
            return None
        if treatment.number_kind or abs(number) < 10 ** (TELLING_DIGITS - 1):
            return treatment.number_kind
        if treatment.kept or treatment.time_layout or treatment.hint is Holds.QUANTITIES:
            return None
        text = number_text(number)
        if _is_stray_card(treatment, text):
            return Kind.ACCOUNT
        kind = self.known.kinds.get(text)
        return kind if kind and self.vocabulary.is_telling(text, kind) else None

    def is_private(self, path: str, value: Scalar) -> bool:
        place = self.place_of(path, value)
        if isinstance(value, str):
            return bool(self.text_spans(place, value.strip()))
        return value is not None and self.number_kind(place, value) is not None

    def _kind_elsewhere(self, text: str) -> Kind | None:
        """The kind of a whole value that another field has shown to be private."""
        kind = self.known.kinds.get(text)
        return kind if kind and not (is_quantity(text) or self.vocabulary.is_term(text)) else None

    def _own_key_spans(self, place: Place, key: str) -> list[Span]:
        kind = self._kind_of_key(place, key)
        return [Span(0, len(key), kind)] if kind else key_spans(key)

    def _kind_of_key(self, place: Place, key: str) -> Kind | None:
        treatment = self.treatment(place)
        if treatment.key_kind and could_name_someone(place, key):
            return treatment.key_kind
        if place.path not in self.shape.maps or is_empty(key.strip()):
            return None
        if treatment.text_kind is Kind.CHOSEN:
            return Kind.CHOSEN
        if treatment.hint in (Kind.PERSON, Kind.ACCOUNT, Kind.PHONE) and not hint_of_key(key):
            return Kind(treatment.hint)
        if LONG_NUMBER.fullmatch(key):
            return Kind.ACCOUNT
        return Kind.NAME if names.starts_with_a_name(key) or names.is_full_name(key) else None

    def _is_private_path(self, path: str) -> bool:
        steps = paths.split(path)
        keys = ((steps[:at], key) for at, key in enumerate(steps) if isinstance(key, str))
        return any(self.key_spans(Place(paths.join(outer)), key) for outer, key in keys)

    # The private values of many rows.

    def meet(self, rows: Sequence[Row]) -> None:
        """Learn the private values of rows that are about to be written."""
        for column in self.columns(rows):
            self._learn_private(column, quickly=False)

    def private_values(self, column: Column, *, quickly: bool = False) -> dict[str, Kind]:
        """The values, and parts of values, that are private by this column's own evidence.

        A quick look passes over those that show their form, as they can be found anywhere later.
        """
        treatment = self.treatment(column.place)
        if treatment.kept:
            return {}
        found = _private_numbers(treatment, column.numbers)
        for key in column.keys if treatment.key_kind or not quickly else ():
            found.update(values_in(key, self._own_key_spans(column.place, key)))
        if column.texts and not self._holds_only_measures(column.place):
            texts = list(map(str.strip, dict.fromkeys(column.texts)))
            found |= self._private_texts(treatment, texts, quickly=quickly)
        return found

    def _private_texts(
        self, treatment: Treatment, texts: list[str], *, quickly: bool
    ) -> dict[str, Kind]:
        searched = list(filterfalse(is_plain_id, texts))
        whole = {
            text: kind
            for text in (texts if treatment.text_kind else searched)
            if (kind := treatment.kind_of(text)) and not self.vocabulary.outweighs(text, kind)
        }
        parts: dict[str, Kind] = {}
        if quickly:
            searched = list(islice(filter(_CONTEXT.search, searched), _CONTEXTS_PER_FIELD))
        for text, spans in find_in_each(searched).items():
            is_exempt = treatment.is_measure(text) or treatment.only_looks_private(text)
            if text in whole or not is_exempt:
                parts.update(values_in(text, spans))
        for text, kind in whole.items():
            for part, its_kind in names.name_parts(text, kind):
                if parts.get(part) is not Kind.PERSON:
                    # `Logistics` in a customer's name may also be a department.
                    parts[part] = Kind.NAME if self.vocabulary.is_term(part) else its_kind
        # A part that shows its form says more than `text` does.
        return parts | {
            t: kind for t, kind in whole.items() if kind is not Kind.TEXT or t not in parts
        }

    def _holds_only_measures(self, place: Place) -> bool:
        treatment, field = self.treatment(place), self.shape.fields.get(place.path)
        if field is None or field.misfits or treatment.text_kind not in (None, Kind.TIME):
            return False
        return field.is_time or (field.format == "number" and treatment.hint is Holds.QUANTITIES)

    def _learn_open(self, column: Column) -> None:
        place, treatment = column.place, self.treatment(column.place)
        self.vocabulary.add(column, treatment, is_map=place.path in self.shape.maps)
        for value in {*column.texts, *column.numbers} if place.key else ():
            if treatment.text_kind or (place.path, value) not in self._keyed_places:
                self._keyed_places[place.path, value] = place

    def _learn_private(self, column: Column, *, quickly: bool) -> None:
        self.seen.update(column.texts, map(str.strip, column.texts), column.numbers, column.keys)
        private = self.private_values(column, quickly=quickly)
        self.seen.update(private)
        for value, kind in private.items():
            self.known.add(value, kind)

    def _listed_values(self) -> Iterator[Column]:
        """The texts that the shape lists, some of which may be in none of the rows at hand."""
        for path, field in self.shape.fields.items():
            texts = [value for value, _ in field.values if isinstance(value, str)]
            if texts and field.format != "json":
                own = [text for text in texts if (path, text) not in self._keyed_places]
                yield Column(Place(path), own, [], [])


def _private_numbers(treatment: Treatment, numbers: Sequence[float]) -> dict[str, Kind]:
    if treatment.number_kind:
        return dict.fromkeys(map(number_text, numbers), treatment.number_kind)
    texts = map(str, numbers) if numbers and max(numbers) >= 10**14 else ()
    return {text: Kind.ACCOUNT for text in texts if _is_stray_card(treatment, text)}


def _is_stray_card(treatment: Treatment, digits: str) -> bool:
    """A card number among other numbers, in a field whose name says nothing."""
    is_open = treatment.hint is None and not treatment.time_layout
    return is_open and len(digits) in (15, 16) and digits.isdecimal() and is_card(digits)
