"""Reading a whole ledger: a look at its first rows, a plan, and one pass."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from fixturesmith._core import paths
from fixturesmith._core.rows import Row, parse_inside
from fixturesmith._core.settings import Settings
from fixturesmith._fields.formats import Formats
from fixturesmith._fields.meaning import Meaning, is_named_like_a_key, meaning_of
from fixturesmith._fields.positions import RowPlace
from fixturesmith._fields.span import extended
from fixturesmith._infer.maps import find_maps
from fixturesmith._infer.passes import summarise
from fixturesmith._infer.plan import KEY_BUDGET, MAX_PER_KEY, MIN_PER_KEY, Clock, Plan
from fixturesmith._infer.summary import Crowded, Summary, TooVaried
from fixturesmith._ledger.formats import format_named
from fixturesmith._ledger.ledger import Ledger
from fixturesmith._ledger.parallel import map_parts
from fixturesmith._ledger.records import Record

FIRST_ROWS = 5_000
# Long or wide rows fill the memory sooner.
_FIRST_CHARACTERS, _FIRST_CELLS = 8_000_000, 400_000


@dataclass(frozen=True)
class Survey:
    summary: Summary
    # The first rows and every rare one, by row number from 0, in order.
    records: Mapping[int, Record]
    # For each field that repeats a value in the first rows: how many values repeat, of how many.
    early_repeats: Mapping[str, tuple[int, int]]
    first_rows: int


def survey(ledger: Ledger, settings: Settings, on_progress: Callable[[float], None]) -> Survey:
    first = _first_records(ledger)
    if not first:
        raise ledger.no_rows()
    rows = [record.row for record in first]
    records = frozenset(paths.join(paths.split(path)) for path in settings.record)
    maps = frozenset(paths.join(paths.split(path)) for path in settings.map)
    maps |= find_maps(rows, maps, records)
    clock, approximate_with = None, None
    # The pass is repeated only if later rows prove the first ones misleading.
    while True:
        columns = _columns(rows, maps, is_tabular=format_named(ledger.kind).is_tabular)
        plan = _plan(ledger, settings, columns, maps, records)
        plan = replace(plan, clock=clock or plan.clock, is_approximate=approximate_with == maps)
        try:
            summary = _summarise(ledger, plan, settings, on_progress)
        except Crowded as crowded:
            maps |= {crowded.args[0]}
            continue
        except TooVaried:
            # Only with these maps: another, once found, may leave few enough fields.
            approximate_with = maps
            continue
        kept = dict(sorted((dict(enumerate(first)) | summary.records).items()))
        late_maps = _late_maps(summary, kept, len(first)) - maps
        clock = _corrected_clock(summary)
        if not late_maps and not clock:
            break
        maps |= late_maps
    kept = dict(sorted((kept | _late_rows(ledger, summary, kept)).items()))
    repeats = {path: (len(v) - len(set(v)), len(v)) for path, v in columns.items()}
    return Survey(summary, kept, {p: r for p, r in repeats.items() if r[0]}, len(first))


def _first_records(ledger: Ledger) -> list[Record]:
    first, characters, cells = [], 0, 0
    for record in ledger.records():
        first.append(record)
        characters += len(record.text.rstrip())
        cells += len(record.row)
        if len(first) == FIRST_ROWS or characters > _FIRST_CHARACTERS or cells > _FIRST_CELLS:
            break
    return first


def _columns(
    rows: Iterable[Row], maps: frozenset[str], *, is_tabular: bool
) -> dict[str, list[Any]]:
    """The strings and numbers of each field that a row has at most once."""
    columns = defaultdict(list)
    for row in rows:
        pending: list[tuple[str, Any]] = [(paths.ROOT, row)]
        for path, value in pending:
            for inner, child in paths.children(value, path, maps):
                kind = type(child)
                if kind is str:
                    if child and not (is_tabular and not path and child.isspace()):
                        columns[inner].append(child)
                        if child[0] == "{":
                            pending.append((inner, child))
                elif kind is int or (kind is float and child == child):
                    columns[inner].append(child)
                elif kind is dict and inner not in maps:
                    pending.append((inner, child))
    return columns


def _plan(
    ledger: Ledger,
    settings: Settings,
    columns: Mapping[str, list[Any]],
    maps: frozenset[str],
    records: frozenset[str],
) -> Plan:
    meanings = {path: _early_meaning(path, column) for path, column in columns.items()}
    times = {p: m for p, m in meanings.items() if m.format in ("timestamp", "date") and m.span}
    keys = {
        path for path, column in columns.items() if path not in times and _may_be_key(path, column)
    }
    limit = max(MIN_PER_KEY, min(MAX_PER_KEY, KEY_BUDGET // max(1, len(keys))))

    def merit(path: str) -> tuple[int, int, bool]:
        span = times[path].span
        assert span
        return (
            span.count,
            -len(paths.split(path)),
            span.low[0] != span.high[0] and not span.disorder,
        )

    clock = max(times, key=merit, default=None)
    return Plan(
        ledger=ledger.file_names[0],
        maps=maps,
        records=records,
        clock=Clock(clock, times[clock].layout or "") if clock else None,
        key_limits={path: limit if path in keys else 0 for path in columns},
        max_depth=settings.max_depth,
        max_fields=settings.max_fields,
    )


def _may_be_key(path: str, column: list[Any]) -> bool:
    holds_json = all(type(value) is str and parse_inside(value) is not None for value in column)
    return len(set(column)) == len(column) and (is_named_like_a_key(path) or not holds_json)


def _early_meaning(path: str, column: list[Any]) -> Meaning:
    def locate(index: int) -> RowPlace:
        return RowPlace(index, 0, 0)

    formats = Formats()
    if texts := [value for value in column if type(value) is str]:
        formats.add(texts, texts, "\n".join(texts) + "\n", locate)
    numbers = [value for value in column if type(value) is not str]
    span = extended(None, numbers, numbers, locate) if numbers else None
    return meaning_of(path, formats, span, column)


def _summarise(
    ledger: Ledger, plan: Plan, settings: Settings, on_progress: Callable[[float], None]
) -> Summary:
    # Closing ends the workers at once if a merge raises.
    with closing(map_parts(ledger, partial(summarise, plan), settings, on_progress)) as parts:
        whole = next(parts)
        for part in parts:
            whole.absorb(part)
    return whole


def _late_maps(summary: Summary, kept: Mapping[int, Record], first_rows: int) -> frozenset[str]:
    """Maps that only show themselves as such after the first rows."""
    late = [node.path for node in summary.nodes.values() if node.early_rows[0] >= first_rows]
    if not (grown := {paths.parent(path) for path in late} - {paths.ROOT}):
        return frozenset()
    plan = summary.plan
    return find_maps([record.row for record in kept.values()], plan.maps, plan.records) & grown


def _corrected_clock(summary: Summary) -> Clock | None:
    """The clock, if it turned out to be written otherwise: month first, say."""
    clock = summary.plan.clock
    if clock is None or (node := summary.nodes.get(clock.path)) is None:
        return None
    meaning = meaning_of(node.path, node.formats, node.numbers)
    if meaning.format in ("timestamp", "date") and meaning.layout not in (None, clock.layout):
        return Clock(clock.path, meaning.layout or "")
    return None


def _late_rows(ledger: Ledger, summary: Summary, kept: Mapping[int, Record]) -> dict[int, Record]:
    """Each key's first repeat and each field's odd rows. Nothing marked them as they went by."""
    clock = summary.plan.clock and summary.plan.clock.path
    wanted: set[int] = set()
    for node in summary.nodes.values():
        wanted.update(node.first_repeat(), node.odd_rows(is_clock=node.path == clock))
    return ledger.records_at(wanted - kept.keys())
