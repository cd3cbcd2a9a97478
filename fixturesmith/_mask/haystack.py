"""The files of an audit, as text to search, however they are encoded and escaped."""

import codecs
import gzip
import html
import json
import re
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, pairwise
from pathlib import Path
from urllib.parse import unquote

from fixturesmith._core.errors import Error
from fixturesmith._core.project_files import project_files, shown_path
from fixturesmith._core.words import listed
from fixturesmith._mask.text.spans import Kind
from fixturesmith._mask.text.words import WORD, fold, stands_alone, words_of

# A wrong guess would hide a leak, so bytes that are not UTF-8 are searched in all of these.
_ENCODINGS = ("utf-8", "cp1252", "cp1250", "cp1251", "gb18030", "big5", "cp932", "cp949")
_WIDE_ENCODINGS = ("utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
_ARCHIVES = (
    b"PK\x03\x04",
    b"PAR1",
    b"%PDF",
    b"\xfd7zXZ",
    b"\x28\xb5\x2f\xfd",
    b"BZh91AY",
    b"7z\xbc",
)
_MAX_BYTES = 1 << 29
_ESCAPE = re.compile(r"""(?:\\u[\da-fA-F]{4})+|\\x[\da-fA-F]{2}|\\["'\\/bfnrt]""")
_DEEPEST_ESCAPING = 4
_SPACE = re.compile(r"[^\S ]")
_BETWEEN_DIGITS = re.compile(r"(?<=\d)[ ().-]{1,2}(?=\d)")


class Sieve(set[str | tuple[str, str]]):
    """The folded words of some text, and its pairs of neighbouring words."""

    def passes(self, value: str) -> bool:
        """False if the text can't hold this value. This rules out most values without a search."""
        words = words_of(value)
        return self.issuperset(words) and self.issuperset(pairwise(words))

    def passing(self, values: Mapping[str, Kind]) -> Iterator[str]:
        for value, kind in values.items():
            if value.isalnum() and value.isascii():  # one word, as ids are
                if value.lower() in self:
                    yield value
            elif any(map(self.passes, _spellings(value, kind))):
                yield value


class Haystack:
    """The given files, and those in the given folders. `encoding` is the ledger's."""

    def __init__(self, paths: Sequence[Path], encoding: str) -> None:
        found = [file for path in paths for file in _files_at(path)]
        if not found:
            raise Error("cannot-audit", f"no files in {listed(map(shown_path, paths))}.")
        self._files = [_File(path, encoding) for path in dict.fromkeys(found)]
        self.sieve = Sieve(chain.from_iterable(file.sieve for file in self._files))

    def __len__(self) -> int:
        return len(self._files)

    def lines_with(self, value: str, kind: Kind) -> dict[str, int]:
        """For each file that holds a value as whole words, in any case, the first such line."""
        return {
            file.name: line
            for spelling in reversed(_spellings(value, kind))
            for file in self._files
            if (line := file.line_of(spelling))
        }


class _File:
    def __init__(self, path: Path, encoding: str) -> None:
        self.name = shown_path(path)
        decoded = _decodings(_read(path), encoding)
        texts = dict.fromkeys(fold(view) for text in decoded for view in _views(text))
        # Each text with its line ends, and with a space in place of each.
        self._texts = [(text, _SPACE.sub(" ", text)) for text in texts]
        self.sieve = Sieve()
        for words in map(WORD.findall, texts):
            self.sieve.update(words, pairwise(words))

    def line_of(self, value: str) -> int | None:
        needle = _SPACE.sub(" ", fold(value))
        for lined, flat in self._texts if self.sieve.passes(value) else ():
            at = flat.find(needle)
            while at >= 0 and not stands_alone(flat, at, at + len(needle)):
                at = flat.find(needle, at + 1)
            if at >= 0:
                feeds, returns, both = (lined.count(end, 0, at) for end in ("\n", "\r", "\r\n"))
                return 1 + feeds + returns - both
        return None


def _files_at(path: Path) -> Iterable[Path]:
    return project_files(path) if path.is_dir() else [path]


def _spellings(value: str, kind: Kind) -> list[str]:
    is_grouped = kind in (Kind.PHONE, Kind.ACCOUNT) and not value.isalnum()
    return [value, _ungrouped(value).lstrip("+(")] if is_grouped else [value]


def _ungrouped(text: str) -> str:
    """Text without the spaces and dashes that group the digits of a card or a phone number."""
    return _BETWEEN_DIGITS.sub("", text)


def _read(path: Path) -> bytes:
    name = shown_path(path)
    try:
        with path.open("rb") as file:
            is_gzip = file.peek(2).startswith(b"\x1f\x8b")
            content = (gzip.GzipFile(fileobj=file) if is_gzip else file).read(_MAX_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or "its gzip data is broken"
        raise Error("cannot-read", f"{name}: can't read: {cause}.") from None
    if len(content) > _MAX_BYTES:
        raise Error("cannot-audit", f"{name} is over {_MAX_BYTES >> 20} MB. Split it first.")
    if content.startswith(_ARCHIVES):
        raise Error(
            "cannot-audit", f"{name} is compressed, so its text is hidden. Unpack it first."
        )
    return content


def _decodings(content: bytes, encoding: str) -> list[str]:
    if b"\0" in content or content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return [content.decode(each, "replace") for each in (*_WIDE_ENCODINGS, "utf-8")]
    try:
        return [content.decode("utf-8")]
    except UnicodeDecodeError:
        return [content.decode(each, "replace") for each in (encoding, *_ENCODINGS)]


def _views(text: str) -> Iterator[str]:
    """A text as written, and with each kind of escape undone. Line numbers stay the same."""
    layers = [text, text.replace('""', '"')]
    for _ in range(_DEEPEST_ESCAPING):
        layers += [_ESCAPE.sub(_unescaped, layer) for layer in layers[-2:]]
    for layer in dict.fromkeys(layers):
        yield layer
        yield _ungrouped(layer)
        yield re.sub(r"(?:%[\da-fA-F]{2})+", lambda m: _SPACE.sub(" ", unquote(m[0])), layer)
        yield re.sub(r"&#?\w{1,30};", lambda m: _SPACE.sub(" ", html.unescape(m[0])), layer)


def _unescaped(match: re.Match[str]) -> str:
    escape = match[0].replace("\\x", "\\u00")
    return "'" if escape == "\\'" else _SPACE.sub(" ", json.loads(f'"{escape}"'))
