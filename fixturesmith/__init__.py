"""Test fixtures that keep the whole shape of a real JSONL or CSV ledger."""

from importlib import import_module
from typing import TYPE_CHECKING

from fixturesmith._core.errors import Error

if TYPE_CHECKING:
    from fixturesmith._api.assert_separates import assert_separates
    from fixturesmith._api.challenge import challenge
    from fixturesmith._api.infer import infer
    from fixturesmith._api.read import read
    from fixturesmith._api.separate import separate
    from fixturesmith._api.shape import Shape, load_shape
    from fixturesmith._challenge.result import Challenge
    from fixturesmith._edit.constraints import ABSENT, PRESENT
    from fixturesmith._search.separation import Separation

__version__ = "0.1.0"
__all__ = [
    "ABSENT",
    "PRESENT",
    "Challenge",
    "Error",
    "Separation",
    "Shape",
    "assert_separates",
    "challenge",
    "infer",
    "load_shape",
    "read",
    "separate",
]

# Loaded on first use, so that the pre-commit hook starts quickly.
_HOMES = {
    "ABSENT": "_edit.constraints",
    "PRESENT": "_edit.constraints",
    "Challenge": "_challenge.result",
    "Separation": "_search.separation",
    "Shape": "_api.shape",
    "assert_separates": "_api.assert_separates",
    "challenge": "_api.challenge",
    "infer": "_api.infer",
    "load_shape": "_api.shape",
    "read": "_api.read",
    "separate": "_api.separate",
}

if not TYPE_CHECKING:  # type checkers should still catch a misspelt name

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'fixturesmith' has no attribute {name!r}")
        return getattr(import_module(f"fixturesmith.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
