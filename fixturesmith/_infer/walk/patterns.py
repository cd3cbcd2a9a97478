"""Which signatures a pass has met, and which of them have nothing more to teach."""

from collections import Counter
from typing import Any, Final

from fixturesmith._infer.recorder import Recorder

from .counters import Current, KnownValue, Pattern

# In bytes, roughly. Past the limit, all is forgotten at the row's end, which costs only time.
_MAX_REMEMBERED: Final = 4_000_000
_PATTERN_SIZE: Final = 400


class Patterns:
    def __init__(self, recorder: Recorder, current: Current) -> None:
        self.recorder = recorder
        self.current = current
        self.of_rows: dict[Any, Pattern] = {}
        self.of_items: dict[Any, Pattern] = {}
        self.spenders: list[KnownValue] = []
        self.remembered = 0

    def meet_item(self, signature: Any, earlier: KnownValue | None) -> None:
        """Learn from an item, whose values are those that came after `earlier`."""
        pattern = self.of_items.get(signature)
        if pattern is None:
            pattern = self.new_pattern()
            if not self.is_full():
                self.of_items[signature] = pattern
        self.teach(pattern, signature, earlier)

    def meet_row(self, signature: Any, variant: Any) -> Pattern:
        """Learn from a row. Its variant, unlike its signature, has the bits of its items too."""
        if self.is_full():
            self.forget()
        pattern = self.of_rows.get(variant)
        if pattern is None:
            pattern = self.of_rows[variant] = self.new_pattern()
            self.recorder.meet_variant(variant, self.current.row)
        pattern.rows += 1
        self.teach(pattern, signature, None)
        return pattern

    def teach(self, pattern: Pattern, signature: Any, earlier: KnownValue | None) -> None:
        """Tell the features and values of a row, or of an item, what they came with."""
        if not pattern.is_spent:
            pattern.is_spent = not self.recorder.teach_features(signature, self.position())
        while self.current.value is not earlier:
            value = self.current.pop()
            if not value.has_spent(pattern) and not value.learn(self.position(), signature):
                self.spend(value, pattern)

    def spend(self, value: KnownValue, pattern: Pattern) -> None:
        if self.is_full():
            return
        if not value.spent:
            self.spenders.append(value)
        spent = bytearray(value.spent.ljust(pattern.byte + 1, b"\0"))
        spent[pattern.byte] |= pattern.bit
        self.remembered += len(spent) - len(value.spent)
        value.spent = bytes(spent)

    def is_full(self) -> bool:
        return self.remembered > _MAX_REMEMBERED

    def position(self) -> Any:
        if self.current.position is None:
            self.current.position = self.recorder.position(self.current.row)
        return self.current.position

    def new_pattern(self) -> Pattern:
        self.remembered += _PATTERN_SIZE
        return Pattern(len(self.of_rows) + len(self.of_items))

    def forget(self) -> None:
        counts = Counter({variant: pattern.rows for variant, pattern in self.of_rows.items()})
        self.recorder.summary.count_variants(counts, {})
        for value in self.spenders:
            value.spent = b""
        self.of_rows, self.of_items, self.spenders, self.remembered = {}, {}, [], 0
