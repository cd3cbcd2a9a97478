"""Values that are best looked at many at a time."""

from typing import Any, Final
from zlib import crc32

_crc: Final[Any] = crc32
# The largest prime under 2**32, and a multiplier that scatters neighbours and fits a machine word.
_PRIME: Final = 4_294_967_291
_SCATTER: Final = 1_013_904_223


class PendingValues:
    """A field's strings or numbers since the last hand-over, with their rows."""

    def __init__(self) -> None:
        self.values: list[Any] = []
        self.rows: list[Any] = []

    def hashed_under(self, bound: int) -> tuple[list[Any], list[Any], list[int]]:
        """The values whose 32-bit hash is under `bound`, their rows and their hashes."""
        values, rows, codes = [], [], []
        for index, value in enumerate(self.values):
            if isinstance(value, int):
                code = value % _PRIME * _SCATTER % _PRIME
            else:
                code = _crc(_encoded(value))
            if code < bound:
                values.append(value)
                rows.append(self.rows[index])
                codes.append(code)
        return values, rows, codes


def _encoded(text: str) -> bytes:
    try:
        return text.encode()
    except UnicodeEncodeError:
        return text.encode("utf-8", "surrogatepass")
