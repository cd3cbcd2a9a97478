"""Finds a file's encoding, and turns every encoding into UTF-8 for the parsers."""

import codecs
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from fixturesmith._core.errors import Error
from fixturesmith._ledger.files.unpacking import refuse_containers

UTF8 = "utf-8"
_MARKS = {
    codecs.BOM_UTF8: UTF8,
    codecs.BOM_UTF32_LE: "utf-32-le",  # starts as the UTF-16 mark does, so it comes first
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_WITHOUT_MARK = {"utf-8-sig": UTF8, "utf-16": "utf-16-le", "utf-32": "utf-32-le"}
_SAMPLE_SIZE = 1 << 16
_CONTROLS = frozenset(range(32)) - frozenset(b"\t\n\r\x0c\x1b")

# Bytes that don't decode become a lone surrogate, and so invalid UTF-8: only their line breaks.
_SPOIL = "fixturesmith.spoil"
codecs.register_error(_SPOIL, lambda error: ("\udcff", error.end))


class Encoding(NamedTuple):
    name: str = UTF8
    # The byte order mark that the file starts with.
    mark: bytes = b""


def find_encoding(label: str, chunks: Iterator[bytes], given: str | None) -> Encoding:
    start = next(chunks, b"")
    refuse_containers(label, start)
    name = _codec_name(given) if given is not None else None
    for mark, marked in _MARKS.items():
        if start.startswith(mark):
            return Encoding(marked, mark)
    wide = _wide_encoding(start[:4096])
    if name:
        either_order = wide and wide.startswith(name)
        return Encoding(wide if wide and either_order else _WITHOUT_MARK.get(name, name))
    if wide:
        return Encoding(wide)
    if _is_binary(start[:4096]):
        raise Error(
            "not-a-ledger",
            f"{label} is binary, not JSONL or CSV. If it is text, name its --encoding.",
        )
    sample = _lines_beyond_ascii(chain([start], chunks))
    if _is_mostly_utf8(sample):
        return Encoding()
    from fixturesmith._ledger.files.code_pages import guess_code_page

    if page := guess_code_page(sample):
        return Encoding(page)
    raise Error("bad-encoding", f"{label} is not UTF-8 or a known code page. Name its --encoding.")


def as_utf8(chunks: Iterable[bytes], encoding: str) -> Iterator[bytes]:
    if encoding == UTF8:
        yield from chunks
        return
    decoder = codecs.getincrementaldecoder(encoding)(_SPOIL)
    for chunk in chunks:
        yield decoder.decode(chunk).encode(UTF8, "surrogatepass")
    yield decoder.decode(b"", final=True).encode(UTF8, "surrogatepass")


def _codec_name(given: str) -> str:
    try:
        # This also refuses codecs that are not for files, such as hex and idna.
        b"a".decode(given, _SPOIL)
        return codecs.lookup(given).name
    except (LookupError, ValueError):
        raise Error(
            "bad-settings", f"--encoding {given} is not known. Try utf-8, utf-16 or cp1252."
        ) from None


def _wide_encoding(start: bytes) -> str | None:
    """UTF-16 or UTF-32 without a mark, told by where the zero bytes of ASCII characters fall."""
    zeros = [start[place::4].count(0) / max(len(start[place::4]), 1) for place in range(4)]
    if min(zeros[2:]) > 0.9 and zeros[0] < 0.1:
        return "utf-32-le"
    if min(zeros[:2]) > 0.9 and zeros[3] < 0.1:
        return "utf-32-be"
    even, odd = (zeros[0] + zeros[2]) / 2, (zeros[1] + zeros[3]) / 2
    if max(even, odd) > 0.3 and min(even, odd) < max(even, odd) / 4:
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _is_binary(start: bytes) -> bool:
    # Text may hold many of one control character, as padding or a delimiter, but not of several.
    counts = [count for control in _CONTROLS if (count := start.count(control))]
    return sum(counts) > len(start) * (0.02 if len(counts) > 4 else 0.8)


def _lines_beyond_ascii(chunks: Iterable[bytes]) -> bytes:
    """Some lines that tell encodings apart, which may come long after the start."""
    sample = bytearray()
    rest = b""
    for chunk in chunks:
        if chunk.isascii() and rest.isascii():
            rest = b""
            continue
        *lines, rest = (rest + chunk).splitlines(keepends=True)
        sample += b"".join(line for line in lines if not line.isascii())
        if len(sample) + len(rest) > _SAMPLE_SIZE:
            break
        if len(sample) > _SAMPLE_SIZE // 64 and _is_mostly_utf8(bytes(sample)):
            return bytes(sample[:_SAMPLE_SIZE])
    sample += rest
    # ASCII, apart from the letters beside other bytes, says nothing and could fill the sample.
    return re.sub(rb"([\0-\x7f]{16})[\0-\x7f]+([\0-\x7f]{16})", rb"\1\2", sample)[:_SAMPLE_SIZE]


def _is_mostly_utf8(sample: bytes) -> bool:
    """A few bad bytes among good UTF-8 are broken lines, not a sign of another encoding."""
    # A character may be cut in two at the end of the sample or of a half-written line.
    text = codecs.getincrementaldecoder(UTF8)("surrogateescape").decode(sample)
    runs = re.findall(r"[^\0-\x7f]+", text)
    if not runs:
        # With no other evidence, that is likely only of JSON, whose lines can't end in a letter.
        return sample.isascii() or sample.lstrip().startswith((b"{", b"["))
    bad = sum(1 for run in runs if re.search("[\udc80-\udcff]", run))
    return bad <= len(runs) - bad
