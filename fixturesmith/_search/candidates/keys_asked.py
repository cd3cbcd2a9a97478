"""Watching which keys the rules ask of rows, for the names that their code does not spell out."""

from collections.abc import Iterable, Sequence
from typing import Any

from fixturesmith._core import paths
from fixturesmith._core.rows import Row
from fixturesmith._rules.comparer import Comparer
from fixturesmith._shape.model import Shape

# The path of an object, and a key that was asked of it.
KeyAsked = tuple[str, str]


class _Watched(dict[str, Any]):
    """An object of a row that notes each key that is looked up in it."""

    path: str
    asked: dict[KeyAsked, None]

    def _note(self, key: object) -> None:
        if isinstance(key, str):
            self.asked[self.path, key] = None

    def __getitem__(self, key: str) -> Any:
        self._note(key)
        return super().__getitem__(key)

    def __contains__(self, key: object) -> bool:
        self._note(key)
        return super().__contains__(key)

    def get(self, key: str, default: Any = None) -> Any:
        self._note(key)
        return super().get(key, default)


def keys_asked(
    shape: Shape, comparer: Comparer, ledgers: Iterable[Sequence[Row]]
) -> list[KeyAsked]:
    asked: dict[KeyAsked, None] = {}

    def watched(value: Any, path: str) -> Any:
        if isinstance(value, list):
            return [watched(item, paths.child(path, paths.Marker.ITEM)) for item in value]
        if not isinstance(value, dict):
            return value
        inner = zip(value, paths.children(value, path, shape.maps), strict=True)
        copy = _Watched({key: watched(item, its_path) for key, (its_path, item) in inner})
        copy.path, copy.asked = path, asked
        return copy

    ledgers = list(ledgers)
    for side in comparer.watchable:
        for ledger in ledgers:
            comparer.call(side, [watched(row, paths.ROOT) for row in ledger])
    return list(asked)
