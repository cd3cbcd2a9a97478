"""Flags that several commands share. Each one overrides the setting of the same name."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any

from typer import Option

AsJson = Annotated[bool, Option("--json", help="Print one JSON object instead of text.")]
Command = Callable[..., None]


def _flag(kind: Any, flag: str, metavar: str | None, text: str, **more: Any) -> inspect.Parameter:
    option = Option(flag, metavar=metavar, help=text, show_default=False, **more)
    return inspect.Parameter(
        flag.split("/")[0].removeprefix("--").replace("-", "_"),
        inspect.Parameter.KEYWORD_ONLY,
        default=None,
        annotation=Annotated[kind | None, option],
    )


READING = (
    _flag(str, "--input-format", "jsonl|csv", "The ledger's format, if the guess is wrong."),
    _flag(str, "--encoding", "NAME", "The ledger's encoding, such as cp1252."),
    _flag(str, "--delimiter", "CHAR", "The CSV delimiter; `tab` for a tab."),
    _flag(bool, "--header/--no-header", None, "Whether a CSV ledger has a header."),
    _flag(int, "--title-lines", "N", "How many lines stand above the header.", min=0),
    _flag(int, "--footer-lines", "N", "How many lines follow the last row.", min=0),
    _flag(bool, "--skip-bad", None, "Set broken lines aside instead of stopping."),
    _flag(list[str], "--map", "PATH", "Treat this object's keys as data."),
    _flag(list[str], "--record", "PATH", "Treat this object's keys as fields."),
    _flag(int, "--jobs", "N", "Processes for a large ledger (default: all cores).", min=1),
    _flag(str, "--scheduler", "ADDRESS", "Read on the Dask cluster at this address."),
    _flag(int, "--max-line-mb", "N", "Raise the limit on the length of a line.", min=1),
    _flag(int, "--max-depth", "N", "Raise the limit on nesting.", min=1),
    _flag(int, "--max-fields", "N", "Raise the limit on the number of fields.", min=1),
    _flag(int, "--max-expansion", "N", "Raise the limit on how far gzip expands.", min=1),
)
MASKING = (
    _flag(list[str], "--keep", "PATH", "Leave this field's real values as they are."),
    _flag(list[str], "--mask", "PATH", "Mask this field too."),
    _flag(bool, "--mask-all", None, "Mask every value but tags; shift times by whole weeks."),
)
NO_MASK = (_flag(bool, "--no-mask", None, "Write real values. The shape file stays masked."),)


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
