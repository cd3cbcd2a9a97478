"""What a caller may ask of a field besides a value."""

from enum import Enum


class Presence(Enum):
    PRESENT = "there and not null"
    ABSENT = "not there; in a CSV ledger, the empty cell"

    def __repr__(self) -> str:
        return self.name


PRESENT = Presence.PRESENT
ABSENT = Presence.ABSENT
