"""Names a file's encoding, and turns every encoding into UTF-8 for the parsers."""

import codecs
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from fixturesmith._core.errors import Error

UTF8 = "utf-8"
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF8: UTF8,
    codecs.BOM_UTF32_LE: "utf-32-le",  # starts as the UTF-16 mark does, so it comes first
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}

# Bytes that don't decode become a lone surrogate, and so invalid UTF-8: only their line breaks.
_AS_SURROGATE = "fixturesmith.surrogate"
codecs.register_error(_AS_SURROGATE, lambda error: ("\udcff", error.end))


class Encoding(NamedTuple):
    name: str = UTF8
    # The byte order mark that the file starts with.
    mark: bytes = b""


def find_encoding(
    label: str, sample: bytes, given: str | None = None, likely: Collection[str] = ()
) -> Encoding:
    """What the byte order mark says, or the user, or else chardet, from among the `likely`."""
    name = _codec_name(given, sample) if given is not None else None
    for mark, marked in _BYTE_ORDER_MARKS.items():
        if sample.startswith(mark):
            return Encoding(marked, mark)
    if name or _is_utf8(sample):
        return Encoding(name or UTF8)
    import chardet

    found = chardet.detect(
        sample,
        max_bytes=len(sample),
        encoding_era=chardet.EncodingEra.ALL if likely else chardet.EncodingEra.MODERN_WEB,
        include_encodings=likely or None,
        no_match_encoding=None,
    )
    if found["encoding"] is None:
        raise Error(
            "not-a-ledger",
            f"{label} is binary ({found['mime_type']}). Unpack it, or export it as CSV or JSONL. "
            "If it is text, name its --encoding.",
        )
    return Encoding(_codec_name(found["encoding"], sample))


def _is_utf8(sample: bytes) -> bool:
    """Loading chardet would double a short run, and one torn line would mislead it."""
    text, _ = codecs.utf_8_decode(sample, "replace")
    beyond_ascii = len(text) - len(text.encode("ascii", "ignore"))
    return 2 * text.count("\ufffd") <= beyond_ascii and b"\0" not in sample[:128]


def as_utf8(chunks: Iterable[bytes], encoding: str) -> Iterator[bytes]:
    if encoding == UTF8:
        yield from chunks
        return
    for text in codecs.iterdecode(chunks, encoding, _AS_SURROGATE):
        yield text.encode(UTF8, "surrogatepass")


def _codec_name(given: str, sample: bytes) -> str:
    """The name of a codec that writes no byte order mark of its own."""
    try:
        # This also refuses codecs that are not for files, such as hex and idna.
        b"a".decode(given, _AS_SURROGATE)
        name = codecs.lookup(given).name
    except (LookupError, ValueError):
        raise Error(
            "bad-settings", f"--encoding {given} is not known. Try utf-8, utf-16 or cp1252."
        ) from None
    if name in ("utf-16", "utf-32"):
        return f"{name}-be" if sample.startswith(b"\0") else f"{name}-le"
    return name.removesuffix("-sig")
