"""What `sample` wrote, why each row is there, and what the fixture can't show."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict
from json import loads
from typing import Any

from fixturesmith._core.words import counted, inflected, listed
from fixturesmith._invariants.invariant import Condition, show_value
from fixturesmith._mask.report import formula_columns
from fixturesmith._report.masking import masking_json, masking_lines
from fixturesmith._report.shape import headline
from fixturesmith._report.terminal import table
from fixturesmith._sample.candidates import Need
from fixturesmith._sample.choose import Why
from fixturesmith._sample.fixture import Fixture
from fixturesmith._sample.learn import Learned
from fixturesmith._sample.output import Output
from fixturesmith._traits.kinds.field_counts import RowCounts
from fixturesmith._traits.trait import NOTABLE

_MAX_REASONS = 20
_REASON_WIDTH = 80
_MAX_FILE_NAME = 20


class SampleReport:
    """One run of `sample`, as lines or as JSON. All ledger text goes through the masker."""

    def __init__(
        self, learned: Learned, fixture: Fixture, output: Output, notes: list[str]
    ) -> None:
        self.learned = learned
        self.fixture = fixture
        self.output = output
        self.notes = [*learned.shape.notes, *fixture.notes, *notes]
        self.path = learned.masker.path

    def json(self) -> dict[str, Any]:
        learned = self.learned
        return {
            "fixture": self.output.fixture.as_posix(),
            "shape": self.output.shape.as_posix(),
            "rows": learned.shape.rows,
            "skipped": [asdict(skip) for skip in learned.ledger.skipped],
            "chosen": [
                {"file": file, "line": line, "why": self._why(why, in_full=True)}
                for file, line, why in self._chosen()
            ],
            "lacks": self._lacks(),
            "tied": [_tie_json(tie) for tie in self._ties()],
            "masking": None if learned.settings.no_mask else masking_json(learned.masker.report),
            "notes": self.notes,
        }

    def lines(self) -> Iterator[str]:
        learned = self.learned
        yield headline(learned.shape)
        fixture, shape = (path.as_posix() for path in self.output)
        yield f"Wrote {fixture} ({counted(len(self.fixture.rows), 'row')}) and {shape}."
        yield ""
        yield "Why each row is there, by its line in the ledger:"
        yield from self._reason_lines()
        yield ""
        if lacks := self._lacks():
            advice = "Leave out --rows for all" if learned.settings.rows else "--rows gets more"
            shown = listed(lacks, 8, 2 * _REASON_WIDTH)
            yield f"At this size the fixture lacks: {shown}. {advice}."
        if ties := self._ties():
            pairs = listed((f"{' vs '.join(map(str, t.sides))} in {t.unit}" for t in ties), 3)
            yield f"Counts that differ in the ledger but are equal in the fixture: {pairs}."
        yield from self.notes
        if learned.settings.no_mask:
            yield "The fixture holds real values (--no-mask). The shape file is masked."
            if learned.shape.is_tabular and (columns := formula_columns(self.fixture.rows)):
                yield f"A spreadsheet would run real cells of {listed(columns)} as formulas."
        else:
            yield from masking_lines(learned.masker.report)

    def _reason_lines(self) -> Iterator[str]:
        chosen = list(self._chosen())
        files = list(dict.fromkeys(file for file, _, _ in chosen))
        several = len(self.learned.ledger.file_names) > 1
        # Long names, such as those of a folder of sessions, would push the reasons off the screen.
        has_legend = several and any(len(file) > _MAX_FILE_NAME for file in files)
        labels = {file: f"#{n}" if has_legend else file for n, file in enumerate(files, 1)}
        places = defaultdict(list)
        for file, line, why in chosen:
            places[self._why(why)].append(f"{labels[file]}:{line}" if several else str(line))
        rows = [[_label(each, several), reason] for reason, each in places.items()]
        yield from table(rows[:_MAX_REASONS])
        if more := sum(map(len, list(places.values())[_MAX_REASONS:])):
            yield f"  ... and {more:,} more; --json gives the reason for each."
        if has_legend:
            yield f"Files: {listed(f'{label} is {file}' for file, label in labels.items())}."

    def _chosen(self) -> Iterator[tuple[str, int, Why]]:
        names = self.learned.ledger.file_names
        whys = self.fixture.choice.rows.values()
        for record, why in zip(self.fixture.records, whys, strict=True):
            yield names[record.file], record.line, why

    def _why(self, why: Why, *, in_full: bool = False) -> str:
        reasons = [str(self.learned.trait_masker.trait(why.trait))] if why.trait else []
        if why.shows:
            needs = list(map(self._need, why.shows))
            width = max(1, _REASON_WIDTH - len("".join(reasons)))
            shown = listed(needs, 1_000) if in_full else listed(needs, 3, width)
            reasons.append(f"shows {shown}")
        if why.named_by:
            reasons.append(f"is named by the {self.path(why.named_by)} of another row")
        if reasons:
            return "; ".join(reasons)
        return "fills the size asked for" if self.learned.settings.rows else "is a first row"

    def _lacks(self) -> list[str]:
        choice, mask = self.fixture.choice, self.learned.trait_masker.trait
        traits = [t for t in choice.unshown if t.evidence >= NOTABLE and t.is_stored]
        return [*map(self._need, choice.unmet), *(str(mask(trait)) for trait in traits)]

    def _ties(self) -> list[RowCounts]:
        """Each pair of fields whose counts stay tied."""
        ties = []
        for trait in self.fixture.choice.unshown:
            if isinstance(trait, RowCounts):
                for pair in trait.tied_pairs(self.fixture.table):
                    ties.append(self.learned.trait_masker.trait(trait.narrowed(pair)))
        return ties

    def _need(self, need: Need) -> str:
        path = self.path(need.path)
        detail = self._value_detail(need) if need.value else need.detail
        if detail is None:
            return f"a value of {path}"
        if len(detail) > 40:
            detail = f"{detail[:15]}...{detail[-22:]}"
        return path + detail

    def _value_detail(self, need: Need) -> str | None:
        """`=value` as the fixture has it, or None if that can't be said without a real value."""
        side = self.learned.trait_masker.side(Condition(need.path, values=(loads(need.value),)))
        field = self.learned.shape.fields.get(side.path)
        if field is None or (field.masked and self.learned.settings.no_mask):
            return None
        return f"={show_value(side.values[0])}"


def _tie_json(tie: RowCounts) -> dict[str, Any]:
    return {
        "fields": list(tie.paths),
        "not_null": [side.path for side in tie.sides if side.not_null],
        "in": tie.unit,
    }


def _label(places: list[str], has_files: bool) -> str:
    """`lines 3, 8, +2`."""
    shown = ", ".join(places[:2])
    if places[2:]:
        shown += f", +{len(places) - 2}"
    return shown if has_files else f"{inflected(len(places), 'line')} {shown}"
