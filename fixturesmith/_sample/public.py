"""`fixturesmith.infer`."""

import sys
import warnings
from collections.abc import Iterable, Iterator, Mapping
from os import PathLike
from typing import TYPE_CHECKING, Any

from fixturesmith._core.errors import Error
from fixturesmith._core.rows import Row
from fixturesmith._core.settings import load_settings
from fixturesmith._core.words import counted
from fixturesmith._ledger.ledger import Ledger, RowsLedger
from fixturesmith._ledger.public import Rows, ledger_of
from fixturesmith._sample.learn import learn
from fixturesmith._sample.source import open_source
from fixturesmith._shape.public import Shape, public_shape

if TYPE_CHECKING:
    from pandas import DataFrame


def infer(source: "str | PathLike[str] | Iterable[Mapping[str, Any]] | DataFrame", /) -> Shape:
    """The masked shape of a ledger, given as its path, its rows or a DataFrame.

    A DataFrame can't tell null from absent, so its missing values are read as absent.
    """
    if isinstance(source, str | PathLike):
        shape = (opened := open_source(source)).shape
        if opened.learned:
            _warn_of_losses(opened.learned.ledger)
        return public_shape(shape)
    ledger: Ledger
    if isinstance(source, Rows):
        ledger = ledger_of(source)
        settings = ledger.settings
    else:
        settings = load_settings()
        pandas = sys.modules.get("pandas")  # whoever made a frame has imported it
        is_frame = pandas and isinstance(source, pandas.DataFrame)
        ledger = RowsLedger(_rows_of(source) if is_frame else source, max_depth=settings.max_depth)
    shape = learn(ledger, settings).shape
    _warn_of_losses(ledger)
    return public_shape(shape)


def _rows_of(frame: Any) -> Iterator[Row]:
    if any(name is not None for name in frame.index.names):
        frame = frame.reset_index(drop=frame.index.names[0] in frame.columns)
    if not frame.columns.is_unique:
        raise Error("bad-row", "two columns of the DataFrame have one name. Rename one of them.")
    for row, gaps in zip(frame.to_dict("records"), frame.isna().to_numpy(), strict=True):
        yield {key: value for (key, value), gap in zip(row.items(), gaps, strict=True) if not gap}


def _warn_of_losses(ledger: Ledger) -> None:
    if skip := ledger.log.first_broken:
        count = counted(ledger.log.broken_count, "broken line")
        message = f"{skip.file}:{skip.line}: {skip.reason}. Skipped {count}."
        warnings.warn(message, stacklevel=3)
