"""A mutant is one span of a source file with another text in its place."""

import hashlib
import warnings
from dataclasses import dataclass
from functools import cached_property

from fixturesmith._mutants.source import PythonFile

# The kind of a mutant that the user spells out.
GIVEN = "given"


@dataclass(frozen=True)
class Mutant:
    """`replacement` in place of the text from `start` to `end`."""

    source: PythonFile
    start: int
    end: int
    replacement: str
    # The mistake that it stands for, or GIVEN.
    kind: str
    # Why it is known to change nothing.
    reason: str | None = None

    @property
    def original(self) -> str:
        return self.source.text[self.start : self.end]

    @property
    def line(self) -> int:
        return self.source.line_at(self.start)

    @property
    def text(self) -> str:
        return self.source.text[: self.start] + self.replacement + self.source.text[self.end :]

    @property
    def content(self) -> bytes:
        return self.text.encode(self.source.encoding)

    @cached_property
    def id(self) -> str:
        """A name that outlasts edits elsewhere in the file."""
        earlier = self.source.text.count(self.original, 0, self.start)
        parts = (self.source.name, self.original.split(), self.replacement.split(), earlier)
        return hashlib.sha256(ascii(parts).encode()).hexdigest()[:8]

    @cached_property
    def unit(self) -> tuple[int, str]:
        """Where the mutated function or statement starts, and its text as a module of its own.

        Looking at this alone keeps the cost of a mutant from growing with its file.
        """
        first, last = self.source.unit_around(self.start, self.end)
        text = self.source.text
        unit = text[first : self.start] + self.replacement + text[self.end : last]
        is_member = first > 0 and text[first] in " \t"
        return first, f"class _:\n{unit}" if is_member else unit

    @cached_property
    def fault(self) -> str | None:
        """Why the mutated file does not compile, if it does not."""
        try:
            self.replacement.encode(self.source.encoding)
        except UnicodeEncodeError:
            return f"the replacement can't be written in this {self.source.encoding} file"
        try:
            with warnings.catch_warnings(action="ignore"):
                # A text of the user's may reach beyond its own function.
                text = self.text if self.kind == GIVEN else self.unit[1]
                compile(text, self.source.name, "exec", dont_inherit=True)
        except (SyntaxError, ValueError) as error:
            return str(getattr(error, "msg", error))
        return None
