"""`fixturesmith.infer`."""

import sys
from collections.abc import Iterable, Iterator, Mapping
from os import PathLike
from typing import TYPE_CHECKING, Any

from fixturesmith._api.read import Rows, ledger_of, warn_of_broken_lines
from fixturesmith._api.shape import Shape, public_shape
from fixturesmith._core.errors import Error
from fixturesmith._core.rows import Row
from fixturesmith._core.settings import load_settings
from fixturesmith._ledger.ledger import Ledger, RowsLedger
from fixturesmith._sample.learn import learn
from fixturesmith._source import open_source

if TYPE_CHECKING:
    from pandas import DataFrame


def infer(source: "str | PathLike[str] | Iterable[Mapping[str, Any]] | DataFrame", /) -> Shape:
    """The masked shape of a ledger, given as its path, its rows or a DataFrame.

    A DataFrame can't tell null from absent, so its missing values are read as absent.
    """
    if isinstance(source, str | PathLike):
        opened = open_source(source)
        if opened.learned:
            warn_of_broken_lines(opened.learned.ledger)
        return public_shape(opened.shape)
    if not isinstance(source, Iterable) or isinstance(source, Mapping | bytes):
        kind = type(source).__name__
        raise Error("bad-argument", f"infer takes a path, rows or a DataFrame, not a {kind}.")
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
    warn_of_broken_lines(ledger)
    return public_shape(shape)


def _rows_of(frame: Any) -> Iterator[Row]:
    if any(name is not None for name in frame.index.names):
        frame = frame.reset_index(drop=frame.index.names[0] in frame.columns)
    if not frame.columns.is_unique:
        raise Error("bad-row", "two columns of the DataFrame have one name. Rename one of them.")
    for row, gaps in zip(frame.to_dict("records"), frame.isna().to_numpy(), strict=True):
        yield {key: value for (key, value), gap in zip(row.items(), gaps, strict=True) if not gap}
