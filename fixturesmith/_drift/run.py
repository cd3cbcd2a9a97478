"""Comparing a ledger with its committed shape."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

from fixturesmith._check.recognise import top_fields
from fixturesmith._core.errors import Error
from fixturesmith._core.project_files import shown_path
from fixturesmith._core.settings import Overrides, Settings, load_settings
from fixturesmith._core.words import listed
from fixturesmith._drift.accidents import may_be_accident
from fixturesmith._drift.changes import NEW_FIELD, NEW_VALUE, Change, Drift
from fixturesmith._drift.fixtures import outdated_fixtures
from fixturesmith._drift.stretches import Stretch, find_stretches
from fixturesmith._drift.survey import Breach, survey
from fixturesmith._drift.wording import Wording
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
    shape = shapes[shape_file]
    settings = _read_as_before(shape, load_settings(shape.name).overridden(overrides))
    ledger = open_ledger(files, settings)
    learned = learn(ledger, settings, lambda share: on_progress(share / 3))
    total = learned.shape.rows
    found = survey(ledger, shape, lambda rows: on_progress((1 + 2 * rows / total) / 3))
    stretches, tested = find_stretches(shape, found)

    hidden = _masked_keys(shape, learned)
    breaches = [
        each
        for each in found.breaches.values()
        if each.violation.path not in hidden and not _is_same_format(each, shape, learned.shape)
    ]
    stretches = [
        each for each in stretches if each.sign.path not in hidden and not _is_moot(each, breaches)
    ]
    result = Drift(ledger, shape.name, shape_file, found.rows, shape.rows, tested)
    result.changes, result.notes = _worded(
        Wording(shape, learned.masker, ledger.file_names), breaches, stretches
    )
    if keys := listed(found.sampled_keys):
        result.notes.append(f"Repeats of {keys} are looked for in a sample of the values.")
    now = replace(learned.shape, name=shape.name, allow=shape.allow)
    news = {p for c in result.changes if c.code in (NEW_FIELD, NEW_VALUE) for p in c.fields}
    result.fixtures, result.fixture_rows = outdated_fixtures(
        list(shapes.values()), shape, now, news
    )
    return result


def _worded(
    words: Wording, breaches: Sequence[Breach], stretches: Sequence[Stretch]
) -> tuple[list[Change], list[str]]:
    """The changes, and the notes on what is not counted as one."""
    shape, notes = words.shape, []
    lucky = [each for each in breaches if may_be_accident(shape, each.violation.invariant)]
    changes = list(words.of_breaches([each for each in breaches if each not in lucky]))
    changes += [words.of_stretch(each) for each in stretches if not each.is_known]
    if known := [str(each.sign) for each in stretches if each.is_known]:
        notes.append(f"{listed(known)} had stopped before the shape was made: not drift.")
    if masked := [path for path, field in shape.fields.items() if field.tag and field.masked]:
        notes.append(f"The values of {listed(masked)} are masked, so they are not compared.")
    for change in words.of_breaches(lucky):
        notes.append(f"{change.file}:{change.line}: {change.message} It may have held by chance.")
    return changes, notes


def _is_same_format(breach: Breach, old: Shape, new: Shape) -> bool:
    """A format is judged on some of the values, so a stray one may have been there all along."""
    if breach.violation.invariant.kind != "format":
        return False
    before, now = (shape.fields.get(breach.violation.path) for shape in (old, new))
    return bool(before and now and now.layout == before.layout and not now.misfits)


def _is_moot(stretch: Stretch, breaches: Sequence[Breach]) -> bool:
    """A field that has gone takes its values with it."""
    lacking = (b for b in breaches if b.violation.missing and b.violation.path == stretch.sign.path)
    return bool(stretch.sign.values) and any(2 * each.rows > stretch.length for each in lacking)


def _masked_keys(shape: Shape, learned: Learned) -> set[str]:
    """A key that is itself private has a stand-in in the committed shape; the two never match."""
    pairs = ((path, learned.masker.path(path)) for path in learned.raw.fields)
    return {
        path for pair in pairs if pair[0] != pair[1] and pair[1] in shape.fields for path in pair
    }


def _own_shape(files: Sequence[str], shapes: Mapping[Path, Shape], overrides: Overrides) -> Path:
    """The only shape; or the one with the ledger's name; or the one with its keys."""
    name = ledger_name(files[0])
    named = [path for path, shape in shapes.items() if shape.name == name]
    if len(named) == 1:
        return named[0]
    if "-" not in files:  # standard input can be read only once
        ledger = open_ledger(files, load_settings(name).overridden(overrides))
        keys = {key for row in islice(ledger, _ROWS_TO_TELL_BY) for key in row}
        if not keys:
            raise ledger.no_rows()
        named = [path for path in named or shapes if _is_alike(shapes[path], keys)]
    elif len(shapes) == 1:
        named = list(shapes)
    if len(named) == 1:
        return named[0]
    choices = listed(map(shown_path, named or shapes))
    raise Error(
        "which-shape",
        f"can't tell which shape {files[0]} belongs to, of {choices}. "
        "Name it with --shape, or make one with `fixturesmith sample LEDGER`.",
    )


def _is_alike(shape: Shape, keys: set[str]) -> bool:
    columns = top_fields(shape).keys()
    return 2 * len(keys & columns) > max(len(keys), min(len(columns), 2 * len(keys)) - 1)


def _read_as_before(shape: Shape, settings: Settings) -> Settings:
    """The same objects are maps as in the committed shape, or the two would not compare."""
    maps = sorted(shape.maps - {*settings.map, *settings.record})
    return settings.overridden({"map": maps})
