"""The bytes that a file holds, with gzip undone."""

import io
from collections.abc import Iterator
from typing import Any

from fixturesmith._core.errors import Error
from fixturesmith._ledger.files.snapshot import CHUNK, OnBytes, Snapshot

# Below this size any expansion is harmless.
_FREE_EXPANSION = 16 << 20


def unpacked(snapshot: Snapshot, max_expansion: int, on_bytes: OnBytes = None) -> Iterator[bytes]:
    chunks = snapshot.chunks(on_bytes=on_bytes)
    return _gunzipped(snapshot.label, chunks, max_expansion) if snapshot.gzipped else chunks


def _gunzipped(label: str, chunks: Iterator[bytes], max_expansion: int) -> Iterator[bytes]:
    import gzip
    import zlib

    stored = _ChunksAsFile(chunks)
    try:
        with gzip.open(io.BufferedReader(stored)) as file:
            while chunk := file.read(CHUNK):
                if file.tell() > max(_FREE_EXPANSION, max_expansion * stored.taken):
                    raise Error(
                        "expands-too-far",
                        f"{label} expands to more than {max_expansion:,} times its size. "
                        "Raise the limit with --max-expansion.",
                    )
                yield chunk
    except EOFError:
        message = f"{label}: the gzip data is cut short. Is it still being written?"
        raise Error("bad-gzip", message) from None
    except (gzip.BadGzipFile, zlib.error):
        raise Error("bad-gzip", f"{label}: the gzip data is damaged.") from None


class _ChunksAsFile(io.RawIOBase):
    """gzip must read the snapshot, since the file itself may grow or be replaced."""

    def __init__(self, chunks: Iterator[bytes]) -> None:
        self.taken = 0
        self._chunks = chunks
        self._current = io.BytesIO()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        count = self._current.readinto(buffer)
        if not count:
            self._current = io.BytesIO(next(self._chunks, b""))
            count = self._current.readinto(buffer)
        self.taken += count
        return count
