"""The bytes that a file holds, with gzip undone and other containers refused."""

from collections.abc import Iterator

from fixturesmith._core.errors import Error
from fixturesmith._ledger.files.snapshot import CHUNK, OnBytes, Snapshot

# Below this size any expansion is harmless.
_FREE_EXPANSION = 16 << 20
_EXPORT = "Export it as CSV or JSONL."
_UNPACK = "Unpack it first, or pipe it in as `-`."
_SIGNATURES = {
    b"PK\x03\x04": f"a spreadsheet or a zip archive. {_EXPORT[:-1]}, or unpack it.",
    b"PK\x05\x06": "an empty zip archive.",
    b"\xd0\xcf\x11\xe0": f"an Excel or other Office file. {_EXPORT}",
    b"%PDF-": f"a PDF file. {_EXPORT}",
    b"PAR1\x15": f"a Parquet file. {_EXPORT}",
    b"ARROW1\0": f"an Arrow file. {_EXPORT}",
    b"Obj\x01": f"an Avro file. {_EXPORT}",
    b"SQLite format 3\0": f"an SQLite database. {_EXPORT}",
    b"\x1f\x8b": f"compressed twice. {_UNPACK}",
    b"\xfd7zXZ": f"compressed with xz. {_UNPACK}",
    b"\x28\xb5\x2f\xfd": f"compressed with zstd. {_UNPACK}",
    b"7z\xbc\xaf": f"a 7-Zip archive. {_UNPACK}",
    **{b"BZh%d1AY" % level: f"compressed with bzip2. {_UNPACK}" for level in range(1, 10)},
    b"version https://git-lfs": "a Git LFS pointer. Run `git lfs pull`.",
}


def unpacked(snapshot: Snapshot, max_expansion: int, on_bytes: OnBytes = None) -> Iterator[bytes]:
    if not snapshot.gzipped:
        return snapshot.chunks(on_bytes=on_bytes)
    return _gathered(_inflated(snapshot, max_expansion, on_bytes))


def refuse_containers(label: str, start: bytes) -> None:
    for signature, what in _SIGNATURES.items():
        if start.startswith(signature):
            raise Error("not-a-ledger", f"{label} is {what}")
    if start[257:263] in (b"ustar\0", b"ustar "):
        raise Error("not-a-ledger", f"{label} is a tar archive. {_UNPACK}")


def _inflated(snapshot: Snapshot, max_expansion: int, on_bytes: OnBytes) -> Iterator[bytes]:
    import zlib

    member = None
    taken = given = 0
    for data in snapshot.chunks(on_bytes=on_bytes):
        taken += len(data)
        more = True
        while more:
            if member is None or member.eof:
                # Appending to a gzip file adds a member, and some tools pad with zeros.
                if not (data := data.lstrip(b"\0")):
                    break
                member = zlib.decompressobj(wbits=31)
            try:
                piece = member.decompress(data, CHUNK)
            except zlib.error:
                raise Error("bad-gzip", f"{snapshot.label}: the gzip data is damaged.") from None
            data = member.unused_data if member.eof else member.unconsumed_tail
            more = bool(data or piece)
            given += len(piece)
            if given > max(_FREE_EXPANSION, max_expansion * (taken - len(data))):
                raise Error(
                    "expands-too-far",
                    f"{snapshot.label} expands to more than {max_expansion:,} times its size. "
                    "Raise the limit with --max-expansion.",
                )
            yield piece
    if member and not member.eof:
        raise Error(
            "bad-gzip", f"{snapshot.label}: the gzip data is cut short. Is it still being written?"
        )


def _gathered(pieces: Iterator[bytes]) -> Iterator[bytes]:
    """Chunks of the usual size, even from a file with one gzip member for each row."""
    gathered = bytearray()
    for piece in pieces:
        gathered += piece
        if len(gathered) >= CHUNK:
            yield bytes(gathered[:CHUNK])
            del gathered[:CHUNK]
    if gathered:
        yield bytes(gathered)
