"""Something that may be a row, with what is known about the code that makes it."""

from dataclasses import dataclass

from fixturesmith._core.source_text import Location
from fixturesmith._ledger.positions import RowPosition, WrittenRow


@dataclass(frozen=True)
class Helper:
    """The function body that completes a row from what its caller gave."""

    location: Location
    position: RowPosition
    # The keys that came from the caller.
    given_keys: frozenset[str]
    # The keys that the helper wrote, with a value from the caller.
    given_values: frozenset[str]


@dataclass(frozen=True, eq=False)
class Candidate(WrittenRow):
    """A written row, with what the code around it says."""

    # On its way into a DataFrame or a CSV writer, so that the types of its values say nothing.
    is_converted: bool = False
    # Fields that it may or may not have.
    unsure: frozenset[str] = frozenset()
    # Handed alone to a function that writes it to a log, which may complete it.
    is_logged: bool = False
    # The words in which its author names it: those of its test, helper or data file.
    purpose: str = ""
    # An expected value in the same file has its keys and values, and perhaps more.
    is_echoed: bool = False
    helper: Helper | None = None
    # The rows that it is built on.
    bases: frozenset[RowPosition] = frozenset()

    def takes(self, key: str) -> bool:
        position = self.position(())
        return position is not None and position.takes(key, is_blank=key in self.row)
