"""Finding a ledger's private values in other files."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from fixturesmith._core.rows import Row
from fixturesmith._ledger.ledger import FileLedger
from fixturesmith._ledger.lines import BATCH_ROWS
from fixturesmith._ledger.snapshot import CHUNK
from fixturesmith._mask.haystack import Haystack, squeezed
from fixturesmith._mask.kinds import Kind
from fixturesmith._mask.looks import words_of
from fixturesmith._mask.masker import Masker
from fixturesmith._mask.titles import title_spans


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
    fields: int
    # Lines of the ledger that were set aside, and so not looked at.
    skipped: int
    leaks: list[Leak]


def audit_files(
    files: Sequence[Haystack],
    ledger: FileLedger,
    masker: Masker,
    on_progress: Callable[[float], None],
) -> Audit:
    """Look up each private value as the ledger streams by, so that memory follows the files."""
    policy = masker.policy
    found: dict[tuple[str, str], Leak] = {}
    fields: set[str | None] = set()
    rows = 0

    def look_up(path: str | None, value: str, kind: Kind) -> None:
        fields.add(path)
        spellings = [value]
        if kind in (Kind.PHONE, Kind.ACCOUNT) and not value.isalnum():
            spellings.append(squeezed(value).lstrip("+("))
        for spelling in spellings:
            words = words_of(spelling)
            for file in files:
                if not file.may_hold(words) or (file.name, value) in found:
                    continue
                if policy.public.is_telling(value, kind) and (line := file.line_of(spelling)):
                    field = path and masker.path(path)
                    found[file.name, value] = Leak(file.name, line, kind, field, value)

    for title in (title for layout in ledger.layouts for title in layout.titles):
        for start, end, kind in title_spans(title):
            look_up(None, title[start:end], kind)
    for run in _runs(ledger):
        rows += len(run)
        on_progress(rows / policy.shape.rows)
        for column in policy.columns(run):
            for value, kind in policy.private_values(column):
                look_up(column.place.path, value, kind)
    leaks = sorted(_whole(found.values()), key=lambda leak: (leak.file, leak.line))
    return Audit(policy.shape.name, len(files), rows, len(fields), len(ledger.skipped), leaks)


def _runs(ledger: FileLedger) -> Iterator[list[Row]]:
    """Rows by the thousand, unless they are long, so a value that recurs is looked up seldom."""
    run: list[Row] = []
    characters = 0
    for batch in ledger.batches():
        run += batch.rows()
        characters += batch.size * len(batch.record(0).text)
        if len(run) >= BATCH_ROWS or characters >= CHUNK:
            yield run
            run, characters = [], 0
    yield run


def _whole(leaks: Iterable[Leak]) -> Iterator[Leak]:
    """Leave out a surname, say, where the full name is reported on the same line."""
    by_line: dict[tuple[str, int, str | None], list[Leak]] = {}
    for leak in leaks:
        by_line.setdefault((leak.file, leak.line, leak.field), []).append(leak)
    for group in by_line.values():
        values = "\0".join(leak.value for leak in group if leak.kind is Kind.PERSON)
        yield from (
            leak for leak in group if leak.kind is not Kind.NAME or leak.value not in values
        )
