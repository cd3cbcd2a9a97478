"""Random ledgers from a few templates and a few values, so that values collide often."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

from fixturesmith._edit.edited_row import EditedRow, in_order
from fixturesmith._search.candidates.editor import Editor
from fixturesmith._search.candidates.recombined import anchors
from fixturesmith._search.candidates.times import moments
from fixturesmith._search.candidates.turns import Ledgers

T = TypeVar("T")


class RandomLedgers:
    def __init__(self, editor: Editor) -> None:
        self.editor = editor
        self.random = Random(0)

    def _likely(self, items: Sequence[T]) -> T:
        """Any item, but more often one near the front."""
        return items[int(len(items) * self.random.random() ** 2)]

    def ledgers(self, *, outside: bool, longest: int) -> Ledgers:
        random, editor = self.random, self.editor
        while True:
            templates = [self._likely(editor.focus.templates) for _ in range(random.randint(1, 3))]
            size = round((longest + 0.4) ** random.random() ** 0.7)
            palette = [
                self._edited(random.choice(templates), random.choice((0, 1, 1, 2, 3)))
                for _ in range(random.randint(1, min(size, 4)))
            ]
            edited_rows = self._timed(self._related(random.choices(palette, k=size)))
            yield (
                self._stepped_outside(edited_rows, templates)
                if outside
                else editor.consistent(edited_rows)
            )

    def _edited(self, edited_row: EditedRow, count: int, *, outside: bool = False) -> EditedRow:
        """Edits are worked out for the real row that an edited one came from."""
        template = self.editor.template_of(edited_row)
        for _ in range(count):
            field = self.random.choice(self.editor.focus.fields)
            if edits := self.editor.edits(template, field, outside=outside):
                edited_row = edited_row.changed(self._likely(edits))
        return edited_row

    def _related(self, edited_rows: list[EditedRow]) -> list[EditedRow]:
        random, editor = self.random, self.editor
        for key in editor.keys if len(edited_rows) > 1 else ():
            chance = random.random()
            if chance < 0.5:
                edited_rows = editor.spread(edited_rows, key, random)
            if 0.2 < chance < 0.8:
                givers = random.choices(edited_rows, k=random.randint(1, 3))
                edited_rows = [
                    editor.sharing(random.choice(givers), each, key, key) for each in edited_rows
                ]
        while editor.joins and random.random() < 0.3:
            giver, join = random.choice(edited_rows), random.choice(editor.joins)
            edited_rows = [
                editor.sharing(giver, each, *join) if random.random() < 0.6 else each
                for each in edited_rows
            ]
        return edited_rows

    def _timed(self, edited_rows: list[EditedRow]) -> list[EditedRow]:
        random, editor = self.random, self.editor
        own = editor.when(edited_rows[0].row)
        if own is None or random.random() < 0.1:
            return edited_rows
        is_usual = random.random() < 0.7
        firsts = (
            anchors(editor, own) if is_usual else list(moments(editor.focus, editor.times[0], own))
        )
        gaps = [self._likely(editor.gaps) for _ in range(random.randint(1, 3))]
        return editor.timed(
            edited_rows, random.choice(firsts), random.choices(gaps, k=len(edited_rows))
        )

    def _stepped_outside(
        self, edited_rows: list[EditedRow], templates: list[EditedRow]
    ) -> list[EditedRow]:
        random, chance = self.random, self.random.random()
        if chance < 0.2:
            return edited_rows  # unrepaired, so a key may repeat
        edited_rows = self.editor.consistent(edited_rows)
        at = random.randrange(len(edited_rows))
        if chance < 0.4:
            edited_rows.insert(random.randrange(len(edited_rows)), edited_rows.pop(at))
        elif chance < 0.5 and (edits := list(self.editor.new_keys(templates[0]))):
            edited_rows[at] = edited_rows[at].changed(random.choice(edits))
        else:
            edited_rows[at] = self._edited(edited_rows[at], random.choice((1, 1, 2)), outside=True)
        return edited_rows

    def neighbour(self, witness: Sequence[EditedRow], *, real: bool) -> list[EditedRow]:
        """A witness with one row exchanged or changed. It may have a row to spare."""
        random, editor = self.random, self.editor
        edited_rows, at = list(witness), random.randrange(len(witness))
        if real:
            place = editor.focus.index_of.get(edited_rows[at], 0)
            nearby = editor.focus.real[max(0, place - 10) : place + 10]
            rows = random.choice([nearby, editor.focus.real, self._likely(editor.focus.classes)])
            edited_rows[at] = random.choice(rows)
            return in_order(set(edited_rows))
        chance = random.random()
        if chance < 0.5:
            edited_rows[at] = self._edited(edited_rows[at], 1)
        elif chance < 0.7:
            edited_rows[at] = random.choice([*edited_rows, self._likely(editor.focus.templates)])
        elif chance < 0.85:
            edited_rows = self._related(edited_rows)
        else:
            edited_rows = self._timed(edited_rows)
        return editor.consistent(edited_rows)
