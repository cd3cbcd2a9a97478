"""Fixing files round by round, since fixing a constant changes what the rows built on it lack."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from fixturesmith._check.completion import Addition
from fixturesmith._check.findings import FEW_ROWS, Fix, Outcome, Reverted
from fixturesmith._check.patches import plan_round
from fixturesmith._check.python.layout import break_long_lines
from fixturesmith._check.readers import Readers
from fixturesmith._check.reading import FixtureFile
from fixturesmith._check.recognise import FakeRow
from fixturesmith._core.files import write_atomically
from fixturesmith._core.source_text import Edit, Location

_MAX_ROUNDS = 12


class _Fixed(NamedTuple):
    """A file with its thin rows filled in."""

    editor: "_EditedFile"
    # By a row's offset in the original: each added field, with the real rows that it rests on.
    added: Mapping[int, Mapping[str, int]]


def fix_files(
    accepted: Mapping[FixtureFile, Collection[Location]],
    outcome: Outcome,
    verify: str | None,
    on_step: Callable[[str], None],
) -> list[FixtureFile]:
    """Fix each file but for its `accepted` rows. Returns the files as they are then on the disk."""
    readers = cache(Readers)
    results = {}
    for file, rows in accepted.items():
        left_alone = {location.offset for location in rows}
        # With a command to tell, no guess is needed at what the tests depend on.
        results[file] = _fix(file, None if verify else readers(file.root), left_alone=left_alone)
    changed = {file: result for file, result in results.items() if result.added}
    if verify and changed:
        results |= _verified(changed, verify, outcome, on_step)
    elif outcome.is_written:
        write_atomically(
            {f.path.resolve(): r.editor.file.source.encode() for f, r in changed.items()}
        )
    for file, (editor, added) in results.items():
        for offset, supports in sorted(added.items()):
            line = editor.line_now(offset) if outcome.is_written else file.source.line_at(offset)
            rare = {path: rows for path, rows in supports.items() if rows < FEW_ROWS}
            outcome.fixes.append(Fix(file.name, line, tuple(supports), rare))
        if added:
            outcome.fixed_texts[file.name] = (file.source.text, editor.file.source.text)
    if outcome.is_written:
        return [result.editor.file for result in results.values()]
    return [
        replace(file, not_fixed=result.editor.reasons_before()) for file, result in results.items()
    ]


def _verified(
    changed: Mapping[FixtureFile, _Fixed],
    command: str,
    outcome: Outcome,
    on_step: Callable[[str], None],
) -> dict[FixtureFile, _Fixed]:
    """Writes the fixes that keep the command green, and notes the others in the outcome."""
    from fixturesmith._check.verifying import failing_fixes

    with_only = cache(lambda file, offsets: _fix(file, None, only=offsets))
    on_disk = {file: with_only(file, frozenset()) for file in changed}

    def write(fixes: Collection[tuple[FixtureFile, int]]) -> None:
        offsets = defaultdict(set)
        for file, offset in fixes:
            offsets[file].add(offset)
        wanted = {file: with_only(file, frozenset(offsets[file])) for file in changed}
        stale = (file for file in changed if wanted[file] is not on_disk[file])
        write_atomically({f.path.resolve(): wanted[f].editor.file.source.encode() for f in stale})
        on_disk.update(wanted)

    fixes = []
    for file, result in changed.items():
        fixes += [(file, offset) for offset in sorted(result.added)]
    for (file, offset), run in failing_fixes(command, fixes, write, on_step).items():
        line, fields = on_disk[file].editor.line_now(offset), tuple(changed[file].added[offset])
        outcome.reverted.append(Reverted(file.name, line, fields, run.failed_tests))
    return on_disk


def _fix(
    original: FixtureFile,
    readers: Readers | None,
    *,
    left_alone: Collection[int] = (),
    only: Collection[int] | None = None,
) -> _Fixed:
    """Rows are named by their offsets in the original."""
    editor = _EditedFile(original)

    def is_wanted(location: Location) -> bool:
        offset = editor.offset_before(location.offset)
        return offset not in left_alone and (only is None or offset in only)

    def objection(fake: FakeRow, additions: Sequence[Addition]) -> str | None:
        if readers is None:
            return None
        line = original.source.line_at(editor.offset_before(fake.candidate.location.offset))
        reason = readers.objection(fake.candidate.row, additions, original.path, line)
        if fake.candidate.is_echoed:
            reason = "an expected value in this file repeats the row"
        return reason and f"{reason}, so a test could turn red; try `--fix --verify COMMAND`"

    added: dict[int, dict[str, int]] = defaultdict(dict)
    reasons: dict[int, str] = {}
    for _ in range(_MAX_ROUNDS):
        file = editor.file
        faults = [each for each in file.faults if each.is_sure and not file.ignores_fault(each)]
        if not faults or original.is_recording:
            break
        plan = plan_round(file.fakes, faults, objection, is_wanted)
        offsets = [editor.offset_before(patch.location.offset) for patch in plan.patches]
        reasons = {editor.offset_before(at.offset): text for at, text in plan.reasons.items()}
        if not editor.apply(plan.edits):
            break
        for offset, patch in zip(offsets, plan.patches, strict=True):
            violations = (each.violation for each in patch.additions.values())
            added[offset] |= {each.path: each.invariant.support for each in violations}
    if added and original.is_python:
        for _ in range(_MAX_ROUNDS):
            if not editor.apply(break_long_lines(editor.file.source, original.source)):
                break
    not_fixed = {editor.offset_now(offset): reason for offset, reason in reasons.items()}
    editor.file = replace(editor.file, not_fixed=not_fixed)
    return _Fixed(editor, added)


class _EditedFile:
    """A file under repeated edits, which can tell where a piece of text was and is."""

    def __init__(self, file: FixtureFile) -> None:
        self.file = file
        self._shifts: list[_Shift] = []

    def apply(self, edits: Iterable[Edit]) -> bool:
        """Make the edits, unless they would break the file; its findings then stand."""
        apart: list[Edit] = []
        for edit in sorted(set(edits)):
            if not apart or apart[-1].end <= edit.start:
                apart.append(edit)
        if not apart:
            return False
        after = self.file.with_source(self.file.source.edited(apart))
        if len(after.problems) > len(self.file.problems) or not after.source.can_encode:
            return False
        self.file = after
        self._shifts.append(_Shift(apart))
        return True

    def offset_before(self, offset_now: int) -> int:
        for shift in reversed(self._shifts):
            offset_now = shift.back(offset_now)
        return offset_now

    def offset_now(self, offset_before: int) -> int:
        for shift in self._shifts:
            offset_before = shift.forward(offset_before)
        return offset_before

    def reasons_before(self) -> dict[int, str]:
        return {self.offset_before(at): reason for at, reason in self.file.not_fixed.items()}

    def line_now(self, offset_before: int) -> int:
        return self.file.source.line_at(self.offset_now(offset_before))


class _Shift:
    """How one round of edits moves the text between them."""

    def __init__(self, edits: Sequence[Edit]) -> None:
        # How much longer the text is before the first edit, and after each.
        self._gains = list(accumulate((len(e.new) - (e.end - e.start) for e in edits), initial=0))
        self._old_ends = [edit.end for edit in edits]
        self._new_ends = [end + self._gains[n] for n, end in enumerate(self._old_ends, 1)]

    def forward(self, offset: int) -> int:
        return offset + self._gains[bisect_right(self._old_ends, offset)]

    def back(self, offset: int) -> int:
        return offset - self._gains[bisect_right(self._new_ends, offset)]
