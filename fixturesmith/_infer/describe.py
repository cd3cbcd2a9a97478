"""From a survey to the fields and invariants of a shape."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from fixturesmith._core import paths
from fixturesmith._core.rows import Scalar
from fixturesmith._core.words import listed
from fixturesmith._fields.field import Field
from fixturesmith._fields.meaning import Meaning, is_named_like_a_key, meaning_of
from fixturesmith._fields.node import Node
from fixturesmith._infer.summary import MAX_VARIANTS, Summary
from fixturesmith._infer.survey import Survey
from fixturesmith._invariants import presence
from fixturesmith._invariants.groups import Groups
from fixturesmith._invariants.invariant import Invariant
from fixturesmith._invariants.keys import key_invariant
from fixturesmith._invariants.mining import find_relations
from fixturesmith._invariants.order import order_invariant
from fixturesmith._invariants.tags import FEW_VALUES, find_tags, share_new, values_of

_MAX_WORDS = 4
_MAX_WEAK = 300
_MAX_OF_A_KIND = 3_000


@dataclass(frozen=True)
class Description:
    fields: Mapping[str, Field]
    invariants: tuple[Invariant, ...]
    notes: tuple[str, ...]


def describe(survey: Survey, files: Sequence[str]) -> Description:
    summary = survey.summary
    nodes = _in_order(survey)
    meanings = {node.path: _meaning(node, survey) for node in nodes}
    fields = {node.path: _field(node, meanings[node.path], summary) for node in nodes}
    never_tags = {p for p, field in fields.items() if field.is_time or field.format == "json"}
    invariants: list[Invariant] = []
    # The order matters: each step leaves out what follows from those before it.
    for groups in _groups_by_scope(nodes, summary, files):
        invariants += (*presence.always(groups), *presence.together(groups))
        invariants += (*presence.implies(groups), *presence.nearly_implies(groups))
        for tag in find_tags(groups, never_tags):
            invariants += tag.invariants()
            values = tuple((each.value, each.rows) for each in tag.values)
            fields[tag.node.path] = replace(fields[tag.node.path], tag=True, values=values)
        invariants += islice(presence.never_together(groups), _MAX_OF_A_KIND + 1)
    for node in nodes:
        if paths.scope(node.path):
            continue
        field, span = fields[node.path], meanings[node.path].span
        if key := _key_invariant(field, node, survey):
            invariants.append(key)
        if span and (order := order_invariant(field, span, files)):
            invariants.append(order)
    # A CSV column that is always empty has no node.
    for header in summary.headers:
        path = paths.child(paths.ROOT, header)
        fields.setdefault(path, Field(path, present=0))
    rows = {number: record.row for number, record in survey.records.items()}
    relations, left_out = find_relations(fields, rows, summary.rows)
    kept, cuts = _capped([*invariants, *relations])
    return Description(fields, kept, (*_notes(survey, meanings, kept), *left_out, *cuts))


def _key_invariant(field: Field, node: Node, survey: Survey) -> Invariant | None:
    if field.path in survey.early_repeats:
        estimated = survey.first_rows < survey.summary.rows
        return key_invariant(field, *survey.early_repeats[field.path], estimated=estimated)
    if node.distinct:
        return key_invariant(field, *node.distinct.repeated(), estimated=node.distinct.level > 0)
    return None


def _in_order(survey: Survey) -> list[Node]:
    """Shallowest first, then as first written. Feature numbers vary with how a ledger is split."""
    nodes = [node for node in survey.summary.nodes.values() if node.path]
    places: dict[str, int] = {}
    for row in sorted({node.early_rows[0] for node in nodes}):
        for path, _ in paths.walk(survey.records[row].row, survey.summary.plan.maps):
            places.setdefault(path, len(places))
    return sorted(nodes, key=lambda node: (node.depth, places[node.path]))


def _meaning(node: Node, survey: Survey) -> Meaning:
    rows = (record.row for record in survey.records.values())
    sample = (value for row in rows for value in paths.values_at(row, node.path))
    return meaning_of(node.path, node.formats, node.numbers, sample)


def _groups_by_scope(nodes: list[Node], summary: Summary, files: Sequence[str]) -> Iterator[Groups]:
    scopes = defaultdict(list)
    for node in nodes:
        if (scope := paths.scope(node.path)) != node.path:
            scopes[scope].append(node)
    for scope, members in scopes.items():
        yield Groups(summary.nodes[scope], members, summary.nodes, files)


def _field(node: Node, meaning: Meaning, summary: Summary) -> Field:
    inside = summary.nodes.get(paths.child(node.path, paths.Marker.INSIDE))
    texts = node.types["string"] - node.empty
    if inside and inside.count >= 0.9 * texts:
        meaning = Meaning("json", misfits=max(0, texts - inside.count))
    days = [day for day, features in summary.days.items() if features & node.there]
    return Field(
        path=node.path,
        present=node.present,
        null=node.null,
        types=dict(sorted((+node.types).items())),
        empty=node.empty,
        format=meaning.format,
        layout=meaning.layout,
        misfits=meaning.misfits,
        minimum=meaning.span.low[1] if meaning.span else None,
        maximum=meaning.span.high[1] if meaning.span else None,
        values=_closed_set(node, meaning),
        map=node.path in summary.plan.maps,
        first_row=node.early_rows[0] + 1,
        last_row=node.last_row + 1,
        first_day=min(days, default=None),
        last_day=max(days, default=None),
        days=len(days) if summary.plan.clock else None,
    )


def _closed_set(node: Node, meaning: Meaning) -> tuple[tuple[Scalar, int], ...]:
    """The values, if they are so few and so often repeated that the next row will have one too."""
    values, rows = values_of(node), node.filled_count
    if not values or meaning.format in ("timestamp", "date", "json"):
        return ()
    if any(len(str(value.value).split()) > _MAX_WORDS for value in values):
        return ()
    once = share_new(values)
    if node.types.keys() <= {"boolean", "null"}:
        is_closed = True
    elif meaning.span or meaning.format or is_named_like_a_key(node.path):
        is_closed = len(values) <= 6 and rows >= 8 * len(values) and once <= 0.03
    else:
        most = FEW_VALUES if rows < 1_000 else 2 * FEW_VALUES
        is_closed = len(values) <= most and rows >= 3 * len(values) and once <= 0.15
    return tuple((value.value, value.rows) for value in values) if is_closed else ()


def _capped(invariants: list[Invariant]) -> tuple[tuple[Invariant, ...], list[str]]:
    """The invariants in a stable order, without the least supported where there is a flood."""
    seen: Counter[str] = Counter()
    kept, cuts = [], {}
    for invariant in sorted(invariants, key=lambda each: -each.support):
        if invariant.kind == "always":
            kept.append(invariant)
            continue
        if not (invariant.weak or invariant.near):
            group, most = invariant.kind, _MAX_OF_A_KIND
        else:
            group, most = "weak" if invariant.weak else "near", _MAX_WEAK
        seen[group] += 1
        if seen[group] <= most:
            kept.append(invariant)
        else:
            cuts[group] = f"Only the {most:,} best supported {group} invariants are kept."
    kept.sort(key=lambda each: (each.kind, [(side.path, str(side)) for side in each.conditions]))
    return tuple(kept), sorted(cuts.values())


def _notes(
    survey: Survey, meanings: Mapping[str, Meaning], invariants: Sequence[Invariant]
) -> Iterator[str]:
    summary = survey.summary
    if summary.too_many_variants:
        yield (
            f"There are more than {MAX_VARIANTS:,} variants, so they are not counted. Field "
            "counts and invariants are still exact."
        )
    if summary.plan.is_approximate:
        yield (
            "With so many fields and variants, fields that are together in only a few rows are "
            "not looked for."
        )
    sampled = (each for each in invariants if each.estimated and each.kind == "unique")
    if keys := listed(str(each.then) for each in sampled):
        yield f"That {keys} never repeats is estimated from a sample of the values."
    for path, meaning in meanings.items():
        if meaning.rival:
            yield f"{path} fits both {meaning.layout} and {meaning.rival}; it is read as the first."
        if meaning.has_gaps and len(survey.records) < summary.rows:
            yield (
                f"{path} has 0 or -1 for a time that is not set. How often, and its earliest time, "
                "are estimated from the first and the rare rows."
            )
