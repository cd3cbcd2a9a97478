"""The formats that a ledger can have. Other packages ask here, and never name one themselves.

A new format is a module with the functions of `Codec` and `Scanner`, and a line in `FORMATS`.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import PurePath
from typing import TYPE_CHECKING, Protocol, cast

from fixturesmith._core.errors import Error

if TYPE_CHECKING:
    from fixturesmith._core.rows import Row
    from fixturesmith._core.source_text import SourceText
    from fixturesmith._ledger.files.text_file import TextFile
    from fixturesmith._ledger.layout import Layout
    from fixturesmith._ledger.positions import KnownFields, ParseProblem, WrittenRow
    from fixturesmith._ledger.writer import Writer, WriteRequest


class Codec(Protocol):
    """How a format's ledgers are read and written."""

    make_writer: "Callable[[Sequence[Layout], WriteRequest], Writer]"

    def recognises(self, start: bytes, promised: str | None) -> bool:
        """Whether a file that starts so has this format. Its name may have `promised` one."""

    def guess_layouts(self, files: "Sequence[TextFile]") -> "list[Layout]":
        """At least one layout for each of a ledger's files, in order."""

    def plain_lines(self, rows: "Sequence[Row]", columns: Iterable[str]) -> list[str]:
        """Rows in the format's plainest form, without line ends."""


class Scanner(Protocol):
    """How the rows in a fixture are found, with their positions."""

    def scan(
        self, source: "SourceText", suffix: str, known: "KnownFields"
    ) -> "Iterable[WrittenRow | ParseProblem]":
        """A fixture is small and may be broken, so the fields of the known shapes guide this."""


@dataclass(frozen=True)
class Format:
    """A format of ledgers. Its modules are imported when they are first needed."""

    # The `kind` of a ledger or a shape, and the value of --input-format.
    name: str
    # The first is the usual one.
    suffixes: tuple[str, ...]
    # Modules of this package, which may be the same one. The hook's start has no time for a codec.
    codec_module: str
    scanner_module: str
    # Whether every row has every column as a string, and a blank one means "not there".
    is_tabular: bool = False

    @property
    def codec(self) -> Codec:
        return cast(Codec, import_module(self.codec_module, __package__))

    @property
    def scanner(self) -> Scanner:
        return cast(Scanner, import_module(self.scanner_module, __package__))


# The first that recognises a file has it. Any text can be CSV, so that comes last.
FORMATS = (
    Format("jsonl", (".jsonl", ".ndjson", ".json"), ".json.codec", ".json.scanner"),
    Format("csv", (".csv", ".tsv", ".tab", ".psv"), ".csv.codec", ".csv.scanner", is_tabular=True),
)
_BY_NAME = {each.name: each for each in FORMATS}


def format_named(kind: str) -> Format:
    if kind not in _BY_NAME:
        raise Error("bad-settings", f"--input-format is {' or '.join(_BY_NAME)}, not {kind}.")
    return _BY_NAME[kind]


def suffix_of(name: str) -> str:
    """`.csv` for `Bank.CSV.gz`."""
    return PurePath(name.lower().removesuffix(".gz")).suffix


def format_of_file(name: str) -> Format | None:
    """The format that a file's name promises, gzipped or not."""
    return next((each for each in FORMATS if suffix_of(name) in each.suffixes), None)


def check_output_suffix(path: PurePath, kind: str, what: str) -> None:
    """Refuse to write rows of this kind under a name that promises something else."""
    name = path.name.lower()
    promised = format_of_file(name)
    if name.endswith((".gz", ".py", ".shape.json")) or (promised and promised.name != kind):
        raise Error(
            "usage",
            f"{path}: the {what} is plain {kind.upper()}, like the ledger's rows. "
            f"Give -o a name that ends in .{kind}.",
        )
