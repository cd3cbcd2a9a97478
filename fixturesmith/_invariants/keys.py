"""Keys: `unique` and `repeats` over the whole ledger, and `unique-when` for one kind of row."""

from collections.abc import Iterator, Sequence
from math import comb, exp
from typing import Self

from fixturesmith._core import paths
from fixturesmith._fields.field import Field
from fixturesmith._fields.meaning import ID_FORMATS, is_named_like_a_key, words_in_name
from fixturesmith._invariants.chance import is_weak
from fixturesmith._invariants.entries import Entry
from fixturesmith._invariants.invariant import Condition, Invariant
from fixturesmith._invariants.on_values import Memory, Repair, ValueInvariant, ValueMaker
from fixturesmith._invariants.relation import Relation
from fixturesmith._invariants.table import EntryTable
from fixturesmith._invariants.tags import FEW_VALUES

_KEY_FORMATS = (*ID_FORMATS, "url")


class Repeats(Invariant):
    """`support` of the `of` values of `then` repeat an earlier one. Nothing can break it."""

    SENTENCE = "{then} repeats"

    @property
    def near(self) -> bool:
        return False

    @property
    def binding(self) -> bool:
        return False


class Unique(ValueInvariant):
    """No value of `then` repeats."""

    SENTENCE = "{then} is unique"
    SPANS_ROWS = True
    IS_NUMERIC = False

    @property
    def allow_line(self) -> str:
        return f"{self.paths[0]} repeats"

    @property
    def unbounded(self) -> tuple[str, ...]:
        return self.paths

    @property
    def memory_key(self) -> str | None:
        return self.paths[0]

    def holds(self, entry: Entry, memory: Memory) -> bool:
        return entry.value(self.paths[0]) not in memory

    def remember(self, row: Entry, memory: Memory) -> None:
        if self.applies(row):
            memory.keep(row.value(self.paths[0]), None)

    def repairs(self, entry: Entry, memory: Memory, make: ValueMaker) -> Iterator[Repair]:
        yield self.paths[0], make.unused(entry, self.paths[0])


class UniqueWhen(Relation, Unique):
    """The one member is unique among the rows of `when`, and repeats among the others."""

    KIND = "unique-when"
    MEMBERS = (1, 1)

    @classmethod
    def candidates(cls, table: EntryTable) -> Iterator[Self]:
        if table.when is None or table.scope != paths.ROOT:
            return
        for column in table.columns:
            if len(column.counts) == len(column.entries):
                everywhere = table.whole.by_path[column.path]
                if everywhere.is_id and len(everywhere.counts) < len(everywhere.entries):
                    yield cls.between(table, column.path)

    def chance(self, tested: Sequence[Entry], table: EntryTable) -> float:
        counts = table.whole.by_path[self.paths[0]].counts
        share_equal = sum(comb(count, 2) for count in counts.values()) / comb(counts.total(), 2)
        return exp(-comb(len(tested), 2) * share_equal)

    def sentence(self) -> str:
        return f"{self.paths[0]} is unique"


def key_invariant(field: Field, repeats: int, of: int, *, estimated: bool) -> Invariant | None:
    """That a field which may be a key is unique, or that `repeats` of its values repeat."""
    if not _is_worth_checking(field):
        return None
    key = Condition(field.path)
    if repeats and _is_worth_repeating(field, distinct=of - repeats):
        return Repeats("repeats", repeats, of, then=key, weak=is_weak(of, 0), estimated=estimated)
    if not repeats and of > 1:
        weak = is_weak(of, _chance_of_no_repeat(field, of))
        return Unique("unique", of, of, then=key, weak=weak, estimated=estimated)
    return None


def _is_worth_checking(field: Field) -> bool:
    if field.tag or not field.can_be_a_key:
        return False
    types = field.types.keys() - {"null"}
    # Without a name to go by, a number is an amount and a closed set is a vocabulary.
    is_text = types == {"string"} and field.format not in ("number", "json")
    is_reference = words_in_name(field.path)[-1:] == ["of"]
    return is_named_like_a_key(field.path) or is_reference or (is_text and not field.values)


def _is_worth_repeating(field: Field, distinct: int) -> bool:
    """Any varied text at the top may be a key to someone; deeper down, it has to look like one."""
    if is_named_like_a_key(field.path) or field.format in ("uuid", "email"):
        return True
    is_top_level = not paths.parent(field.path)
    return is_top_level and (distinct > FEW_VALUES or field.format in _KEY_FORMATS)


def _chance_of_no_repeat(field: Field, values: int) -> float:
    """Sentences and titles differ by luck. Only what looks like a key is meant to be unique."""
    if is_named_like_a_key(field.path):
        return 0
    return exp(-values / 4) if field.format in _KEY_FORMATS else 1
