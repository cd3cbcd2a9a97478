"""Repairing rows one at a time, so that each keeps the relations with those before it.

A broken invariant offers single changes. One is taken if all that it breaks in turn can be repaired
without touching the same field again. So a new quantity gives a new line total, and that a new sum.
"""

from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from typing import Any

from fixturesmith._core import paths
from fixturesmith._core.paths import Address
from fixturesmith._edit.derived import DerivedValues, Leeway
from fixturesmith._edit.edited_row import EditedRow
from fixturesmith._invariants.checker import Checker
from fixturesmith._invariants.entries import Entry
from fixturesmith._invariants.on_values import Memory, ValueInvariant

# An invariant with its memory, and an entry that it may apply to.
_Test = tuple[ValueInvariant, Memory, Entry]

# Changes tried for one broken invariant, with all that follow from them.
_MAX_CHANGES = 25


class Repairer:
    """Call `repaired` on each row in turn, and `accept` on the form of it that is kept."""

    def __init__(self, invariants: Sequence[ValueInvariant], values: DerivedValues) -> None:
        self._values = values
        self._checker = Checker(values.fields, invariants)
        self._by_path: dict[str, list[tuple[ValueInvariant, Memory]]] = defaultdict(list)
        for invariant, memory in self._checker.watched:
            for path in dict.fromkeys(side.path for side in invariant.conditions):
                self._by_path[path].append((invariant, memory))
        # The changes made to the current row: where, and the value that was there.
        self._log: list[tuple[Entry, str, Any]] = []
        self._changes_left = 0
        self._leeway = Leeway.RANGE

    def assume(self, row: EditedRow, given: Container[str]) -> None:
        """Let the `given` values of a row bind the rows before it too, where order is no matter."""
        entry = self._checker.read(row.row, 0)
        for invariant, memory in self._checker.watched:
            if invariant.IGNORES_ORDER and all(path in given for path in invariant.paths):
                invariant.remember(entry, memory)

    def accept(self, row: EditedRow) -> None:
        self._checker.remember(self._checker.read(row.row, 0))

    def repaired(
        self, row: EditedRow, given: Container[str], leeway: Leeway = Leeway.RANGE
    ) -> tuple[EditedRow, list[ValueInvariant]]:
        """The row with all but the `given` fields changed as needed, and what it still breaks.

        The first invariant that can't be repaired ends the attempt, unless the leeway is ANY.
        """
        root = self._checker.read(row.row, 0)
        self._log, self._leeway = [], leeway
        is_whole = True
        for invariant, memory in self._checker.watched:
            for entry in root.at(invariant.scope):
                if _fails(test := (invariant, memory, entry)):
                    self._changes_left = _MAX_CHANGES
                    is_whole &= self._repair(test, given, ())
                    if not is_whole and leeway is not Leeway.ANY:
                        return row, [invariant]
        changes: dict[Address, Any] = {}
        for entry, path, _ in self._log:
            changes[entry.address_of(path)] = entry.values[path]
        still_broken = self._checker.broken(root) if changes or not is_whole else ()
        return row.changed(changes.items()), [invariant for invariant, _ in still_broken]

    def _repair(self, test: _Test, given: Container[str], taken: Sequence[Address]) -> bool:
        """Try the invariant's changes until one works. `taken` are the changes that led here."""
        invariant, memory, entry = test
        for path, value in invariant.repairs(entry, memory, self._values):
            holder = entry.last_with(path)
            if holder is None or path in given or not self._values.fits(holder, path, value):
                continue
            if not self._values.is_within(self._leeway, path, value):
                continue
            if (address := holder.address_of(path)) in taken:
                continue
            if not self._changes_left:
                break
            self._changes_left -= 1
            start = len(self._log)
            # What was broken already has its own turn.
            passing = [each for each in self._tests_of(holder, path) if not _fails(each)]
            self._log.append((holder, path, holder.values[path]))
            holder.set(path, value)
            if self._repair_all([*passing, test], given, (*taken, address)):
                return True
            while len(self._log) > start:
                changed, changed_path, old = self._log.pop()
                changed.set(changed_path, old)
        return False

    def _repair_all(
        self, tests: Sequence[_Test], given: Container[str], taken: Sequence[Address]
    ) -> bool:
        return all(not _fails(test) or self._repair(test, given, taken) for test in tests)

    def _tests_of(self, holder: Entry, path: str) -> Iterator[_Test]:
        """The tests whose outcome may depend on one value."""
        for invariant, memory in self._by_path[path]:
            is_own = invariant.scope == paths.scope(path)
            for entry in [holder] if is_own else holder.at(invariant.scope):
                yield invariant, memory, entry


def _fails(test: _Test) -> bool:
    invariant, memory, entry = test
    return invariant.applies(entry) and not invariant.holds(entry, memory)
