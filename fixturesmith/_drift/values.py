"""What a ledger breaks in its values: keys, order, relations and the layout of times and numbers.

The judge takes these rows in order, so this pass runs on one core. It leaves out whatever learning
the ledger afresh has just shown to hold still.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any
from zlib import crc32

from fixturesmith._drift.scan import Breach, names_masked_value
from fixturesmith._invariants.invariant import Invariant
from fixturesmith._invariants.of_fields import KeepsLayout, layout_invariants
from fixturesmith._invariants.on_values import Memory, ValueInvariant
from fixturesmith._judge.ledgers import value_violations
from fixturesmith._judge.rows import on_values
from fixturesmith._ledger.ledger import Ledger
from fixturesmith._shape.model import Shape

# How many values are remembered, of all the keys together.
_MAX_KEY_VALUES = 500_000


class _SampledMemory(Memory):
    """Remembers a share of the keys, chosen by checksum so that each comes with all its rows."""

    def __init__(self, share: float) -> None:
        self._ceiling = share * 2**32

    def tracks(self, key: Any) -> bool:
        if key is None:
            return True  # it stands for the whole ledger
        plain = int(key) if type(key) is float and key.is_integer() else key
        return crc32(repr(plain).encode()) < self._ceiling


class ValueScan:
    def __init__(self, old: Shape, new: Shape) -> None:
        """`old` is the committed shape, and `new` the ledger's present one."""
        self._old = old
        self._new = new
        self.invariants = list(_in_doubt(old, new))
        self.keys = [each.memory_key for each in self.invariants if each.memory_key in new.fields]
        values = sum(new.fields[path].count for path in self.keys if path)
        # The share of the keys' values that there is room to remember.
        self.share = min(1, _MAX_KEY_VALUES / max(values, 1))

    def breaches(self, ledger: Ledger) -> tuple[list[Breach], list[Invariant]]:
        """What the rows break; and the estimated invariants that turn out never to have held."""
        memory = Memory if self.share == 1 else partial(_SampledMemory, self.share)
        found: dict[Invariant, Breach] = {}
        never_held: dict[Invariant, None] = {}
        learned_from = self._old.rows if self._has_grown_from_old() else 0
        latest: dict[Invariant, int] = {}
        for violation in value_violations(self._old, ledger, self.invariants, memory):
            invariant, row = violation.invariant, violation.row + 1
            if invariant.estimated and row <= learned_from:
                never_held[invariant] = None
            elif invariant not in never_held and latest.get(invariant) != row:
                latest[invariant] = row
                found.setdefault(invariant, Breach(violation, row)).rows += 1
        return list(found.values()), list(never_held)

    def _has_grown_from_old(self) -> bool:
        """Whether its first rows may be those that the committed shape was learned from."""
        old, new = self._old, self._new
        if not old.clock or old.clock not in new.fields or old.fields[old.clock].masked:
            return new.rows >= old.rows
        return old.fields[old.clock].minimum == new.fields[old.clock].minimum


def _in_doubt(old: Shape, new: Shape) -> Iterator[ValueInvariant]:
    proved = {_unmeasured(each) for each in new.invariants if not each.near and not each.estimated}
    for invariant in (*on_values(old), *layout_invariants(old.fields)):
        if _unmeasured(invariant) in proved or names_masked_value(old, invariant):
            continue
        if isinstance(invariant, KeepsLayout):
            before, now = old.fields[invariant.paths[0]], new.fields.get(invariant.paths[0])
            # A layout is learned from some of the values, so a misfit may not be new.
            if now is None or (now.layout == before.layout and not now.misfits):
                continue
        yield invariant


def _unmeasured(invariant: Invariant) -> Invariant:
    return replace(invariant, support=0, of=0, weak=False, estimated=False)
