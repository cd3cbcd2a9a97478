"""Narrowing the templates to those that meet `where=`."""

from collections.abc import Collection
from typing import Any

from fixturesmith._core import paths
from fixturesmith._core.errors import Error
from fixturesmith._core.rows import Row, fresh
from fixturesmith._edit.builder import best_examples, build_row, grant
from fixturesmith._edit.constraints import ABSENT, PRESENT, RowConstraints, checked_wishes
from fixturesmith._edit.edited_row import EditedRow
from fixturesmith._edit.templates import TemplateIndex
from fixturesmith._generate.realism import REAL, UNSEEN, Labeller
from fixturesmith._invariants.judge import row_violations
from fixturesmith._shape.model import field_path

# As in `Shape.row`, a new value is the caller's business.
_ON_VALUES = ("field", "type", "values", "range")


class Narrowing:
    """Finds or makes templates that meet wishes, as `Shape.row` would."""

    def __init__(self, stock: TemplateIndex, labeller: Labeller, realism: str) -> None:
        self._stock = stock
        self._shape = stock.shape
        self._strict = labeller.stock.shape
        self._realism = realism
        self._found: dict[str, list[list[EditedRow]]] = {}

    def fixed_fields(self, wishes: RowConstraints) -> Collection[str]:
        """The fields whose values the caller chooses."""
        given = [field_path(self._shape, p) for p, wish in wishes.items() if wish is not PRESENT]
        fixed = (f for f in self._shape.fields if any(paths.is_under(f, p) for p in given))
        return dict.fromkeys(fixed)

    def variants(self, wishes: RowConstraints) -> list[list[EditedRow]]:
        """The templates that meet the wishes, grouped by variant. There is at least one."""
        if (key := repr(wishes)) not in self._found:
            self._found[key] = self._stock.by_variant(self._templates(wishes))
        return self._found[key]

    def template(self, drawn: RowConstraints, variant: int, example: int) -> EditedRow:
        """One template for wishes with drawn values, which are too many to keep a list for each."""
        wishes = checked_wishes(self._shape, drawn)
        free = {path: wish for path, wish in wishes.items() if self._is_free(path, wish)}
        groups = self.variants({**wishes, **dict.fromkeys(free, PRESENT)})
        group = groups[variant % len(groups)]
        return self._granted(group[example % len(group)], free)

    def _is_free(self, path: str, wish: Any) -> bool:
        field = self._shape.fields.get(path)
        is_scalar = isinstance(wish, str | int | float)
        is_plain = field is not None and field.format != "json" and not self._stock.is_fixed(path)
        return is_scalar and is_plain and self._realism != REAL

    def _granted(self, template: EditedRow, wishes: RowConstraints) -> EditedRow:
        row = fresh(template.row)
        grant(self._shape, row, wishes)
        return template if row == template.row else EditedRow.of(row, template.position)

    def _templates(self, wishes: RowConstraints) -> list[EditedRow]:
        shape = self._shape
        fitting = []
        for template in self._stock.templates:
            if self._has_the_fields(template, wishes):
                granted = self._granted(template, wishes)
                is_real = granted is template and template.position is not None
                if is_real or (self._realism != REAL and self._is_whole(granted, template)):
                    fitting.append(granted)
        if fitting:
            return fitting
        if self._realism == REAL:
            message = f"No example row of {shape.name} has {dict(wishes)}. Drop realism='real'."
            raise Error("impossible-row", message)
        try:
            return [EditedRow.of(self._built(wishes))]
        except Error:
            if self._realism != UNSEEN:
                raise
        return [self._granted(EditedRow.of(best_examples(shape, wishes)[0]), wishes)]

    def _built(self, wishes: RowConstraints) -> Row:
        """A row for wishes that no template meets as it is, such as a whole object of one's own."""
        row = build_row(self._shape, wishes)
        faults = row_violations(self._strict, row)
        weak = [fault.invariant for fault in faults if fault.invariant.kind not in _ON_VALUES]
        if weak and not any(isinstance(wish, dict | list) for wish in wishes.values()):
            raise Error(
                "impossible-row",
                f"No real row of {self._shape.name} is like this: {weak[0]} ({weak[0].support:,} "
                f"of {weak[0].of:,} rows). Pass realism='unseen' to draw such rows anyway.",
            )
        return row

    def _has_the_fields(self, template: EditedRow, wishes: RowConstraints) -> bool:
        for path, wish in wishes.items():
            if wish is ABSENT:
                fits = not self._stock.find(template.row, path)
            else:
                found = self._stock.find(template.row, field_path(self._shape, path))
                fits = any((value is None) == (wish is None) for _, value in found)
            if not fits:
                return False
        return True

    def _is_whole(self, granted: EditedRow, template: EditedRow) -> bool:
        if self._shape.variant_of(granted.row) != self._shape.variant_of(template.row):
            return False
        faults = row_violations(self._strict, granted.row)
        return all(fault.invariant.kind in _ON_VALUES for fault in faults)
