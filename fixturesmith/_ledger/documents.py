"""Small files and texts that are held whole, such as those that a test writes."""

import gzip
from collections.abc import Sequence
from pathlib import Path

from fixturesmith._core import paths
from fixturesmith._core.rows import Row, to_json
from fixturesmith._core.settings import Overrides, Settings
from fixturesmith._ledger.files.snapshot import take_snapshot
from fixturesmith._ledger.files.text_file import TextFile
from fixturesmith._ledger.formats import format_named
from fixturesmith._ledger.ledger import open_bytes
from fixturesmith._ledger.writing import encoder_like


class Document:
    """The rows in a text or in a file's bytes, and the way to write others in their place."""

    def __init__(self, content: str | bytes, kind: str, reading: Overrides | None = None) -> None:
        """Raises Error if the content is not of this kind. Broken lines are passed over.

        `reading` is that of the ledger's shape. The content need not be in the ledger's form.
        """
        self._is_text = isinstance(content, str)
        data = content.encode("utf-8", "replace") if isinstance(content, str) else content
        rows_at = (reading or {}).get("rows_at")
        # The first key stands in every wrapper. Without it, the rows are bare.
        if rows_at and to_json(paths.split(rows_at)[0]).encode() not in data:
            rows_at = None
        settings = Settings(input_format=kind, rows_at=rows_at, skip_bad=True)
        self._ledger = open_bytes(f"rows{format_named(kind).suffixes[0]}", data, settings)
        self.rows = list(self._ledger)
        if self._ledger.log.first_broken and not self.rows:
            raise self._ledger.no_rows()
        self._encode = encoder_like(self._ledger)

    def with_rows(self, rows: Sequence[Row]) -> str | bytes:
        """The content with other rows, in the same type, compression, encoding and dialect."""
        content = self._encode(rows)
        if self._is_text:
            return content.decode()
        is_gzipped = self._ledger.files[0].snapshot.gzipped
        return gzip.compress(content, mtime=0) if is_gzipped else content


def read_text(path: Path, encoding: str | None = None) -> str:
    """Any file as text, gunzipped. Bytes that don't fit the encoding become U+FFFD.

    Without an `encoding` it is detected, and a binary file raises Error("not-a-ledger").
    """
    file = TextFile(0, take_snapshot(path), Settings(encoding=encoding))
    return b"".join(file.text()).decode(errors="replace")
