"""A mutant is one span of a source file with another text in its place."""

import hashlib
import warnings
from dataclasses import dataclass
from functools import cached_property

from fixturesmith._mutants.source import PythonFile


@dataclass(frozen=True)
class Mutant:
    source: PythonFile
    start: int
    end: int
    replacement: str
    # The mistake that it stands for, or "given".
    kind: str
    # Why it is known to change nothing.
    reason: str | None = None

    @property
    def original(self) -> str:
        return self.source.text[self.start : self.end]

    @property
    def line(self) -> int:
        return self.source.line_of(self.start)

    @cached_property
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
    def fault(self) -> str | None:
        """Why the mutated file does not compile, if it does not."""
        try:
            with warnings.catch_warnings(action="ignore"):
                compile(self.content, self.source.name, "exec", dont_inherit=True)
        except SyntaxError as error:
            return error.msg
        except ValueError:
            return f"the replacement can't be written in this {self.source.encoding} file"
        return None
