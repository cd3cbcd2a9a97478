"""The strings in the project's source and in the rules at hand. What code names, code needs."""

import json
import re
from collections.abc import Iterable, Iterator
from importlib.util import decode_source
from pathlib import Path

from fixturesmith._core.project_files import project_files
from fixturesmith._core.settings import project_root
from fixturesmith._mask.text.words import TOKEN, UNSPACED, fold

# For each language, how a comment is written.
_COMMENTS = {
    **dict.fromkeys((".py", ".ipynb", ".r", ".rb", ".sh", ".jq"), r"#.*"),
    **dict.fromkeys((".js", ".ts", ".go", ".rs", ".java"), r"//.*|/\*(?s:.*?)\*/"),
    ".sql": r"--.*|/\*(?s:.*?)\*/",
}
# Parsing a large project would take longer than all the rest of a run, so strings are only lexed.
_LONG_STRING = r'''"""(?s:.*?)"""|\'\'\'(?s:.*?)\'\'\''''
_STRING = rf"""{_LONG_STRING}|"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'"""
_DOCSTRING = rf"(?:\A|:[ \t]*\r?\n|\n\r?\n)\s*+[rR]?(?:{_LONG_STRING})"
_ESCAPE = re.compile(r"\\(?:u([\da-fA-F]{4})|x([\da-fA-F]{2})|(.))")
# The parts of a query or a pattern: "kind == 'Refund'", "^(INV|CRN)".
_INNER_STRING = re.compile(r"""'([^']+)'|"([^"]+)\"""")
_PATTERN_SYNTAX = re.compile(r"[|()^$%*\[\]{}?\0]")
_DATA_FOLDERS = frozenset(("fixtures", "testdata", "test_data", "snapshots", "__snapshots__"))
_TEST_FILE = re.compile(r"(?:^|/)(?:tests?/|test_|conftest\.py)|[._](?:test|spec)\.\w+$")
_DOTTED_NAME = re.compile(r"(?<![\w@.-])[\w-]+(?:\.[\w-]+)+")
# A longer file is generated, and a longer string is a template or pasted data.
_MAX_FILE_BYTES = 1 << 20
_MAX_STRING_LENGTH = 2_000
# Shorter strings turn up inside other words by chance.
_MIN_INFIX = 4
_MAX_INFIX = 30


class Mentions:
    """Strings that code holds, all folded, since rules often fold what they compare."""

    def __init__(self, strings: Iterable[str] = (), in_tests: Iterable[str] = ()) -> None:
        self.strings: set[str] = set()
        for text in strings:
            self.strings.update(fold(part).strip() for part in _parts(text))
        self.strings.discard("")
        # A test may hold a pasted real row, so its strings count for less.
        self.in_tests = {fold(text).strip() for text in in_tests}
        joined = "\n".join(self.strings)
        words: set[str] = {word for word in TOKEN.findall(joined) if not word.isdigit()}
        self.words = {word for word in words if len(word) > 1 or not word.isascii()}
        self.strings.update(_DOTTED_NAME.findall(joined))

    def __contains__(self, text: str) -> bool:
        return fold(text) in self.strings

    def prefix_length(self, folded: str) -> int:
        """How much of a text's start is a string of the code, as for `startswith("INV")`."""
        for end in range(min(len(folded) - 1, _MAX_INFIX), 1, -1):
            prefix = folded[:end]
            if prefix in self.strings:
                runs_on = (prefix[-1] + folded[end]).isalpha()
                if not runs_on and not (prefix[-1].isdigit() and end > _MIN_INFIX):
                    return end
        return 0

    def infix(self, word: str) -> tuple[int, int] | None:
        """Where the longest string of the code lies in a word: `steuer` in `quellensteuer`."""
        if not self.strings or len(word) > 2 * _MAX_INFIX:
            return None
        shortest = 2 if UNSPACED.search(word) else _MIN_INFIX
        for length in range(min(len(word) - 1, _MAX_INFIX), shortest - 1, -1):
            for start in range(len(word) - length + 1):
                part = word[start : start + length]
                if part in self.strings and part.isalpha():
                    return start, start + length
        return None


def project_mentions(of_rules: Iterable[str]) -> Mentions:
    """What these strings and the source of the project around the current folder mention."""
    root = project_root()
    strings = list(of_rules)
    in_tests: list[str] = []
    for path in _source_files(root):
        relative = path.relative_to(root)
        if not _DATA_FOLDERS.isdisjoint(relative.parts):
            continue
        if _TEST_FILE.search(relative.as_posix()):
            in_tests += _strings_in(path)
        else:
            strings += _strings_in(path)
    return Mentions(strings, in_tests)


def _source_files(root: Path) -> list[Path]:
    if any((root / mark).exists() for mark in ("pyproject.toml", "setup.py", ".git")):
        return project_files(root, tuple(_COMMENTS))
    # Outside a project this may be a home folder, and all that is under it.
    return [path for path in root.glob("*.*") if path.suffix.lower() in _COMMENTS]


def _strings_in(path: Path) -> Iterator[str]:
    suffix = path.suffix.lower()
    try:
        if suffix == ".ipynb":
            source = _notebook_code(path)
        elif path.stat().st_size <= _MAX_FILE_BYTES:
            source = decode_source(path.read_bytes())
        else:
            return
    except (OSError, SyntaxError, ValueError, LookupError, TypeError):
        return  # what can't be read mentions nothing, so more is masked
    for literal in re.findall(f"{_DOCSTRING}|{_COMMENTS[suffix]}|({_STRING})", source):
        if 2 < len(literal) <= _MAX_STRING_LENGTH:
            quotes = 3 if literal.startswith(('"""', "'''")) else 1
            yield _ESCAPE.sub(_unescaped, literal[quotes:-quotes])


def _notebook_code(path: Path) -> str:
    """The code cells only, since the outputs show real rows."""
    cells = json.loads(path.read_bytes())["cells"]
    return "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")


def _unescaped(escape: re.Match[str]) -> str:
    if code := escape[1] or escape[2]:
        return chr(int(code, 16))
    # `\n`, and `\b` or `\d` in a pattern, separate two words.
    return "\0" if escape[3].isalpha() else escape[3]


def _parts(text: str) -> Iterator[str]:
    yield text.replace("\0", " ")
    for single, double in _INNER_STRING.findall(text):
        yield from _PATTERN_SYNTAX.split(single or double)
    yield from _PATTERN_SYNTAX.split(text)
