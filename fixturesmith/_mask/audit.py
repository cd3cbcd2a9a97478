"""Finding a ledger's private values in other files."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from fixturesmith._core.rows import Row
from fixturesmith._infer.passes import collector_paused
from fixturesmith._ledger.ledger import FileLedger
from fixturesmith._ledger.records import Skip
from fixturesmith._mask.haystack import Haystack
from fixturesmith._mask.masker import Masker
from fixturesmith._mask.policy.policy import Found, Policy
from fixturesmith._mask.text.spans import Kind, values_in
from fixturesmith._mask.text.words import WORD
from fixturesmith._mask.titles import title_spans

# Rows are looked at by the thousand, so that a value which recurs is judged seldom.
_ROWS_AT_ONCE = 2_000
_CHARACTERS_AT_ONCE = 1_000_000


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


@collector_paused()
def audit_files(
    haystack: Haystack, ledger: FileLedger, masker: Masker, on_progress: Callable[[float], None]
) -> Audit:
    """Look up each private value as the ledger streams by, so that memory follows the files."""
    policy = masker.policy
    leaks: dict[tuple[str, str], Leak] = {}
    private_fields = set()
    for path, found in _private_values(ledger, policy, on_progress):
        for value, kind in found:
            private_fields.add(path)
            if haystack.may_hold(value, kind) and policy.vocabulary.is_telling(value, kind):
                for file, line in haystack.lines_with(value, kind):
                    leak = Leak(file, line, kind, path and masker.path(path), value)
                    leaks.setdefault((file, value), leak)
    return Audit(
        ledger=ledger.name,
        files=haystack.file_count,
        rows=policy.shape.rows,
        private_fields=len(private_fields),
        skipped=ledger.skipped,
        leaks=sorted(_without_parts(leaks.values()), key=lambda leak: (leak.file, leak.line)),
    )


def _private_values(
    ledger: FileLedger, policy: Policy, on_progress: Callable[[float], None]
) -> Iterator[tuple[str | None, Found]]:
    for layout in ledger.layouts:
        for title in layout.titles:
            yield None, values_in(title, title_spans(title))
    done = 0
    for rows in _runs_of_rows(ledger):
        for column in policy.columns(rows):
            yield column.place.path, policy.private_values(column)
        done += len(rows)
        on_progress(done / policy.shape.rows)


def _runs_of_rows(ledger: FileLedger) -> Iterator[list[Row]]:
    rows: list[Row] = []
    characters = 0
    for batch in ledger.batches():
        rows += batch.rows()
        characters += batch.size * len(batch.record(0).text)
        if len(rows) >= _ROWS_AT_ONCE or characters >= _CHARACTERS_AT_ONCE:
            yield rows
            rows, characters = [], 0
    yield rows


def _without_parts(leaks: Iterable[Leak]) -> Iterator[Leak]:
    """Leave out a surname, say, where the full name is reported on the same line."""
    by_line = defaultdict(list)
    for leak in leaks:
        by_line[leak.file, leak.line, leak.field].append(leak)
    for group in by_line.values():
        parts = {word for leak in group if " " in leak.value for word in WORD.findall(leak.value)}
        yield from (leak for leak in group if leak.value not in parts)
