"""Narrowing the templates to those that meet `where=`."""

from typing import Any

from fixturesmith._core.errors import Error
from fixturesmith._core.rows import Row, fresh
from fixturesmith._edit.builder import CALLERS_CHOICE, apply_constraints, best_examples, build_row
from fixturesmith._edit.constraints import ABSENT, PRESENT, RowConstraints, checked_constraints
from fixturesmith._edit.edited_row import EditedRow
from fixturesmith._edit.templates import TemplateIndex
from fixturesmith._generate.realism import REAL, UNSEEN, Labeller
from fixturesmith._judge.rows import row_violations
from fixturesmith._shape.model import field_path


class TemplateFilter:
    """Finds or makes templates that meet constraints, as `Shape.row` would."""

    def __init__(self, index: TemplateIndex, labeller: Labeller, realism: str) -> None:
        self._index = index
        self._shape = index.shape
        self._strict = labeller.template_index.shape
        self._realism = realism
        self._found: dict[str, list[list[EditedRow]]] = {}

    def variants(self, constraints: RowConstraints) -> list[list[EditedRow]]:
        """The templates that meet the constraints, grouped by variant. There is at least one."""
        if (key := repr(constraints)) not in self._found:
            self._found[key] = self._index.by_variant(self._templates(constraints))
        return self._found[key]

    def template(self, drawn: RowConstraints, variant: int, example: int) -> EditedRow:
        """One template for drawn values, which are too many to keep a list for each."""
        constraints = checked_constraints(self._shape, drawn)
        free = {path: wanted for path, wanted in constraints.items() if self._is_free(path, wanted)}
        groups = self.variants({**constraints, **dict.fromkeys(free, PRESENT)})
        group = groups[variant % len(groups)]
        return self._constrained(group[example % len(group)], free)

    def _is_free(self, path: str, wanted: Any) -> bool:
        field = self._shape.fields.get(path)
        is_scalar = isinstance(wanted, str | int | float)
        is_plain = field is not None and field.format != "json" and not self._index.is_fixed(path)
        return is_scalar and is_plain and self._realism != REAL

    def _constrained(self, template: EditedRow, constraints: RowConstraints) -> EditedRow:
        row = fresh(template.row)
        apply_constraints(self._shape, row, constraints)
        return template if row == template.row else EditedRow.of(row, template.position)

    def _templates(self, constraints: RowConstraints) -> list[EditedRow]:
        shape = self._shape
        fitting = []
        for template in self._index.templates:
            if self._has_the_fields(template, constraints):
                constrained = self._constrained(template, constraints)
                is_real = constrained is template and template.position is not None
                if is_real or (self._realism != REAL and self._is_whole(constrained, template)):
                    fitting.append(constrained)
        if fitting:
            return fitting
        if self._realism == REAL:
            message = (
                f"No example row of {shape.name} has {dict(constraints)}. Drop realism='real'."
            )
            raise Error("impossible-row", message)
        try:
            return [EditedRow.of(self._built(constraints))]
        except Error:
            if self._realism != UNSEEN:
                raise
        return [self._constrained(EditedRow.of(best_examples(shape, constraints)[0]), constraints)]

    def _built(self, constraints: RowConstraints) -> Row:
        """A row for constraints that no template meets, such as a whole object of one's own."""
        row = build_row(self._shape, constraints)
        faults = row_violations(self._strict, row)
        weak = [fault.invariant for fault in faults if fault.invariant.kind not in CALLERS_CHOICE]
        if weak and not any(isinstance(wanted, dict | list) for wanted in constraints.values()):
            raise Error(
                "impossible-row",
                f"No real row of {self._shape.name} is like this: {weak[0]} ({weak[0].support:,} "
                f"of {weak[0].of:,} rows). Pass realism='unseen' to draw such rows anyway.",
            )
        return row

    def _has_the_fields(self, template: EditedRow, constraints: RowConstraints) -> bool:
        for path, wanted in constraints.items():
            if wanted is ABSENT:
                fits = not self._index.find(template.row, path)
            else:
                found = self._index.find(template.row, field_path(self._shape, path))
                fits = any((value is None) == (wanted is None) for _, value in found)
            if not fits:
                return False
        return True

    def _is_whole(self, constrained: EditedRow, template: EditedRow) -> bool:
        if self._shape.variant_of(constrained.row) != self._shape.variant_of(template.row):
            return False
        faults = row_violations(self._strict, constrained.row)
        return all(fault.invariant.kind in CALLERS_CHOICE for fault in faults)
