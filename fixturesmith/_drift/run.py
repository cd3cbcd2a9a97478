"""The steps of `drift`, in order."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from pathlib import Path

from fixturesmith._check.recognise import top_fields
from fixturesmith._core.errors import Error
from fixturesmith._core.project_files import shown_path
from fixturesmith._core.settings import Overrides, Settings, load_settings
from fixturesmith._core.words import listed
from fixturesmith._drift import false_alarms
from fixturesmith._drift.changes import NEW_FIELD, NEW_VALUE, Change, Drift
from fixturesmith._drift.fixtures import outdated_fixtures
from fixturesmith._drift.scan import Breach, Scan, scan
from fixturesmith._drift.stretches import find_stretches, usual_counts
from fixturesmith._drift.values import ValueScan
from fixturesmith._drift.wording import describe_changes
from fixturesmith._invariants.invariant import Invariant
from fixturesmith._ledger.ledger import ledger_name, open_ledger
from fixturesmith._sample.learn import Learned, learn
from fixturesmith._shape.discovery import find_shapes
from fixturesmith._shape.model import Shape

_ROWS_TO_TELL_BY = 1_000


def drift(
    files: Sequence[str],
    shape_file: Path | None,
    overrides: Overrides,
    on_progress: Callable[[float], None],
) -> Drift:
    shapes = find_shapes([shape_file] if shape_file else [])
    shape_file = shape_file or _own_shape(files, shapes, overrides)
    old = shapes[shape_file]
    settings = _with_same_maps(old, load_settings(old.name).overridden(overrides))
    ledger = open_ledger(files, settings)
    learned = learn(ledger, settings, lambda share: on_progress(share / 2))
    found = scan(learned, old, lambda share: on_progress((1 + share) / 2))
    values = ValueScan(ledger, old, learned.raw)
    in_values, never_held = values.breaches()
    changes, lucky = _changes(old, learned, found, in_values)

    new = replace(learned.shape, name=old.name, allow=old.allow)
    gained: set[str] = set()
    for change in changes:
        if change.code in (NEW_FIELD, NEW_VALUE):
            gained.update(change.fields)
    findings, fixture_rows = outdated_fixtures(list(shapes.values()), old, new, gained)
    return Drift(
        ledger=ledger,
        shape=old,
        shape_file=shape_file,
        rows=found.rows,
        stretches_tested=len(usual_counts(old)),
        fixture_rows=fixture_rows,
        changes=changes,
        findings=findings,
        notes=list(_notes(old, values, never_held, lucky)),
    )


def _changes(
    old: Shape, learned: Learned, found: Scan, in_values: list[Breach]
) -> tuple[list[Change], list[Change]]:
    """The changes that count, and the broken invariants that may have held only by luck."""
    hidden = false_alarms.masked_keys(old, learned)
    every = sorted([*found.breaches_by_key.values(), *in_values], key=lambda each: each.first_row)
    breaches = [each for each in every if each.violation.path not in hidden]
    stretches = [
        each
        for each in find_stretches(old, found.rows, found.traces)
        if each.sign.path not in hidden and not false_alarms.has_gone_with_its_field(each, breaches)
    ]
    lucky = [b for b in breaches if false_alarms.may_have_held_by_luck(old, b.violation.invariant)]
    sure = [each for each in breaches if each not in lucky]
    describe = partial(describe_changes, learned.ledger, old, learned.masker)
    return describe(sure, stretches), describe(lucky, [])


def _notes(
    old: Shape, values: ValueScan, never_held: Sequence[Invariant], lucky: Sequence[Change]
) -> Iterator[str]:
    if masked := listed(path for path, each in old.fields.items() if each.tag and each.masked):
        yield f"The values of {masked} are masked, so they are not compared."
    if values.share < 1:
        keys = listed(dict.fromkeys(filter(None, values.keys)))
        yield f"Repeats of {keys} are looked for in {100 * values.share:.3g}% of the values."
    for invariant in never_held:
        yield (
            f"`{invariant}` was estimated from some of the rows, and others that the shape was "
            "made from break it, so this is not drift."
        )
    for change in lucky:
        yield (
            f"{change.file}:{change.line}: {change.message} "
            "It may have held by chance, so this is not drift."
        )


def _own_shape(files: Sequence[str], shapes: Mapping[Path, Shape], overrides: Overrides) -> Path:
    """The only shape; or the one with the ledger's name; or the one with its keys."""
    name = ledger_name(files[0])
    named = [path for path, shape in shapes.items() if shape.name == name]
    if len(named) == 1:
        return named[0]
    if "-" not in files:  # standard input can be read only once
        ledger = open_ledger(files, load_settings(name).overridden(overrides))
        keys = set(chain.from_iterable(islice(ledger, _ROWS_TO_TELL_BY)))
        if not keys:
            raise ledger.no_rows()
        named = [path for path in named or shapes if _is_alike(shapes[path], keys)]
    elif len(shapes) == 1:
        named = list(shapes)
    if len(named) == 1:
        return named[0]
    choices = listed(map(shown_path, named or shapes))
    raise Error(
        "ambiguous-shape",
        f"can't tell which shape {files[0]} belongs to, of {choices}. "
        "Name it with --shape, or make one with `fixturesmith sample LEDGER`.",
    )


def _is_alike(shape: Shape, keys: set[str]) -> bool:
    """Whether the shape has most of the keys, and they are all or at least half of its own."""
    known = top_fields(shape).keys()
    shared = len(keys & known)
    return 2 * shared > len(keys) and (shared == len(keys) or 2 * shared >= len(known))


def _with_same_maps(shape: Shape, settings: Settings) -> Settings:
    """The same objects are maps as in the committed shape, or the two would not compare."""
    maps = sorted(shape.maps - {*settings.map, *settings.record})
    return settings.overridden({"map": maps})
