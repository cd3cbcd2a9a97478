"""Test fixtures that keep the whole shape of a real JSONL or CSV ledger."""

from importlib import import_module
from typing import TYPE_CHECKING

from fixturesmith._core.errors import Error

if TYPE_CHECKING:
    from fixturesmith._ledger.public import read
    from fixturesmith._sample.public import infer
    from fixturesmith._search.assertion import assert_separates
    from fixturesmith._search.public import separate
    from fixturesmith._search.separation import Separation
    from fixturesmith._shape.public import Shape, load_shape
    from fixturesmith._shape.wishes import ABSENT, PRESENT

__version__ = "0.1.0"
__all__ = [
    "ABSENT",
    "PRESENT",
    "Error",
    "Separation",
    "Shape",
    "assert_separates",
    "infer",
    "load_shape",
    "read",
    "separate",
]

# Loaded on first use, so that the pre-commit hook starts quickly.
_HOMES = {
    "ABSENT": "_shape.wishes",
    "PRESENT": "_shape.wishes",
    "Separation": "_search.separation",
    "Shape": "_shape.public",
    "assert_separates": "_search.assertion",
    "infer": "_sample.public",
    "load_shape": "_shape.public",
    "read": "_ledger.public",
    "separate": "_search.public",
}

if not TYPE_CHECKING:  # type checkers should still catch a misspelt name

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'fixturesmith' has no attribute {name!r}")
        return getattr(import_module(f"fixturesmith.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
