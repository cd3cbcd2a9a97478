"""The fields that people count by: categories, keys, amounts and times."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise

from fixturesmith._core import paths
from fixturesmith._fields.field import Field
from fixturesmith._fields.meaning import is_named_like_a_key, words_in_name
from fixturesmith._invariants.invariant import Condition
from fixturesmith._traits.table import Table, per_table

# How many fields of each role are searched for traits. This keeps the work linear in the width.
_LIMITS = {"categories": 8, "keys": 8, "amounts": 12, "times": 3}
_MAX_FIELDS = 150
MAX_KINDS = 40
_KIND_WORDS = frozenset(
    {"type", "kind", "action", "event", "status", "state", "outcome", "result", "code"}
)


@dataclass(frozen=True)
class Roles:
    """Paths by role, the likeliest to matter first."""

    # Fields with few values. The first says what kind of row this is.
    categories: Sequence[str]
    # Identifiers, and any other varied text. None is inside an array or a map.
    keys: Sequence[str]
    amounts: Sequence[str]
    # None is inside an array or a map.
    times: Sequence[str]
    # The category that says what kind of row this is, if the shape has no closed set for it.
    open_kind: str | None
    # The fields that there was no room for.
    left_out: Sequence[str]
    # Those that a rule is known to read. They may have traits that would be too many for all.
    read: Collection[str]

    @property
    def row_categories(self) -> list[str]:
        return [path for path in self.categories if not paths.scope(path)]

    @property
    def row_amounts(self) -> list[str]:
        return [path for path in self.amounts if not paths.scope(path)]


def find_roles(table: Table, first: Collection[str] = ()) -> Roles:
    """The roles of a table's fields. Those in `first` get a place before any others."""
    shape = table.shape

    def importance(field: Field) -> tuple[bool, bool, int, int]:
        is_central = field.tag or field.path == shape.clock
        depth = len(paths.split(field.path))
        # Counts that are nearly equal must not change places as a ledger grows.
        rarity = (shape.rows // field.present).bit_length() // 2
        return field.path not in first, not is_central, depth // 2 + rarity, depth

    scalars = (field for field in shape.fields.values() if _holds_scalars(field))
    fields = sorted(scalars, key=importance)
    found: dict[str, list[str]] = {role: [] for role in _LIMITS}
    left_out = [field.path for field in fields[_MAX_FIELDS:]]
    open_kind = _kind_without_a_closed_set(table, fields[:_MAX_FIELDS])
    for field in fields[:_MAX_FIELDS]:
        roles = ["categories"] if field.path == open_kind else _roles_of(table, field)
        with_room = [role for role in roles if len(found[role]) < _LIMITS[role]]
        for role in with_room:
            found[role].append(field.path)
        if roles and not with_room:
            left_out.append(field.path)
    found["categories"].sort(key=lambda path: _unlikeness_to_a_kind(shape.fields[path], open_kind))
    return Roles(**found, open_kind=open_kind, left_out=left_out, read=first)


@per_table
def is_prose(table: Table, path: str) -> bool:
    """Whether a field holds sentences, which nobody takes for a key."""
    texts = [str(value) for value in islice(table.filled(path).values(), 50)]
    return sum(len(text.split()) > 3 or "\n" in text for text in texts) > len(texts) / 2


def is_named_like_a_kind(path: str) -> bool:
    return not _KIND_WORDS.isdisjoint(words_in_name(path))


def values_by_count(table: Table, path: str, *, in_ledger: bool = True) -> list[Condition]:
    """A condition for each value of a category, the commonest in the ledger or table first."""
    cells = table.cells_by_value(path)
    counts = dict(table.shape.fields[path].values) if in_ledger else {}
    ranked = sorted(cells, key=lambda value: -counts.get(value, len(cells[value])))
    return [Condition(path, values=(value,)) for value in ranked[:MAX_KINDS]]


def _holds_scalars(field: Field) -> bool:
    return field.format != "json" and bool(field.types.keys() - {"null", "array", "object"})


def _roles_of(table: Table, field: Field) -> list[str]:
    if not table.filled(field.path):
        return []
    in_row = not paths.scope(field.path)
    if field.is_time:
        return ["times"] if in_row else []
    if not field.values and is_named_like_a_kind(field.path) and _has_few_values(table, field):
        return ["categories"]
    roles = ["categories"] if len(field.values) > 1 else []
    if "boolean" in field.types or field.tag:
        return roles
    is_number = field.format == "number" or "string" not in field.types
    is_id = is_named_like_a_key(field.path) or (is_number and _is_a_serial(table, field.path))
    if is_number and not is_id:
        roles.append("amounts")
    elif in_row and (is_id or not field.values):
        roles.append("keys")
    return roles


def _has_few_values(table: Table, field: Field) -> bool:
    values = len(table.cells_by_value(field.path))
    return 1 < values <= min(MAX_KINDS, len(table.filled(field.path)) / 2)


def _is_a_serial(table: Table, path: str) -> bool:
    """Whether numbers count up by one, as those of entries and invoices do."""
    numbers = list(table.numbers(path).values())[:200]
    steps = Counter(later - earlier for earlier, later in pairwise(numbers))
    return steps[1] >= 10 and steps[0] + steps[1] >= 0.95 * steps.total()


def _unlikeness_to_a_kind(field: Field, open_kind: str | None) -> tuple[bool, ...]:
    is_named_so = is_named_like_a_kind(field.path)
    is_kind = field.tag or field.path == open_kind
    return bool(paths.scope(field.path)), not is_kind, not is_named_so, "string" not in field.types


def _kind_without_a_closed_set(table: Table, fields: Sequence[Field]) -> str | None:
    """A field that says what kind of row this is, though many of its values are rare."""
    if any(field.tag and field.present == table.shape.rows for field in fields):
        return None
    optional = [f.path for f in fields if f.present < table.shape.rows and not paths.scope(f.path)]
    options = []
    for field in fields:
        is_plain_text = field.types.keys() == {"string"} and not (field.format or field.values)
        if not is_plain_text or paths.parent(field.path) or field.present < 0.9 * table.shape.rows:
            continue
        if not _has_few_values(table, field):
            continue
        kinds = len(table.cells_by_value(field.path))
        if is_named_like_a_kind(field.path):
            options.append((0, kinds, field.path))
        elif any(_decides(table, field.path, other) for other in optional[:20]):
            options.append((1, kinds, field.path))
    return min(options)[-1] if options else None


def _decides(table: Table, path: str, other: str) -> bool:
    """Whether a field's value says if a row has the other field."""
    has_other = table.values(other)
    outcomes = defaultdict(set)
    for number, value in table.filled(path).items():
        outcomes[value].add(number in has_other)
    is_mixed = 0.1 < len(has_other) / len(table) < 0.9
    return is_mixed and all(len(each) == 1 for each in outcomes.values())
