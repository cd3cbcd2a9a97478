"""Following objects from one call to the next, as in `count(load(path))` or `Judge(rows).count()`.

A mutant of `load` or `__init__` changes what the later call is given, so a replay must make the
earlier call too instead of using its recorded result.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum
from typing import Any

from fixturesmith._mutate.messages import SHARED, Call
from fixturesmith._mutate.outline import WHOLE, Outline, Outliner, is_scalar

# What a later call may get from an earlier one. EXTRA holds its results on rows that were added.
RESULT, SELF, EXTRA = 0, 1, 2


@dataclass
class _TrackedObject:
    """An object that a recorded call returned or changed."""

    value: Any
    origin: tuple[int, int]
    test: str
    # The calls that brought it to its present state, and that state.
    history: frozenset[int]
    state: Outline


class Origins:
    """Knows which recorded call made each object, and which calls have changed it since."""

    def __init__(self, calls: list[Call], outliner: Outliner) -> None:
        self._calls, self._outliner = calls, outliner
        self._entries: dict[int, _TrackedObject] = {}
        self._used: list[_TrackedObject] = []

    def begin_call(self) -> None:
        self._used.clear()

    def link(self, value: Any, call: Call) -> tuple[int, int] | None:
        """Which call made `value`, unless the test has changed it since."""
        entry = self._entries.get(id(value))
        if not entry:
            return None
        if self._outliner.outline(value) != entry.state:
            del self._entries[id(value)]
            return None
        call.needs |= entry.history
        self._used.append(entry)
        for number in entry.history:
            earlier = self._calls[number]
            earlier.passed_on |= earlier.result == {WHOLE: None} or entry.origin == (number, RESULT)
        return entry.origin

    def history(self, value: Any) -> frozenset[int]:
        """The calls that brought a linked value to its present state."""
        return self._entries[id(value)].history

    def take_rows(self, numbers: Iterable[int]) -> bool:
        """Whether any of these calls, or of those that they need, may be given rows."""
        needed: set[int] = set()
        for number in numbers:
            needed.update((number, *self._calls[number].needs))
        return any(self._calls[n].slots or any(self._calls[n].files.values()) for n in needed)

    def makers(self, items: list[Any], call: Call) -> tuple[int, ...]:
        """The calls that made a list's items, and so could make more of them."""
        links = filter(None, (self.link(item, call) for item in items))
        numbers = tuple(dict.fromkeys(number for number, role in links if role == RESULT))
        for number in numbers:
            self._calls[number].collected = True
        return numbers

    def note(self, number: int, result: Any, instance: Any) -> None:
        """Remember what a finished call returned and changed."""
        call = self._calls[number]
        history = call.needs | {number}
        for entry in self._used:
            state = self._outliner.outline(entry.value)
            # A mutant may change an object even in a call where the original does not.
            if state != entry.state or entry.value is instance or result is None:
                entry.history, entry.state = history, state
        for role, value in ((SELF, instance), (RESULT, result)):
            if _has_identity(value) and id(value) not in self._entries:
                state = self._outliner.outline(value)
                self._entries[id(value)] = _TrackedObject(
                    value, (number, role), call.test, history, state
                )

    def has(self, value: Any) -> bool:
        return id(value) in self._entries

    def forget_test(self) -> None:
        self._entries = {key: e for key, e in self._entries.items() if e.test == SHARED}


def _has_identity(value: Any) -> bool:
    """Whether meeting this very object again shows that it was passed on."""
    is_shared = isinstance(value, Enum | type) or (type(value) is tuple and not value)
    return not is_scalar(value) and not is_shared
