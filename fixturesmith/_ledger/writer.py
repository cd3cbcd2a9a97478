"""What the writers of all formats share: the titles, a given footer and the encoding."""

import re
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any, NamedTuple

from fixturesmith._core.rows import Row
from fixturesmith._ledger.files.encodings import UTF8, Encoding
from fixturesmith._ledger.files.lines import decoded, line_end, with_ending
from fixturesmith._ledger.layout import Layout, footer_start
from fixturesmith._ledger.records import Record

# A row to write, with the real record that it was made from, if any.
Pair = tuple[Record | None, Row]

# A fallback is a change of form that lets a few rows read back as the ledger did. It is named by
# the words that tell the user of it.
IN_UTF8 = "it is in UTF-8"
NO_TITLES = "it has no title lines"


class WriteRequest(NamedTuple):
    """What is to be written."""

    pairs: Sequence[Pair]
    mask_title: Callable[[str], str]
    # False for the file that a rule is handed.
    is_fixture: bool


class Writer(ABC):
    """Writes rows in the form of a ledger's first file."""

    def __init__(self, layouts: Sequence[Layout], request: WriteRequest) -> None:
        self.layout = layouts[0]
        self.file = self.layout.file
        self.request = request
        # What reading the result has to give.
        self.rows = [row for _, row in request.pairs]

    @abstractmethod
    def texts(self, fallbacks: Collection[str]) -> Iterable[str]:
        """The titles, header and rows. Each may have its own line end."""

    @abstractmethod
    def exact_settings(self, fallbacks: Collection[str]) -> dict[str, Any]:
        """The format's own settings that leave nothing to guess."""

    def fallbacks(self) -> list[str]:
        """Those that would change something, from the least likely to upset a parser."""
        found = []
        if self.file.encoding.name != UTF8:
            found.append(IN_UTF8)
        if self.layout.titles and self.file.settings.title_lines is None:
            found.append(NO_TITLES)
        return found

    def encoding(self, fallbacks: Collection[str]) -> Encoding:
        return Encoding() if IN_UTF8 in fallbacks else self.file.encoding

    def encode(self, fallbacks: Collection[str] = ()) -> bytes:
        """Raises UnicodeEncodeError if the ledger's encoding can't hold the text."""
        name, mark = self.encoding(fallbacks)
        texts = [*self.texts(fallbacks), *self.masked(self._given_footer())]
        lines = (text if line_end(text) else text + self.file.newline for text in texts)
        return mark + "".join(lines).encode(name)

    def masked(self, lines: Iterable[str]) -> list[str]:
        """Titles or footers, less their private words."""
        masked = []
        for line in lines:
            if line.strip(" \t\r\n,;|"):
                text = re.sub("[\udc80-\udcff]+", "?", line.rstrip("\r\n"))
                line = self.request.mask_title(text) + line_end(line)
            masked.append(line)
        return masked

    def _given_footer(self) -> list[str]:
        """With --footer-lines, a fixture that had no footer would lose its last rows."""
        count = self.file.settings.footer_lines
        if not count:
            return []
        blocks = with_ending(self.file.blocks(self.file.text()), self.layout.footer_window)
        [ending] = deque(blocks, maxlen=1)
        return list(map(decoded, ending.lines[footer_start(ending, count) :]))
