"""Which values of a unique key may repeat, told from eight bytes a value."""

from array import array
from collections import Counter
from collections.abc import Iterator, Sequence

from fixturesmith._core import paths
from fixturesmith._core.collector import collector_paused
from fixturesmith._ledger.ledger import Ledger

# Each bucket is searched for repeats on its own, since a set takes ten times the memory.
_BUCKETS = 256
_SCALARS = frozenset({str, int, float, bool})


@collector_paused()
def repeated_hashes(ledger: Ledger, keys: Sequence[str]) -> dict[str, "array[int]"]:
    """For each key, every `hash` that two of its values share. They hold only in this process."""
    if not keys:
        return {}
    hashes = {key: [array("q") for _ in range(_BUCKETS)] for key in keys}
    for rows in ledger.reread(map(paths.top_key, keys)):
        for key, buckets in hashes.items():
            for value in paths.values_in(rows, key):
                if type(value) in _SCALARS and value != "":
                    code = hash(value)
                    buckets[code % _BUCKETS].append(code)
    return {key: array("q", _repeated(buckets)) for key, buckets in hashes.items()}


def _repeated(buckets: Sequence["array[int]"]) -> Iterator[int]:
    for bucket in buckets:
        if len(set(bucket)) < len(bucket):
            yield from (code for code, times in Counter(bucket).items() if times > 1)
