"""What is private in one ledger. Masking and auditing both ask here, so they agree."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from fixturesmith._core import paths
from fixturesmith._core.rows import Row, Scalar
from fixturesmith._core.settings import Settings
from fixturesmith._mask import looks
from fixturesmith._mask.choices import Choices
from fixturesmith._mask.columns import VALUE_KEYS, Column, Place, columns
from fixturesmith._mask.hints import Public, hint_of_key, hint_of_path
from fixturesmith._mask.keys import key_spans
from fixturesmith._mask.kin import could_name_someone, kindred_plans
from fixturesmith._mask.kinds import Kind, Span
from fixturesmith._mask.known import Known
from fixturesmith._mask.plans import Plan, is_long_number, make_plan
from fixturesmith._mask.public import PublicText
from fixturesmith._mask.spans import find_spans, span_finder
from fixturesmith._shape.model import Shape

# Text in which a value is private only by what stands before it: `/home/ada`, `token=abc`.
_CONTEXT = re.compile(r"(?i)=|@|://|[/\\](?:home|users?)[/\\]")
_CONTEXTS_PER_FIELD = 200


class Policy:
    def __init__(self, raw: Shape, rows: Sequence[Row], settings: Settings) -> None:
        self.shape = raw
        self._mask_all = settings.mask_all
        self._choices = Choices(raw, settings)
        self._plans: dict[Place, Plan] = {}
        self._entries: dict[tuple[str, Scalar], Place] = {}
        self.public = PublicText(raw.name, mask_all=settings.mask_all)
        self.known = Known(self.public.is_telling, self.public.name_parts)
        # Every value met, private or not. No stand-in is one of these.
        self.seen: set[str | float] = set()

        self.saw_all = len(rows) >= raw.rows
        evidence = list(self.columns(rows))
        self._plans.update((column.place, self._make_plan(column)) for column in evidence)
        self._plans.update(kindred_plans(evidence, self._plans))
        for column in evidence:
            self._note_public(column)
        for column in evidence:
            self._note_private(column, _CONTEXTS_PER_FIELD)
        for path, field in raw.fields.items():
            listed = [value for value, _ in field.values if isinstance(value, str)]
            own = [value for value in listed if (path, value) not in self._entries]
            if field.format != "json":
                self._note_private(Column(Place(path), own, [], []), 0)
        self._choices.check(self._is_private_path)

    def columns(self, rows: Sequence[Row]) -> Iterator[Column]:
        return columns(rows, self.shape.maps, self.entry)

    def entry(self, place: Place, key: str) -> Place:
        """The place of a map's entry."""
        is_telling = key in self._choices.keys or (
            isinstance(hint_of_key(key), Kind) and not key_spans(key)
        )
        path = paths.child(place.path, paths.Marker.ANY_KEY)
        return Place(path, key if is_telling else place.key)

    def plan(self, place: Place) -> Plan:
        if place not in self._plans:
            self._plans[place] = self._make_plan(Column(place, [], [], []))
        return self._plans[place]

    def meet(self, rows: Sequence[Row]) -> None:
        """Learn the private values of rows that are about to be written."""
        for column in self.columns(rows):
            self.seen.update(column.texts, column.numbers, column.keys)
            for value, kind in self.private_values(column):
                self.known.add(value, kind)

    def private_values(self, column: Column) -> Iterator[tuple[str, Kind]]:
        """The values and parts of values that are private by this column's own evidence."""
        plan = self.plan(column.place)
        if plan.kept:
            return
        texts = () if self._holds_only_measures(column.place) else dict.fromkeys(column.texts)
        find = span_finder(texts)
        for text in map(str.strip, texts):
            if kind := self._own_kind(plan, text):
                yield text, kind
                yield from ((part, Kind.NAME) for part in self._name_parts(text, kind))
            spans = find(text)
            if spans and (kind or not (plan.is_measure(text) or plan.only_looks_private(text))):
                yield from _spanned(text, spans)
        if plan.numbers:
            yield from ((number_text(each), plan.numbers) for each in dict.fromkeys(column.numbers))
        elif column.numbers and max(column.numbers) >= 10**14:
            numbers = map(str, dict.fromkeys(column.numbers))
            yield from ((text, Kind.ACCOUNT) for text in numbers if _is_stray_card(plan, text))
        for key in column.keys:
            yield from _spanned(key, self._own_key_spans(column.place, key))

    def spans(self, place: Place, text: str) -> list[Span]:
        """What to replace in a stripped text."""
        plan = self.plan(place)
        if plan.kept or looks.is_empty(text):
            return []
        if kind := self._own_kind(plan, text):
            return [Span(0, len(text), kind)]
        if plan.is_measure(text):
            return []
        kind = self.known.kinds.get(text)
        if kind and not looks.is_quantity(text) and not self.public.is_term(text):
            return [Span(0, len(text), kind)]
        by_form = [] if plan.only_looks_private(text) else find_spans(text)
        return [*by_form, *self.known.find(text)]

    def number_kind(self, place: Place, number: float) -> Kind | None:
        plan = self.plan(place)
        if plan.kept or not number or number - number != 0:  # zero, NaN or infinite
            return None
        if plan.numbers or plan.time_layout or plan.hint is Public.QUANTITY or abs(number) < 10**6:
            return plan.numbers
        text = number_text(number)
        if _is_stray_card(plan, text):
            return Kind.ACCOUNT
        kind = self.known.kinds.get(text)
        return kind if kind and self.public.is_telling(text, kind) else None

    def place_of(self, path: str, value: Scalar) -> Place:
        """Where a value that a shape lists was seen, since a map's entries differ by key."""
        return self._entries.get((path, value), Place(path))

    def is_private(self, path: str, value: Scalar) -> bool:
        place = self.place_of(path, value)
        if isinstance(value, str):
            return bool(self.spans(place, value.strip()))
        return value is not None and self.number_kind(place, value) is not None

    def key_spans(self, place: Place, key: str) -> list[Span]:
        """What to replace in a key of the object at `place`."""
        if self.plan(place).kept:
            return []
        spans = self._own_key_spans(place, key)
        kind = self.known.kinds.get(key) if place.path in self.shape.maps else None
        if kind and not self.public.is_term(key) and not looks.is_quantity(key):
            spans.append(Span(0, len(key), kind))
        return [*spans, *self.known.find(key)]

    def _is_private_path(self, path: str) -> bool:
        steps = paths.split(path)
        keys = ((steps[:at], key) for at, key in enumerate(steps) if isinstance(key, str))
        return any(self.key_spans(Place(paths.join(outer)), key) for outer, key in keys)

    def _holds_only_measures(self, place: Place) -> bool:
        plan, field = self.plan(place), self.shape.fields.get(place.path)
        if field is None or field.misfits or plan.texts not in (None, Kind.TIME):
            return False
        return field.is_time or (field.format == "number" and plan.hint is Public.QUANTITY)

    def _own_kind(self, plan: Plan, text: str) -> Kind | None:
        kind = plan.kind_of(text)
        return None if kind and self.public.outweighs(text, kind) else kind

    def _name_parts(self, value: str, kind: Kind) -> list[str]:
        """The given name, the surname or the user of an address, each of which is private alone."""
        if kind is Kind.EMAIL:
            user = value.partition("@")[0]
            return [user] if user.isalpha() and looks.is_handle(user.lower()) else []
        if kind is Kind.PERSON and " " in value and value.islower():
            return list(filter(looks.is_handle, value.split()))
        is_someone = kind in (Kind.PERSON, Kind.NAME) and " " in value
        if not is_someone or not looks.is_name_like(value):
            return []
        parts = [word for word in looks.WORD.findall(value) if len(word) > 2 and word[0].isupper()]
        if kind is Kind.PERSON or looks.has_given_name(value):
            self.public.name_parts.update(parts)
        elif not looks.is_full_name(value):
            return []
        return parts

    def _own_key_spans(self, place: Place, key: str) -> list[Span]:
        plan = self.plan(place)
        if plan.keys and could_name_someone(key):
            return [Span(0, len(key), plan.keys)]
        if place.path not in self.shape.maps or looks.is_empty(key.strip()):
            return key_spans(key)
        if plan.texts is Kind.CHOSEN:
            return [Span(0, len(key), Kind.CHOSEN)]
        if plan.hint in (Kind.PERSON, Kind.ACCOUNT, Kind.PHONE) and not hint_of_key(key):
            return [Span(0, len(key), Kind(plan.hint))]
        if is_long_number(key):
            return [Span(0, len(key), Kind.ACCOUNT)]
        if looks.has_given_name(key) or looks.is_full_name(key):
            return [Span(0, len(key), Kind.NAME)]
        return key_spans(key)

    def _make_plan(self, column: Column) -> Plan:
        path, key = column.place
        field = self.shape.fields.get(path)
        hint = hint_of_path(path)
        if key and paths.name(path) in (paths.name(paths.scope(path)), *VALUE_KEYS):
            hint = hint_of_key(key)
        plan = make_plan(hint, field, column)
        masks = self._choices.masks(column.place)
        if masks is False:
            return Plan(kept=True)
        if masks or (self._mask_all and not plan.tag):
            kind = Kind.TIME if plan.time_layout and not plan.texts else Kind.CHOSEN
            texts = plan.texts if plan.texts in (Kind.PERSON, Kind.BIRTH, Kind.SECRET) else kind
            return replace(plan, texts=texts, numbers=plan.numbers or kind, chosen=True)
        return plan

    def _note_public(self, column: Column) -> None:
        plan = self._plans[column.place]
        distinct = set(column.texts)
        self.seen.update(distinct, column.numbers, column.keys)
        for value in (*distinct, *column.numbers) if column.place.key else ():
            if plan.texts or (column.place.path, value) not in self._entries:
                self._entries[column.place.path, value] = column.place
        self.public.add(column, plan, is_map=column.place.path in self.shape.maps)

    def _note_private(self, column: Column, contexts: int) -> None:
        """A quick look, which leaves the values that show their own form to be found later."""
        plan = self.plan(column.place)
        if plan.kept or self._holds_only_measures(column.place):
            return
        distinct = [text.strip() for text in dict.fromkeys(column.texts)]
        self.seen.update(distinct)
        # In an open field, one run of characters with digits or slashes is a code and no name.
        for text in distinct if plan.texts else filter(_could_be_words, distinct):
            if kind := self._own_kind(plan, text):
                self.known.add(text, kind)
                for part in self._name_parts(text, kind):
                    self.known.add(part, Kind.NAME)
        for text in list(filter(_CONTEXT.search, distinct))[:contexts]:
            for value, kind in _spanned(text, find_spans(text)):
                self.known.add(value, kind)
        if plan.keys:
            for key in filter(could_name_someone, column.keys):
                self.known.add(key, plan.keys)
        if plan.numbers:
            for number in dict.fromkeys(column.numbers):
                self.known.add(number_text(number), plan.numbers)


_could_be_words = re.compile(r"\s|^[^\d_/]*$").search


def _is_stray_card(plan: Plan, digits: str) -> bool:
    """A card number among other numbers, in a field whose name says nothing."""
    is_open = plan.hint is None and not plan.time_layout
    return is_open and len(digits) in (15, 16) and digits.isdecimal() and looks.is_card(digits)


def _spanned(text: str, spans: list[Span]) -> Iterator[tuple[str, Kind]]:
    return ((text[start:end], kind) for start, end, kind in spans)


def number_text(number: float) -> str:
    """A number as digits, the same for 7 and 7.0."""
    if isinstance(number, int) or number.is_integer():
        return str(int(number))
    text = repr(number)
    if "e" not in text:
        return text
    from decimal import Decimal

    return f"{Decimal(text):f}"
