"""Invariants on values, as opposed to which fields are there: how each is tested and repaired."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, ClassVar, Protocol, TypeVar

from fixturesmith._core import paths
from fixturesmith._invariants.entries import Entry, Number
from fixturesmith._invariants.invariant import Invariant

T = TypeVar("T")
# A field, and the value to give it.
Repair = tuple[str, Any]


class Memory(dict[Any, Any]):
    """What one invariant needs to know of the earlier rows, by the value of a key."""

    def tracks(self, key: Any) -> bool:
        """Whether this key would be remembered. On a long ledger only a share of them are."""
        return True

    def keep(self, key: Any, value: Any) -> None:
        if self.tracks(key):
            self[key] = value


class ValueMaker(Protocol):
    """Makes the values that a repair needs, in the form of the value that the entry has."""

    # The field that says when a row happened.
    clock: str | None

    def written(self, entry: Entry, path: str, number: Number, *, in_full: bool = False) -> Any:
        """`number` with no more decimals than the field has had; `in_full`, with all of its own."""

    def between(
        self, entry: Entry, path: str, low: Number | None, high: Number | None
    ) -> Iterator[Repair]:
        """A few values from `low` to `high`. None stands for that end of the field's range."""

    def unused(self, entry: Entry, path: str) -> Any:
        """A value that no row has."""

    def shuffled(self, options: Sequence[T]) -> Sequence[T]:
        """The options in any order, or as they are where there is no call for variety."""


class ValueInvariant(Invariant):
    """An invariant that is tested on one entry at a time, with a Memory of the rows before.

    Learning, the judge and the repair of made rows all use this one test.
    """

    # Whether the test depends on earlier rows.
    SPANS_ROWS: ClassVar[bool] = False
    # Whether it would hold of the same rows in any order, and so can be met by an earlier row.
    IGNORES_ORDER: ClassVar[bool] = False
    IS_NUMERIC: ClassVar[bool] = True

    @cached_property
    def paths(self) -> tuple[str, ...]:
        """The fields that it is about."""
        return tuple(side.path for side in self.members or self.conditions)

    @cached_property
    def needs(self) -> tuple[str, ...]:
        """The fields that an entry must have to be tested."""
        return self.paths

    @cached_property
    def scope(self) -> str:
        """The array or map whose items are tested; ROOT if rows are."""
        return max(map(paths.scope, self.needs), key=len)

    @property
    def numeric_paths(self) -> tuple[str, ...]:
        """The fields that it reads as numbers or times, and not only as equal or different."""
        return self.paths if self.IS_NUMERIC else ()

    @property
    def matched_paths(self) -> tuple[str, str] | None:
        """The two fields, if any, of which one takes its values from the other."""
        return None

    @property
    def unbounded(self) -> tuple[str, ...]:
        """The fields that it expects to outgrow their range, as a counter does."""
        return ()

    @property
    def memory_key(self) -> str | None:
        """The field for each of whose values it remembers something."""
        return None

    @property
    def allow_line(self) -> str:
        """The line of the `allow` setting that makes it legal to break this, if there is one."""
        return ""

    def applies(self, entry: Entry) -> bool:
        for path in self.needs:
            if entry.value(path) is None:
                return False
        return self.when is None or self.when.has_value(entry.value(self.when.path))

    def entries(self, row: Entry) -> list[Entry]:
        """The entries of a row that it applies to."""
        if not self.scope and row.outer is None:
            return [row] if self.applies(row) else []
        return list(filter(self.applies, row.at(self.scope)))

    def holds(self, entry: Entry, memory: Memory) -> bool:
        raise NotImplementedError

    def remember(self, row: Entry, memory: Memory) -> None:
        """Note what later rows will be tested against."""

    def repairs(self, entry: Entry, memory: Memory, make: ValueMaker) -> Iterator[Repair]:
        """Single changes that may make it hold, the most natural first."""
        return iter(())
