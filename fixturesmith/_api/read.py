"""`fixturesmith.read`."""

import warnings
from collections.abc import Iterator
from typing import final

from fixturesmith._core.rows import Row
from fixturesmith._core.settings import load_settings
from fixturesmith._core.words import counted
from fixturesmith._ledger.ledger import FileLedger, Ledger, PathLike, ledger_name, open_ledger
from fixturesmith._ledger.records import Skip


@final
class Rows:
    """The rows of a ledger, as dicts. Each iteration reads the files afresh."""

    def __init__(self, ledger: FileLedger) -> None:
        self._ledger = ledger

    @property
    def guesses(self) -> list[str]:
        """A sentence for each way in which the files depart from plain UTF-8 JSONL or CSV."""
        return list(self._ledger.guesses)

    @property
    def skipped(self) -> list[Skip]:
        """The `file`, `line` and `reason` of each line that the last whole iteration set aside."""
        return list(self._ledger.skipped)

    def __iter__(self) -> Iterator[Row]:
        ledger = ledger_of(self)
        empty = True
        for batch in ledger.batches():
            empty = False
            yield from batch.rows()
        if empty:
            raise ledger.no_rows()
        warn_of_broken_lines(ledger)

    def __repr__(self) -> str:
        return f"fixturesmith.read({', '.join(repr(str(path)) for path in self._ledger.paths)})"


def ledger_of(rows: Rows) -> FileLedger:
    """The ledger behind what `read` returned, as its files are now."""
    rows._ledger = rows._ledger.reopened()
    return rows._ledger


def warn_of_broken_lines(ledger: Ledger) -> None:
    """Warn whoever called the public function that calls this."""
    if first := ledger.log.first_broken:
        count = counted(ledger.log.broken_count, "broken line")
        warnings.warn(f"{first.file}:{first.line}: {first.reason}. Skipped {count}.", stacklevel=3)


def read(
    path: PathLike,
    *more_paths: PathLike,
    input_format: str | None = None,
    encoding: str | None = None,
    delimiter: str | None = None,
    header: bool | None = None,
    title_lines: int | None = None,
    footer_lines: int | None = None,
    rows_at: str | None = None,
    one_table: bool | None = None,
    skip_bad: bool | None = None,
) -> Rows:
    """Read files or folders as one ledger. Values stay exact, and CSV cells stay strings.

    An option that is left out comes from `[tool.fixturesmith]`, or else is guessed. Iterating
    warns of a broken line that it skips, and raises `Error` for any other, or if there are no rows.
    """
    options = {
        "input_format": input_format,
        "encoding": encoding,
        "delimiter": delimiter,
        "header": header,
        "title_lines": title_lines,
        "footer_lines": footer_lines,
        "rows_at": rows_at,
        "one_table": one_table,
        "skip_bad": skip_bad,
    }
    settings = load_settings(ledger_name(path)).overridden(options)
    return Rows(open_ledger([path, *more_paths], settings))
