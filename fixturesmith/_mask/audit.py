"""Finding a ledger's private values in other files."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from fixturesmith._core.collector import collector_paused
from fixturesmith._ledger.ledger import FileLedger
from fixturesmith._ledger.parallel import map_parts
from fixturesmith._ledger.records import Batch, Skip, runs_of_rows
from fixturesmith._mask.haystack import Haystack, Sieve
from fixturesmith._mask.masker import Masker
from fixturesmith._mask.policy.policy import Policy
from fixturesmith._mask.text.spans import Kind, values_in
from fixturesmith._mask.text.words import WORD
from fixturesmith._mask.titles import title_spans

# Rows are looked at by the thousand, so that a value which recurs is judged seldom.
_ROWS_AT_ONCE = 2_000
# Each worker gets a copy of the sieve, so a larger one is used in this process only.
_LARGEST_SIEVE_SENT = 500_000


@dataclass(frozen=True)
class Leak:
    file: str
    # The first line of the file that holds the value.
    line: int
    kind: Kind
    # The ledger's field that holds it; None for the lines around a CSV table.
    field: str | None
    value: str


@dataclass(frozen=True)
class Audit:
    ledger: str
    files: int
    rows: int
    # How many fields of the ledger hold private values.
    private_fields: int
    skipped: Sequence[Skip]
    leaks: Sequence[Leak]


class _Suspect(NamedTuple):
    value: str
    kind: Kind
    field: str | None


@dataclass
class _Sifted:
    """What is left of a part of the ledger once the files' words have ruled out the rest."""

    private_fields: set[str | None] = field(default_factory=set)
    # The private values that may be in the files, with their kinds and fields.
    suspects: set[_Suspect] = field(default_factory=set)

    def add(
        self, path: str | None, values: Mapping[str, Kind], sieve: Sieve, policy: Policy
    ) -> None:
        if values:
            self.private_fields.add(path)
        for value in sieve.passing(values):
            if policy.vocabulary.is_telling(value, values[value]):
                self.suspects.add(_Suspect(value, values[value], path))


def audit_files(
    haystack: Haystack, ledger: FileLedger, masker: Masker, on_progress: Callable[[float], None]
) -> Audit:
    """Sift the private values as the ledger streams by, so that memory follows the files."""
    policy, sieve = masker.policy, haystack.sieve
    settings = ledger.settings
    if len(sieve) > _LARGEST_SIEVE_SENT:
        settings = replace(settings, jobs=1, scheduler=None)
    whole = _Sifted()
    for title in ledger.titles:
        whole.add(None, dict(values_in(title, title_spans(title))), sieve, policy)
    for part in map_parts(ledger, partial(_sift, policy, sieve), settings, on_progress):
        whole.private_fields |= part.private_fields
        whole.suspects |= part.suspects
    # A value is reported once, as its surest kind, however the ledger was split.
    by_value = {each.value: each for each in sorted(whole.suspects, key=_doubt, reverse=True)}
    leaks = (
        Leak(file, line, kind, path and masker.path(path), value)
        for value, kind, path in by_value.values()
        for file, line in haystack.lines_with(value, kind).items()
    )
    return Audit(
        ledger=ledger.name,
        files=len(haystack),
        rows=policy.shape.rows,
        private_fields=len(whole.private_fields),
        skipped=ledger.skipped,
        leaks=sorted(_without_parts(leaks), key=lambda leak: (leak.file, leak.line, leak.value)),
    )


@collector_paused()
def _sift(policy: Policy, sieve: Sieve, batches: Iterator[Batch]) -> _Sifted:
    sifted = _Sifted()
    for rows in runs_of_rows(batches, _ROWS_AT_ONCE):
        for column in policy.columns(rows):
            sifted.add(column.place.path, policy.private_values(column), sieve, policy)
    return sifted


def _doubt(suspect: _Suspect) -> tuple[bool, str, Kind]:
    return suspect.kind in (Kind.NAME, Kind.TEXT, Kind.CHOSEN), suspect.field or "", suspect.kind


def _without_parts(leaks: Iterable[Leak]) -> Iterator[Leak]:
    """Leave out a surname, say, where the full name is reported on the same line."""
    by_line = defaultdict(list)
    for leak in leaks:
        by_line[leak.file, leak.line, leak.field].append(leak)
    for group in by_line.values():
        parts = {word for leak in group if " " in leak.value for word in WORD.findall(leak.value)}
        yield from (leak for leak in group if leak.value not in parts)
