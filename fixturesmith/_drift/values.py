"""What a ledger breaks in its values: keys, order, relations and the layout of times and numbers.

The judge takes these rows in order, so this runs on one core, and only for what is still in doubt.
"""

from collections.abc import Iterator
from functools import partial
from typing import Any
from zlib import crc32

from fixturesmith._drift.proof import value_invariants_in_doubt
from fixturesmith._drift.repeats import repeated_hashes
from fixturesmith._drift.scan import Breach
from fixturesmith._invariants.invariant import Invariant
from fixturesmith._invariants.on_values import Memory, ValueInvariant
from fixturesmith._invariants.relation import Relation
from fixturesmith._judge.ledgers import value_violations
from fixturesmith._judge.rows import Violation
from fixturesmith._ledger.ledger import Ledger
from fixturesmith._shape.model import Shape

# How many values are remembered, of all the keys together.
_MAX_KEY_VALUES = 500_000
# And how many are hashed, at eight bytes each.
_MAX_HASHES = 10_000_000


class _SampledMemory(Memory):
    """Remembers a share of the keys, chosen by checksum so that each comes with all its rows."""

    def __init__(self, share: float) -> None:
        self._ceiling = share * 2**32

    def tracks(self, key: Any) -> bool:
        if key is None:
            return True  # it stands for the whole ledger
        plain = int(key) if type(key) is float and key.is_integer() else key
        return crc32(repr(plain).encode()) < self._ceiling


class _RepeatMemory(Memory):
    """Remembers only the keys whose hash is known to repeat."""

    def __init__(self, hashes: set[int]) -> None:
        self._hashes = hashes

    def tracks(self, key: Any) -> bool:
        return hash(key) in self._hashes


class ValueScan:
    """Tests the committed keys, order and relations on a ledger, in bounded memory."""

    def __init__(self, ledger: Ledger, old: Shape, new: Shape) -> None:
        """`old` is the committed shape, and `new` the ledger's present one."""
        self._ledger = ledger
        self._old = old
        self._new = new
        self._others = list(value_invariants_in_doubt(old, new))
        # The unique keys that seem to repeat, and the hashes of the values that do.
        self._suspects: list[ValueInvariant] = []
        self._repeated: set[int] = set()
        self._clear_unique_keys()
        self.keys = [each.memory_key for each in self._others if each.memory_key in new.fields]
        values = sum(new.fields[path].count for path in self.keys if path)
        # The share of the keys' values that there is room to remember.
        self.share = min(1, _MAX_KEY_VALUES / max(values, 1))

    def _clear_unique_keys(self) -> None:
        """Comparing hashes is far cheaper than the judge, and clears most keys."""
        unique: dict[str, ValueInvariant] = {}
        room = _MAX_HASHES
        for invariant in self._others:
            field = self._new.fields.get(invariant.paths[0])
            if invariant.kind == "unique" and field and field.count <= room:
                room -= field.count
                unique[field.path] = invariant
        for key, repeated in repeated_hashes(self._ledger, list(unique)).items():
            if len(self._repeated) + len(repeated) <= _MAX_KEY_VALUES:
                self._others.remove(unique[key])
                if repeated:
                    self._suspects.append(unique[key])
                    self._repeated.update(repeated)

    def breaches(self) -> tuple[list[Breach], list[Invariant]]:
        """What the rows break; and the estimated invariants that turn out never to have held."""
        found: dict[Invariant, Breach] = {}
        never_held: dict[Invariant, None] = {}
        learned_from = self._old.rows if self._has_grown_from_old() else 0
        latest: dict[Invariant, int] = {}
        for violation in self._violations():
            invariant, row = violation.invariant, violation.row + 1
            if row <= learned_from and self._was_estimated_here(invariant):
                never_held[invariant] = None
            elif invariant not in never_held and latest.get(invariant) != row:
                latest[invariant] = row
                found.setdefault(invariant, Breach(violation, row)).rows += 1
        return list(found.values()), list(never_held)

    def _violations(self) -> Iterator[Violation]:
        judge = partial(value_violations, self._old, self._ledger)
        memory = Memory if self.share == 1 else partial(_SampledMemory, self.share)
        yield from judge(self._others, memory)
        yield from judge(self._suspects, partial(_RepeatMemory, self._repeated))

    def _was_estimated_here(self, invariant: Invariant) -> bool:
        if not isinstance(invariant, Relation):
            return invariant.estimated
        # The same first rows would have given the same relation again.
        again = (each for each in self._new.invariants if isinstance(each, Relation))
        return invariant.estimated and any(each.fact == invariant.fact for each in again)

    def _has_grown_from_old(self) -> bool:
        """Whether its first rows may be those that the committed shape was learned from."""
        old, new = self._old, self._new
        if not old.clock or old.clock not in new.fields or old.fields[old.clock].masked:
            return new.rows >= old.rows
        return old.fields[old.clock].minimum == new.fields[old.clock].minimum
