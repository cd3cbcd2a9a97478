"""Flags that several commands share."""

import inspect
from collections.abc import Callable
from functools import partial, wraps
from typing import Annotated, Any, Literal

from typer import Option

from fixturesmith._core.settings import Settings

AsJson = Annotated[bool, Option("--json", help="Print one JSON object instead of text.")]
Takes = Annotated[
    Literal["rows", "frame", "path", "folder"] | None,
    Option(metavar="rows|frame|path|folder", help="What a rule without an annotation takes."),
]
Via = Annotated[
    str | None,
    Option(metavar="LOADER", help="Give a rule what this module:function makes of the file."),
]
Command = Callable[..., None]


def _setting_flag(
    section: str, kind: Any, flag: str, metavar: str | None, text: str, **more: Any
) -> inspect.Parameter:
    """A flag that overrides the setting of the same name."""
    name = flag.split("/")[0].removeprefix("--").replace("-", "_")
    if default := getattr(Settings, name):
        text = f"{text.removesuffix('.')} (default: {default})."
    option = Option(flag, metavar=metavar, help=text, rich_help_panel=section, **more)
    annotation = Annotated[kind | None, option]
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation
    )


_reading = partial(_setting_flag, "Reading, where a guess is wrong")
_large = partial(_setting_flag, "Large ledgers")
_masking = partial(_setting_flag, "Masking")

READING = (
    _reading(str, "--input-format", "jsonl|csv", "The ledger's format."),
    _reading(str, "--encoding", "NAME", "The ledger's encoding, such as cp1252."),
    _reading(str, "--delimiter", "CHAR", "The CSV delimiter; `tab` for a tab."),
    _reading(bool, "--header/--no-header", None, "Whether a CSV ledger has a header."),
    _reading(int, "--title-lines", "N", "How many lines stand above the header.", min=0),
    _reading(int, "--footer-lines", "N", "How many lines follow the last row.", min=0),
    _reading(str, "--rows-at", "PATH", "The array that holds the rows in JSON; `.` for none."),
    _reading(bool, "--one-table", None, "Look for no second table in a CSV file."),
    _reading(bool, "--skip-bad", None, "Set broken lines aside instead of stopping."),
    _reading(list[str], "--map", "PATH", "Treat this object's keys as data."),
    _reading(list[str], "--record", "PATH", "Treat this object's keys as fields."),
    _large(int, "--jobs", "N", "How many processes read (default: all cores).", min=1),
    _large(str, "--scheduler", "ADDRESS", "Read on the Dask cluster at this address."),
    _large(int, "--max-line-mb", "N", "The longest line, in MB.", min=1),
    _large(int, "--max-depth", "N", "The deepest nesting.", min=1),
    _large(int, "--max-fields", "N", "The most fields.", min=1),
    _large(int, "--max-expansion", "N", "How many times gzip may expand.", min=1),
)
MASKING = (
    _masking(list[str], "--keep", "PATH", "Leave this field's real values as they are."),
    _masking(list[str], "--mask", "PATH", "Mask this field too."),
    _masking(bool, "--mask-all", None, "Mask every value but tags, and shift times."),
)
NO_MASK = (_masking(bool, "--no-mask", None, "Write real values. A shape file stays masked."),)


def with_flags(*groups: tuple[inspect.Parameter, ...]) -> Callable[[Command], Command]:
    """Add shared flags to a command, which receives them together as `overrides`."""
    shared = [flag for group in groups for flag in group]

    def decorate(command: Command) -> Command:
        @wraps(command)
        def run(**arguments: Any) -> None:
            overrides = {flag.name: arguments.pop(flag.name) for flag in shared}
            command(**arguments, overrides=overrides)

        own = [p for p in inspect.signature(command).parameters.values() if p.name != "overrides"]
        run.__signature__ = inspect.Signature([*own, *shared])  # type: ignore[attr-defined]
        run.__annotations__ = {p.name: p.annotation for p in (*own, *shared)}
        return run

    return decorate
