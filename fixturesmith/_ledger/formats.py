"""The formats that a ledger can have. Other packages ask here, and never name one themselves."""

from dataclasses import dataclass
from pathlib import PurePath

from fixturesmith._core.errors import Error


@dataclass(frozen=True)
class Format:
    # The `kind` of a ledger or a shape, and the value of --input-format.
    name: str
    # The first is the usual one.
    suffixes: tuple[str, ...]
    # Whether every row has every column as a string, and a blank one means "not there".
    is_tabular: bool


FORMATS = (
    Format("jsonl", (".jsonl", ".ndjson", ".json"), is_tabular=False),
    Format("csv", (".csv", ".tsv", ".tab", ".psv"), is_tabular=True),
)
_BY_NAME = {each.name: each for each in FORMATS}


def format_named(kind: str) -> Format:
    if kind not in _BY_NAME:
        raise Error("bad-settings", f"--input-format is {' or '.join(_BY_NAME)}, not {kind}.")
    return _BY_NAME[kind]


def format_of_file(name: str) -> Format | None:
    """The format that a file's name promises, gzipped or not."""
    suffix = PurePath(name.lower().removesuffix(".gz")).suffix
    return next((each for each in FORMATS if suffix in each.suffixes), None)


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
