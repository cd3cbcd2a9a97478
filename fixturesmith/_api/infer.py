"""`fixturesmith.infer`."""

from collections.abc import Iterable, Mapping
from os import PathLike
from typing import TYPE_CHECKING, Any

from fixturesmith._api.read import Rows, ledger_of, warn_of_broken_lines
from fixturesmith._api.shape import Shape, public_shape
from fixturesmith._core.errors import Error
from fixturesmith._core.settings import load_settings
from fixturesmith._core.words import type_of
from fixturesmith._ledger.ledger import Ledger, RowsLedger
from fixturesmith._rules.frames import is_frame, rows_of_frame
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
        problem = f"infer takes a path, rows or a DataFrame, not {type_of(source)}."
        raise Error("bad-argument", problem)
    ledger: Ledger
    if isinstance(source, Rows):
        ledger = ledger_of(source)
        settings = ledger.settings
    else:
        settings = load_settings()
        rows = rows_of_frame(source) if is_frame(source) else source
        ledger = RowsLedger(rows, max_depth=settings.max_depth)
    shape = learn(ledger, settings).shape
    warn_of_broken_lines(ledger)
    return public_shape(shape)
