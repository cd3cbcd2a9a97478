"""The files of an audit, as text to search, however they are encoded and escaped."""

import html
import json
import re
import string
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, compress, pairwise
from pathlib import Path
from urllib.parse import unquote

from fixturesmith._core.errors import Error
from fixturesmith._core.project_files import project_files, shown_path
from fixturesmith._core.words import listed
from fixturesmith._ledger.documents import read_text
from fixturesmith._mask.text.words import fold, folded_words, stands_alone

# How zip, Parquet, PDF, xz, Zstandard, bzip2 and 7z files start, read as Latin-1.
_ARCHIVES = ("PK\x03\x04", "PAR1", "%PDF", "\xfd7zXZ", "\x28\xb5\x2f\xfd", "BZh91AY", "7z\xbc")
_MAX_BYTES = 1 << 29
_ESCAPE = re.compile(r"""(?:\\u[\da-fA-F]{4})+|\\x[\da-fA-F]{2}|\\["'\\/bfnrt]""")
_MAX_ESCAPE_DEPTH = 4
_PUNCTUATION_AS_SPACES = str.maketrans(dict.fromkeys(string.punctuation, " "))
_SPACE = re.compile(r"[^\S ]")
# A card or a phone number, which a file may have without its spaces and dashes.
_GROUPED = re.compile(r"\d{3}[ ).-] ?\d{3,4}[ .-]?\d\d")
_BETWEEN_DIGITS = re.compile(r"(?<=\d)[ ().-]{1,2}(?=\d)")


class WordIndex(set[str | tuple[str, str]]):
    """The folded words of some text, and its pairs of neighbouring words."""

    @classmethod
    def of(cls, texts: Iterable[str]) -> "WordIndex":
        index = cls()
        for words in map(folded_words, texts):
            index.update(words, pairwise(words))
        return index

    def may_hold(self, value: str) -> bool:
        """False if the text can't hold this value. This rules out most values without a search."""
        if value.isalnum() and value.isascii():
            return value.lower() in self
        for spelling in _spellings(value):
            words = folded_words(spelling)
            if words and self.issuperset(words) and self.issuperset(pairwise(words)):
                return True
        return False

    def possible(self, values: Sequence[str]) -> Iterator[str]:
        """The values that the text may hold. Most of a large ledger's pass through here."""
        joined = "\0".join(values)
        lines = joined.lower().translate(_PUNCTUATION_AS_SPACES).split("\0")
        if joined.isascii() and len(lines) == len(values) and not _GROUPED.search(joined):
            values = list(compress(values, map(self.issuperset, map(str.split, lines))))
        return filter(self.may_hold, values)


class Haystack:
    """The files to search: those given, and those in given folders. `encoding` is the ledger's."""

    def __init__(self, paths: Sequence[Path], encoding: str) -> None:
        found: list[Path] = []
        for path in paths:
            found += project_files(path) if path.is_dir() else [path]
        if not found:
            raise Error("cannot-audit", f"no files in {listed(map(shown_path, paths))}.")
        self._files = [_File(path, encoding) for path in dict.fromkeys(found)]
        self.words = WordIndex(chain.from_iterable(file.words for file in self._files))

    def __len__(self) -> int:
        return len(self._files)

    def lines_with(self, value: str) -> dict[str, int]:
        """For each file that holds a value as whole words, in any case, the first such line."""
        lines: dict[str, int] = {}
        for spelling in _spellings(value):
            for file in self._files:
                if line := file.line_of(spelling):
                    lines.setdefault(file.name, line)
        return lines


class _File:
    def __init__(self, path: Path, encoding: str) -> None:
        self.name = shown_path(path)
        texts: dict[str, None] = {}
        for decoded in _decodings(path, encoding):
            texts |= dict.fromkeys(map(fold, _views(decoded)))
        # Each text with its line ends, and with a space in place of each.
        self._texts = [(text, _SPACE.sub(" ", text)) for text in texts]
        self.words = WordIndex.of(texts)

    def line_of(self, value: str) -> int | None:
        if not self.words.may_hold(value):
            return None
        needle = _SPACE.sub(" ", fold(value))
        for lined, flat in self._texts:
            at = flat.find(needle)
            while at >= 0 and not stands_alone(flat, at, at + len(needle)):
                at = flat.find(needle, at + 1)
            if at >= 0:
                feeds, returns, both = (lined.count(end, 0, at) for end in ("\n", "\r", "\r\n"))
                return 1 + feeds + returns - both
        return None


def _spellings(value: str) -> list[str]:
    is_grouped = _GROUPED.search(value) and not re.search(r"[^\W\d]", value[4:])
    return [value, _ungrouped(value).lstrip("+(")] if is_grouped else [value]


def _ungrouped(text: str) -> str:
    """Text without the spaces and dashes that group the digits of a card or a phone number."""
    return _BETWEEN_DIGITS.sub("", text)


def _decodings(path: Path, ledger_encoding: str) -> list[str]:
    """A file as text, in the likeliest encodings: one wrong guess would hide a leak."""
    name = shown_path(path)
    if path.is_file() and path.stat().st_size > _MAX_BYTES:
        raise Error("cannot-audit", f"{name} is over {_MAX_BYTES >> 20} MB. Split it first.")
    try:
        latin = read_text(path, "latin-1")
    except Error as error:
        raise Error("cannot-read", error.message) from None
    if latin.startswith(_ARCHIVES):
        raise Error(
            "cannot-audit", f"{name} is compressed, so its text is hidden. Unpack it first."
        )
    if latin.isascii() and "\0" not in latin:
        return [latin]
    texts = [read_text(path, "utf-8"), read_text(path, ledger_encoding), latin]
    with suppress(Error):  # a binary file, such as an image, is in no encoding
        texts.append(read_text(path))
    return texts


def _views(text: str) -> Iterator[str]:
    """A text as written, and with each kind of escape undone. Line numbers stay the same."""
    layers = [text, text.replace('""', '"')]
    for _ in range(_MAX_ESCAPE_DEPTH):
        layers += [_ESCAPE.sub(_unescaped, layer) for layer in layers[-2:]]
    for layer in dict.fromkeys(layers):
        yield layer
        yield _ungrouped(layer)
        yield re.sub(r"(?:%[\da-fA-F]{2})+", lambda m: _SPACE.sub(" ", unquote(m[0])), layer)
        yield re.sub(r"&#?\w{1,30};", lambda m: _SPACE.sub(" ", html.unescape(m[0])), layer)


def _unescaped(match: re.Match[str]) -> str:
    escape = match[0].replace("\\x", "\\u00")
    return "'" if escape == "\\'" else _SPACE.sub(" ", json.loads(f'"{escape}"'))
