"""Finding a ledger's values in other files: those that are masked, and others that may matter."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from fixturesmith._core.collector import collector_paused
from fixturesmith._core.rows import to_json
from fixturesmith._ledger.ledger import FileLedger
from fixturesmith._ledger.parallel import map_parts
from fixturesmith._ledger.records import Batch, Skip, runs_of_rows
from fixturesmith._mask.haystack import Haystack, WordIndex
from fixturesmith._mask.masker import Masker
from fixturesmith._mask.policy.columns import ColumnTexts, Place
from fixturesmith._mask.policy.policy import Policy
from fixturesmith._mask.suspects import (
    IDENTIFYING,
    MIN_SUSPECT_NUMBER,
    doubt_about,
    is_distinctive,
)
from fixturesmith._mask.text.field_words import Holds
from fixturesmith._mask.text.patterns import find_private
from fixturesmith._mask.text.quantities import is_number, number_text
from fixturesmith._mask.text.spans import Kind, values_in
from fixturesmith._mask.text.words import WORD, is_plain
from fixturesmith._mask.titles import private_title_values

# Rows are looked at by the thousand, so that a value which recurs is judged seldom.
_ROWS_AT_ONCE = 2_000
# Each worker gets a copy of the files' words, so more are used in this process only.
_MAX_WORDS_SENT = 500_000
_NAME_PART = re.compile(r"(?<![\w@.-])[A-ZÀ-ÞА-Я][^\W\d_]{3,}(?![\w@])")


@dataclass(frozen=True)
class AuditFinding:
    """A value of the ledger that stands in a file."""

    file: str
    # The first line of the file that holds the value.
    line: int
    # A `Kind` for a leak; for a suspect, "rare" or "identifying".
    kind: str
    # The ledger's field that holds it; None for the lines around a CSV table.
    field: str | None
    value: str


@dataclass(frozen=True)
class Audit:
    """What was searched, and what was found."""

    ledger: str
    files: int
    rows: int
    # How many fields of the ledger hold private values.
    private_fields: int
    skipped: Sequence[Skip]
    # The values that masking replaces; and those that it keeps, but which may identify someone.
    leaks: Sequence[AuditFinding]
    suspects: Sequence[AuditFinding]


class _Value(NamedTuple):
    text: str
    kind: str
    field: str | None


@dataclass
class _Matches:
    """The values of a part of the ledger whose words all occur in the files."""

    private: set[_Value] = field(default_factory=set)
    # How often each of the other values occurs, by field and value.
    others: Counter[tuple[str, str]] = field(default_factory=Counter)


def audit_files(
    haystack: Haystack, ledger: FileLedger, masker: Masker, on_progress: Callable[[float], None]
) -> Audit:
    """Search the files for the ledger's values. It is streamed, so memory follows the files."""
    policy, settings = masker.policy, ledger.settings
    if len(haystack.words) > _MAX_WORDS_SENT:
        settings = replace(settings, jobs=1, scheduler=None)
    whole = _Matches()
    for title in ledger.titles:
        whole.private.update(_Value(text, kind, None) for text, kind in private_title_values(title))
    for part in map_parts(ledger, partial(_match, policy, haystack.words), settings, on_progress):
        whole.private |= part.private
        whole.others += part.others

    def findings(values: Iterable[_Value]) -> list[AuditFinding]:
        # A value is reported once, as its surest kind, however the ledger was split.
        by_text = {each.text: each for each in sorted(values, key=_doubt, reverse=True)}
        found = []
        for text, kind, path in by_text.values():
            if masker.is_stand_in(text):
                continue  # a stand-in may by chance be a value from far down a long ledger
            for file, line in haystack.lines_with(text).items():
                found.append(AuditFinding(file, line, kind, path and masker.path(path), text))
        return sorted(_without_parts(found), key=lambda each: (each.file, each.line, each.value))

    leaks, suspects = _leaks_and_suspects(whole, masker)
    private_fields = {*masker.report.masked, *(each.field for each in whole.private)}
    return Audit(
        ledger=ledger.name,
        files=len(haystack),
        rows=policy.shape.rows,
        private_fields=len({path and masker.path(path) for path in private_fields}),
        skipped=ledger.skipped,
        leaks=findings(leaks),
        suspects=findings(suspects),
    )


def _leaks_and_suspects(matches: _Matches, masker: Masker) -> tuple[list[_Value], list[_Value]]:
    """The values that would be leaks if a file held them, and those that would be suspects."""
    # A value that one field masks may be an amount, or part of a term, that another field keeps.
    shape = masker.shape()
    listed = [field.values for field in shape.fields.values()]
    written = WordIndex.of([to_json([list(shape.fields), listed, shape.examples])])
    leaks, suspects = [], []
    for value in matches.private:
        if not is_distinctive(value.text, value.kind, masker.policy):
            continue
        may_be_chance = value.kind in (Kind.TEXT, Kind.NAME) or is_number(value.text)
        if may_be_chance and written.may_hold(value.text):
            suspects.append(value._replace(kind=IDENTIFYING))
        else:
            leaks.append(value)
    private = {value.text for value in matches.private}
    for (path, text), count in matches.others.items():
        if text not in private and (doubt := doubt_about(text, count, path)):
            suspects.append(_Value(text, doubt, path))
    return leaks, suspects


@collector_paused()
def _match(policy: Policy, words: WordIndex, batches: Iterator[Batch]) -> _Matches:
    matches = _Matches()
    for rows in runs_of_rows(batches, _ROWS_AT_ONCE):
        for column in policy.columns(rows):
            if not policy.treatment(column.place).kept:
                _match_keys(column, policy, words, matches)
                _match_numbers(column, policy, words, matches)
                _match_texts(column, policy, words, matches)
    return matches


def _match_keys(column: ColumnTexts, policy: Policy, words: WordIndex, matches: _Matches) -> None:
    place = column.place
    if place.path in policy.shape.maps:
        return  # a map's keys are a column of texts
    for key in words.possible(column.keys):
        if spans := policy.key_pieces(place, key).spans:
            matches.private.add(_Value(key, spans[0].kind, place.path))


def _match_numbers(
    column: ColumnTexts, policy: Policy, words: WordIndex, matches: _Matches
) -> None:
    place, treatment = column.place, policy.treatment(column.place)
    is_amount = treatment.hint is Holds.QUANTITIES and not treatment.chosen
    if not column.numbers or treatment.time_layout or is_amount:
        return
    are_small = max(map(abs, column.numbers)) < MIN_SUSPECT_NUMBER
    if are_small and type(column.numbers[-1]) is int:  # the floats come last
        return
    counts = Counter(filter(None, column.numbers))
    numbers = {number_text(number): number for number in counts if abs(number) < 1e40}
    for text in words.possible(list(numbers)):
        if kind := policy.number_kind(place, numbers[text]):
            matches.private.add(_Value(text, kind, place.path))
        else:
            matches.others[place.path, text] += counts[numbers[text]]


def _match_texts(column: ColumnTexts, policy: Policy, words: WordIndex, matches: _Matches) -> None:
    place, treatment = column.place, policy.treatment(column.place)
    known = policy.shape.fields.get(place.path)
    has_only_timestamps = known and known.format == "timestamp" and not known.misfits
    if not column.texts or (treatment.time_layout and has_only_timestamps):
        return
    counts = Counter(column.texts)
    for written in words.possible(list(counts)):
        text = written.strip()
        if not place.key and (place.path, text) in matches.others:  # judged before
            matches.others[place.path, text] += counts[written]
            continue
        spans = policy.pieces(place, text).spans
        # A person's name in the source is a leak of its own.
        is_person = treatment.text_kind is Kind.PERSON and text in policy.mentions
        if spans or (is_person and not is_plain(text)):
            kind = spans[0].kind if spans else Kind.PERSON
            matches.private.add(_Value(text, kind, place.path))
        else:
            matches.others[place.path, text] += counts[written]
    has_ids = known and known.format in ("id", "uuid", "hex") and treatment.hint is Holds.IDS
    if not (treatment.time_layout or treatment.is_numeric or has_ids):
        _match_parts("\n".join(counts), place, policy, words, matches)


def _match_parts(
    joined: str, place: Place, policy: Policy, words: WordIndex, matches: _Matches
) -> None:
    """The address in a note and the surname of a name are private alone."""
    treatment = policy.treatment(place)
    parts = dict(values_in(joined, find_private(joined)))
    if treatment.text_kind in (Kind.PERSON, Kind.NAME):
        parts.update(dict.fromkeys(_NAME_PART.findall(joined), treatment.text_kind))
    for text in words.possible(list(parts)):
        is_spared = parts[text] is not Kind.EMAIL and (
            text in policy.mentions or text.lower() in policy.mentions.words
        )
        if not is_spared and not treatment.is_measure(text):
            matches.private.add(_Value(text, parts[text], place.path))


def _doubt(value: _Value) -> tuple[bool, str, str]:
    return value.kind in (Kind.NAME, Kind.TEXT, Kind.CHOSEN), value.field or "", value.kind


def _without_parts(findings: Iterable[AuditFinding]) -> Iterator[AuditFinding]:
    """Leave out a surname, say, where the full name is reported on the same line."""
    by_line = defaultdict(list)
    for each in findings:
        by_line[each.file, each.line, each.field].append(each)
    for group in by_line.values():
        phrases = [each.value for each in group if " " in each.value]
        parts = set(WORD.findall(" ".join(phrases)))
        yield from (each for each in group if each.value not in parts)
