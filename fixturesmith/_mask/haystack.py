"""Any file as text to search, however it is encoded and escaped."""

import codecs
import gzip
import html
import json
import re
import zlib
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from urllib.parse import unquote

from fixturesmith._core.errors import Error
from fixturesmith._core.project_files import project_files, shown_path
from fixturesmith._core.words import listed
from fixturesmith._mask.known import stands_alone
from fixturesmith._mask.looks import WORD, fold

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
_MOST_BYTES = 1 << 29
_ESCAPE = re.compile(r"""(?:\\u[\da-fA-F]{4})+|\\x[\da-fA-F]{2}|\\["'\\/bfnrt]""")
_DEEPEST_ESCAPING = 4
_SPACE = re.compile(r"[^\S ]")
_BETWEEN_DIGITS = re.compile(r"(?<=\d)[ ().-]{1,2}(?=\d)")


class Haystack:
    def __init__(self, path: Path, encoding: str) -> None:
        self.name = shown_path(path)
        decoded = _decodings(_read(path), encoding)
        texts = dict.fromkeys(fold(view) for text in decoded for view in _views(text))
        # Each text with its line ends, and with a space in place of each.
        self._texts = [(text, _SPACE.sub(" ", text)) for text in texts]
        self._runs: set[str | tuple[str, str]] = set()
        for words in map(WORD.findall, texts):
            self._runs.update(words, pairwise(words))

    def may_hold(self, words: Sequence[str]) -> bool:
        """A quick test: the file has these folded words, and each next to the following one."""
        return self._runs.issuperset(words) and self._runs.issuperset(pairwise(words))

    def line_of(self, value: str) -> int | None:
        """The first line that holds a value as whole words, in any case."""
        needle = _SPACE.sub(" ", fold(value))
        for lined, flat in self._texts:
            at = flat.find(needle)
            while at >= 0 and not stands_alone(flat, at, at + len(needle)):
                at = flat.find(needle, at + 1)
            if at >= 0:
                return len(re.findall(r"\r\n?|\n", lined[:at])) + 1
        return None


def open_haystacks(paths: Sequence[Path], encoding: str) -> list[Haystack]:
    """The given files, and those in the given folders."""
    files = [file for path in paths for file in (project_files(path) if path.is_dir() else [path])]
    if not files:
        raise Error("cannot-audit", f"no files in {listed(map(shown_path, paths))}.")
    return [Haystack(file, encoding) for file in dict.fromkeys(files)]


def squeezed(text: str) -> str:
    """Text without the spaces and dashes that group the digits of a card or a phone number."""
    return _BETWEEN_DIGITS.sub("", text)


def _read(path: Path) -> bytes:
    name = shown_path(path)
    try:
        with path.open("rb") as file:
            is_gzip = file.peek(2).startswith(b"\x1f\x8b")
            content = (gzip.GzipFile(fileobj=file) if is_gzip else file).read(_MOST_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or "its gzip data is broken"
        raise Error("cannot-audit", f"{name}: can't read: {cause}.") from None
    if len(content) > _MOST_BYTES:
        raise Error("cannot-audit", f"{name} is over {_MOST_BYTES >> 20} MB. Split it first.")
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
        yield squeezed(layer)
        yield re.sub(r"(?:%[\da-fA-F]{2})+", lambda m: _SPACE.sub(" ", unquote(m[0])), layer)
        yield re.sub(r"&#?\w{1,30};", lambda m: _SPACE.sub(" ", html.unescape(m[0])), layer)


def _unescaped(match: re.Match[str]) -> str:
    escape = match[0].replace("\\x", "\\u00")
    return "'" if escape == "\\'" else _SPACE.sub(" ", json.loads(f'"{escape}"'))
