"""A SOURCE is a ledger or a shape file. Either gives a shape."""

from collections.abc import Callable
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from fixturesmith._core.settings import Overrides, Settings, load_settings
from fixturesmith._shape.file import is_shape_file, read_shape
from fixturesmith._shape.model import Shape

if TYPE_CHECKING:
    from fixturesmith._sample.learn import Learned


@dataclass(frozen=True)
class Source:
    shape: Shape
    settings: Settings
    # None for a shape file.
    learned: "Learned | None" = None


def open_source(
    path: str | PathLike[str],
    overrides: Overrides | None = None,
    on_progress: Callable[[float], None] | None = None,
) -> Source:
    if is_shape_file(path):
        shape = read_shape(Path(path))
        return Source(
            shape, load_settings(shape.name, Path(path).parent).overridden(overrides or {})
        )
    from fixturesmith._ledger.ledger import ledger_name, open_ledger
    from fixturesmith._sample.learn import learn

    settings = load_settings(ledger_name(path)).overridden(overrides or {})
    learned = learn(open_ledger([path], settings), settings, on_progress)
    return Source(learned.shape, settings, learned)
