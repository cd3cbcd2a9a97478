"""The Masker: every way out of a real ledger passes through one."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property

from fixturesmith._core import paths
from fixturesmith._core.errors import Error
from fixturesmith._core.rows import Row
from fixturesmith._core.settings import Settings
from fixturesmith._core.times import ISO
from fixturesmith._mask.columns import Place
from fixturesmith._mask.keys import key_spans
from fixturesmith._mask.looks import is_formula
from fixturesmith._mask.messages import Messages
from fixturesmith._mask.policy import Policy
from fixturesmith._mask.report import MaskReport
from fixturesmith._mask.shapes import mask_shape
from fixturesmith._mask.shift import shifted
from fixturesmith._mask.spans import replace_spans, without_overlaps
from fixturesmith._mask.standins import has_key
from fixturesmith._mask.titles import blot, title_spans
from fixturesmith._mask.values import ValueMasker
from fixturesmith._shape.model import Shape

_DAY = re.compile(r"\d{4}-\d\d-\d\d")


class Masker:
    """Masks what comes from one ledger. A value has one stand-in for as long as this lives.

    `raw` is the ledger's unmasked shape, and `rows` are real rows to judge its fields by.
    """

    def __init__(self, raw: Shape, rows: Sequence[Row], settings: Settings) -> None:
        self.policy = Policy(raw, rows, settings)
        self.report = MaskReport(keyed=has_key())
        self._values = ValueMasker(self.policy, self.report)
        self._mask_all = settings.mask_all

    def rows(self, rows: Iterable[Row]) -> list[Row]:
        """Masked copies, in which no value that was masked in one place survives in another."""
        real = list(rows)
        known = len(self.policy.known.kinds)
        self.policy.meet(real)
        if len(self.policy.known.kinds) > known:
            self._values.forget()
        masked = [self._values.mask(row, Place(paths.ROOT)) for row in real]
        self.prove(masked)
        if self.policy.shape.kind == "csv":
            self.report.formulas.update(dict.fromkeys(formula_columns(masked)))
        return masked

    def shape(self) -> Shape:
        """The shape with nothing private in it."""
        examples = self.rows(self.policy.shape.examples)
        return mask_shape(self._values, examples, self.report, self._note)

    def title(self, text: str) -> str:
        """A CSV title or footer, with its delimiters and quotes in place."""
        pieces, at = [], 0
        for start, end, kind in without_overlaps(title_spans(text)):
            stand_in = self._values.stand_ins.get(text[start:end], kind)
            pieces += [self._title_words(text[at:start]), stand_in]
            at = end
        masked = "".join(pieces) + self._title_words(text[at:])
        self.report.titles_masked |= masked != text
        return masked

    def message(self, text: str) -> str:
        """Any text that may quote real values, such as a rule's result or its exception."""
        issued = self._values.stand_ins.issued
        spans = [
            span for span in self._messages.spans(text) if text[span.start : span.end] not in issued
        ]
        masked = replace_spans(text, spans, self._values.stand_ins.get)
        if not self._mask_all:
            return masked
        return _DAY.sub(lambda day: shifted(day[0], ISO, self._values.shift), masked)

    def path(self, path: str) -> str:
        """A path as the masked shape writes it."""
        return self._values.path(path)

    @cached_property
    def _messages(self) -> Messages:
        return Messages(self.policy)

    def _title_words(self, text: str) -> str:
        blotted = replace_spans(text, self.policy.known.find(text), lambda part, _: _crossed(part))
        blotted = blot(blotted)
        return re.sub(r"\d", "9", blotted) if self._mask_all else blotted

    def _note(self, text: str) -> str:
        spans = [*key_spans(text), *self.policy.known.find(text)]
        return replace_spans(text, spans, self._values.stand_ins.get)

    def prove(self, masked: Sequence[Row]) -> None:
        """Search the finished rows afresh, so that a slip in masking stops the run."""
        issued = self._values.stand_ins.issued
        for column in self.policy.columns(masked):
            plan = self.policy.plan(column.place)
            for text in () if plan.kept else dict.fromkeys([*column.texts, *column.keys]):
                if text.strip() in issued or plan.is_measure(text.strip()):
                    continue
                if any(text[s.start : s.end] not in issued for s in self.policy.known.find(text)):
                    path = column.place.path or "a key"
                    raise Error(
                        "leak",
                        f"{self.policy.shape.name}: a value that is masked elsewhere survives in "
                        f"{path}, so nothing was written. Decide with --mask or --keep.",
                    )


def _crossed(text: str) -> str:
    return re.sub(r"[^\W_]", "x", text)


def formula_columns(rows: Iterable[Row]) -> list[str]:
    """The CSV columns with a cell that a spreadsheet would run."""
    found = (key for row in rows for key, cell in row.items() if is_formula(str(cell)))
    return [paths.child(paths.ROOT, key) for key in dict.fromkeys(found)]
