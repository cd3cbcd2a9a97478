"""Fixing a file round by round, since fixing a constant changes what the rows built on it lack."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import accumulate

from fixturesmith._check.faults import find_faults
from fixturesmith._check.findings import FEW_ROWS, Fix
from fixturesmith._check.patches import plan_edits
from fixturesmith._check.python.layout import break_long_lines
from fixturesmith._check.reading import FixtureFile
from fixturesmith._core.source_text import Edit

_MAX_ROUNDS = 12


def fix(original: FixtureFile, *, is_written: bool) -> tuple[FixtureFile, list[Fix]]:
    """The file with its thin rows filled in, and what each row got.

    A fix names the row's line in the new text if that will be written, and else in the old.
    """
    editor = _Editor(original)
    # By a row's offset in the original: each added field, with the real rows that it rests on.
    added: dict[int, dict[str, int]] = defaultdict(dict)
    for _ in range(_MAX_ROUNDS):
        file = editor.file
        faults = [fault for fault in find_faults(file.fakes) if not file.ignores_fault(fault)]
        edits, patches = plan_edits(file.fakes, faults) if faults else ([], [])
        offsets = [editor.offset_before(patch.location.offset) for patch in patches]
        if not editor.apply(edits):
            break
        for offset, patch in zip(offsets, patches, strict=True):
            violations = (each.violation for each in patch.additions.values())
            added[offset] |= {each.path: each.invariant.support for each in violations}
    if added and original.is_python:
        for _ in range(_MAX_ROUNDS):
            if not editor.apply(break_long_lines(editor.file.source, original.source)):
                break

    fixes = []
    for offset, supports in sorted(added.items()):
        line = editor.line_now(offset) if is_written else original.source.line_at(offset)
        rare = {path: rows for path, rows in supports.items() if rows < FEW_ROWS}
        fixes.append(Fix(original.name, line, tuple(supports), rare))
    return editor.file, fixes


class _Editor:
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

    def line_now(self, offset_before: int) -> int:
        for shift in self._shifts:
            offset_before = shift.forward(offset_before)
        return self.file.source.line_at(offset_before)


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
