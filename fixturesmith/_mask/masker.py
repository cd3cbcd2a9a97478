"""The Masker: every way out of a real ledger passes through one."""

from collections.abc import Iterable, Sequence

from fixturesmith._core import paths
from fixturesmith._core.errors import Error
from fixturesmith._core.rows import Row
from fixturesmith._core.settings import Settings
from fixturesmith._mask.messages import MessageMasker
from fixturesmith._mask.policy.columns import Place
from fixturesmith._mask.policy.pieces import all_pieces
from fixturesmith._mask.policy.policy import Policy
from fixturesmith._mask.report import formula_columns
from fixturesmith._mask.rows import RowMasker
from fixturesmith._mask.shapes import mask_shape
from fixturesmith._mask.text.spans import Kind
from fixturesmith._mask.titles import mask_title
from fixturesmith._shape.model import Shape


class Masker:
    """Masks what comes from one ledger. A value has one stand-in for as long as this lives.

    `raw` is the ledger's unmasked shape, and `rows` are real rows to judge its fields by.
    """

    def __init__(self, raw: Shape, rows: Sequence[Row], settings: Settings) -> None:
        self.policy = Policy(raw, rows, settings)
        self._rows = RowMasker(self.policy)
        self._messages = MessageMasker(self._rows, rows)
        self.report = self._rows.report
        self.is_stand_in = self._rows.issuer.is_stand_in

    def rows(self, rows: Iterable[Row]) -> list[Row]:
        """Masked copies, in which no value that was masked in one place survives in another."""
        real = list(rows)
        self.policy.learn_private(list(self.policy.columns(real)))
        masked = [self._rows.mask(row, Place(paths.ROOT)) for row in real]
        self.check_for_leaks(masked)
        if self.policy.shape.is_tabular:
            self.report.formulas.update(dict.fromkeys(formula_columns(masked)))
        return masked

    def shape(self) -> Shape:
        """The shape with nothing private in it."""
        return mask_shape(self._rows, self.rows(self.policy.shape.examples))

    def title(self, text: str) -> str:
        """A CSV title or footer, with its delimiters and quotes in place."""
        masked = mask_title(text, self.policy, self._rows.issuer)
        self.report.title_lines |= masked != text
        return masked

    def message(self, text: str) -> str:
        """Any text that may quote real values, such as a rule's result or its exception."""
        return self._messages.mask(text)

    def path(self, path: str) -> str:
        """A path as the masked shape writes it."""
        return self._rows.path(path)

    def check_for_leaks(self, masked: Sequence[Row]) -> None:
        """Search the finished rows afresh, so that a slip in masking stops the run."""
        for column in self.policy.columns(masked):
            treatment = self.policy.treatment(column.place)
            if treatment.kept:
                continue
            for text in map(str.strip, set(column.texts)):
                is_known = self.policy.values.private_kind(text) in (Kind.PERSON, Kind.SECRET)
                if not is_known or text in self.policy.mentions or treatment.is_measure(text):
                    continue
                has_words = all_pieces(text, Kind.TEXT).spans
                if has_words and not self.is_stand_in(text):
                    raise Error(
                        "leak",
                        f"{self.policy.shape.name}: a value that is masked elsewhere survives in "
                        f"{self.path(column.place.path)}, so nothing was written. "
                        "Decide with --mask or --keep.",
                    )
