"""The real rows that generated rows start from, and what may change in them."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from weakref import WeakKeyDictionary

from fixturesmith._core import paths
from fixturesmith._core.paths import Address
from fixturesmith._core.rows import Row
from fixturesmith._edit.builder import allowed_rows
from fixturesmith._edit.edited_row import EditedRow, find, members
from fixturesmith._fields.field import Field
from fixturesmith._invariants.checker import Checker
from fixturesmith._invariants.entries import Entry
from fixturesmith._invariants.kinds import RELATIONS
from fixturesmith._invariants.relation import Relation
from fixturesmith._invariants.relations.chains import Chain, NewSource
from fixturesmith._invariants.relations.references import RefersTo
from fixturesmith._judge.rows import on_values, weak_on_values
from fixturesmith._shape.model import Shape

# A value in fewer rows than this may come with a tag's by chance.
_MIN_TO_FOLLOW = 3


@dataclass(frozen=True)
class FreeValue:
    """A value that can change without changing what kind of row holds it."""

    address: Address
    field: Field
    value: Any


class TemplateIndex:
    """A shape, indexed for making rows. A template is an unchanged EditedRow of one example."""

    def __init__(self, shape: Shape) -> None:
        self.shape = shape
        self.real = [EditedRow.of(row, position) for position, row in enumerate(shape.examples)]
        binding, weak = on_values(shape), weak_on_values(shape)
        # Weak ones too: keeping a relation that held by chance costs only a little variety.
        self.relations = [each for each in (*binding, *weak) if isinstance(each, Relation)]
        self.relations.sort(key=lambda each: (RELATIONS.index(type(each)), len(each.paths)))
        self.keys_and_orders = [each for each in binding if not isinstance(each, Relation)]
        # If no row was named twice, keep that too, however weak the evidence.
        references = {each.paths[0] for each in self.relations if isinstance(each, RefersTo)}
        for each in weak:
            if each.kind == "unique" and each.paths[0] in references:
                self.keys_and_orders.append(each)
        # The invariants across rows: for each field, "unique", "ascending" or "descending".
        self.across: dict[str, set[str]] = {}
        for invariant in self.keys_and_orders:
            self.across.setdefault(invariant.paths[0], set()).add(invariant.kind)
        # All that a made ledger has to keep, and the part of it that a row alone can keep.
        self.on_values = [*self.keys_and_orders, *self.relations]
        for chain in self.relations:
            if isinstance(chain, Chain) and chain.paths[0] in self.across:
                self.on_values.append(NewSource(chain.kind, 0, 0, members=chain.members))
        self.within_rows = [
            each for each in self.relations if each.IGNORES_ORDER or not each.SPANS_ROWS
        ]
        self.repeating = [
            each.conditions[0].path for each in shape.invariants if each.kind == "repeats"
        ]
        self._free_values: WeakKeyDictionary[EditedRow, list[FreeValue]] = WeakKeyDictionary()
        self._times: WeakKeyDictionary[EditedRow, list[FreeValue]] = WeakKeyDictionary()
        self._entries: WeakKeyDictionary[EditedRow, Entry] = WeakKeyDictionary()
        self._read = Checker(shape.fields, self.relations).read
        self._seen: dict[str, list[Any]] = {}

    @cached_property
    def allowed(self) -> list[EditedRow]:
        return [EditedRow.of(row) for row in allowed_rows(self.shape)]

    @cached_property
    def pinned(self) -> set[str]:
        """The fields whose values decide which other fields a row has."""
        pinned = {path for path, field in self.shape.fields.items() if field.tag}
        for invariant in self.shape.invariants:
            if not isinstance(invariant, Relation):
                pinned.update(side.path for side in invariant.conditions if side.values)
        return pinned | set(self._following_a_tag())

    @cached_property
    def examples_of_closed_keys(self) -> list[tuple[EditedRow, tuple[str, ...]]]:
        """Real rows, each with a key of few values and a field that it determines.

        A made row with such a key, a plan's name say, gets the real price of that plan.
        """
        found = []
        for relation in self.relations:
            if relation.IGNORES_ORDER and self.shape.fields[relation.paths[0]].values:
                key = relation.paths[0]
                by_key = {repr(paths.values_at(row.row, key)): row for row in self.real}
                found += [(row, relation.paths) for row in by_key.values()]
        return found

    def entry(self, template: EditedRow) -> Entry:
        """A template as the relations read it."""
        if template not in self._entries:
            self._entries[template] = self._read(template.row, 0)
        return self._entries[template]

    def _following_a_tag(self) -> Iterator[str]:
        """Fields with a value that comes exactly when a tag's does, as exit code 0 with "done"."""

        def occurrences(field: Field) -> Iterator[tuple[int, tuple[bool, ...]]]:
            """For each value, how many real rows have it, and which examples."""
            found = [paths.values_at(row, field.path) for row in self.shape.examples]
            for value, count in field.values:
                in_examples = tuple(value in values for values in found)
                if count >= _MIN_TO_FOLLOW and any(in_examples):
                    yield count, in_examples

        closed = [field for field in self.shape.fields.values() if len(field.values) > 1]
        of_tags: set[tuple[int, tuple[bool, ...]]] = set()
        for field in closed:
            if field.tag:
                of_tags.update(occurrences(field))
        if not of_tags:
            return
        for field in closed:
            if not of_tags.isdisjoint(occurrences(field)):
                yield field.path

    @cached_property
    def templates(self) -> list[EditedRow]:
        """Every example, the commonest variants first."""
        first = [self.real[variant.example] for variant in self.shape.variants]
        return list(dict.fromkeys([*first, *self.real, *self.allowed]))

    def by_variant(self, templates: list[EditedRow]) -> list[list[EditedRow]]:
        groups = defaultdict(list)
        for template in templates:
            groups[self.shape.variant_of(template.row)].append(template)
        return list(groups.values())

    def seen(self, path: str) -> list[Any]:
        """The values that the examples have in a field, but null."""
        if path not in self._seen:
            values = []
            for row in self.shape.examples:
                values += [value for _, value in self.find(row, path) if value is not None]
            self._seen[path] = values
        return self._seen[path]

    def find(self, row: Row, path: str) -> list[tuple[Address, Any]]:
        """Like `edited_row.find`, but a blank CSV cell is not there."""
        found = find(row, path)
        if self.shape.is_tabular:
            return [(at, value) for at, value in found if not self.is_blank(at, value)]
        return found

    def is_blank(self, address: Address, value: Any) -> bool:
        is_cell = self.shape.is_tabular and len(address) == 1
        return is_cell and isinstance(value, str) and not value.strip()

    def is_fixed(self, path: str) -> bool:
        """Whether a field's value must stay: it is pinned, or lies in text that is a set value."""
        holders = (self.shape.fields.get(above) for above in paths.ancestors(path))
        return path in self.pinned or ("()" in path and any(f and f.values for f in holders))

    def free_values(self, template: EditedRow) -> list[FreeValue]:
        """The free values of a row, with each array after what it holds."""
        if template not in self._free_values:
            row = self.shape.without_blanks(template.row)
            self._free_values[template] = list(self._free_values_in(row, paths.ROOT, ()))
        return self._free_values[template]

    def times(self, template: EditedRow) -> list[FreeValue]:
        """The free values that hold times, the ledger's clock first."""
        if template not in self._times:
            values = self.free_values(template)
            times = [free for free in values if free.field.is_time and not free.field.values]
            clock = self.shape.clock
            self._times[template] = sorted(times, key=lambda free: free.field.path != clock)
        return self._times[template]

    def _free_values_in(self, holder: Any, path: str, address: Address) -> Iterator[FreeValue]:
        inner = paths.children(holder, path, self.shape.maps)
        for (inner_path, value), step in zip(inner, members(holder), strict=False):
            field = self.shape.fields.get(inner_path)
            if field is None or value is None or inner_path in self.pinned:
                continue
            holds_fields = next(paths.children(value, inner_path, ()), None) is not None
            if holds_fields and not (field.values and isinstance(value, str)):
                yield from self._free_values_in(value, inner_path, (*address, step))
            if isinstance(value, list) or not (holds_fields or isinstance(value, dict)):
                yield FreeValue((*address, step), field, value)
