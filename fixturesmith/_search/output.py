"""`separate -o`: writing a witness as a fixture."""

from contextlib import suppress
from pathlib import Path

from fixturesmith._core.errors import Error
from fixturesmith._core.files import write_atomically
from fixturesmith._core.rows import Row
from fixturesmith._ledger.formats import check_output_suffix
from fixturesmith._ledger.writing import encode_rows
from fixturesmith._search.run import encoder_of
from fixturesmith._source import Source


def check_output_name(output: Path, kind: str) -> None:
    if output.is_dir():
        raise Error("usage", f"{output} is a folder. Give -o a file's name.")
    check_output_suffix(output, kind, "witness")


def write_witness(source: Source, rows: list[Row], output: Path, *, force: bool) -> list[str]:
    """Write the rows. Return a note for each way in which they depart from the ledger's form."""
    notes: list[str] = []
    if (learned := source.learned) and rows:
        pairs = [(None, row) for row in rows]
        content = encode_rows(learned.ledger, pairs, learned.title, notes.append)
    else:
        content = encoder_of(source)(rows)
    if not force and output.is_file() and not _holds(output, content):
        message = f"{output} exists already. Use another -o FILE, or replace it with --force."
        raise Error("would-overwrite", message)
    write_atomically({output: content})
    return notes


def _holds(path: Path, content: bytes) -> bool:
    with suppress(OSError):
        return path.stat().st_size == len(content) and path.read_bytes() == content
    return False
