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
    """An endless, seeded source of ledgers."""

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
            kinds = [
                self._edited(random.choice(templates), random.choice((0, 1, 1, 2, 3)))
                for _ in range(random.randint(1, min(size, 4)))
            ]
            rows = self._timed(self._related(random.choices(kinds, k=size)))
            yield self._stepped_outside(rows, templates) if outside else editor.consistent(rows)

    def _edited(self, edited: EditedRow, count: int, *, outside: bool = False) -> EditedRow:
        """Edits are worked out for the real row that an edited one came from."""
        template = self.editor.template_of(edited)
        for _ in range(count):
            field = self.random.choice(self.editor.focus.fields)
            if edits := self.editor.edits(template, field, outside=outside):
                edited = edited.changed(self._likely(edits))
        return edited

    def _related(self, rows: list[EditedRow]) -> list[EditedRow]:
        """The rows with some keys made different, some shared, and some joined to other fields."""
        random, editor = self.random, self.editor
        keys = editor.keys if len(rows) > 1 else []
        for key in keys:
            chance = random.random()
            if chance < 0.5:
                rows = editor.spread(rows, key, random)
            if 0.2 < chance < 0.8:
                givers = random.choices(rows, k=random.randint(1, 3))
                rows = [editor.sharing(random.choice(givers), each, key, key) for each in rows]
        while editor.joins and random.random() < 0.3:
            giver, join = random.choice(rows), random.choice(editor.joins)
            rows = [
                editor.sharing(giver, each, *join) if random.random() < 0.6 else each
                for each in rows
            ]
        return rows

    def _timed(self, rows: list[EditedRow]) -> list[EditedRow]:
        random, editor = self.random, self.editor
        own = editor.when(rows[0].row)
        if own is None or random.random() < 0.1:
            return rows
        if random.random() < 0.7:
            firsts = anchors(editor, own)
        else:
            firsts = list(moments(editor.focus, editor.times[0], own))
        gaps = [self._likely(editor.gaps) for _ in range(random.randint(1, 3))]
        return editor.timed(rows, random.choice(firsts), random.choices(gaps, k=len(rows)))

    def _stepped_outside(
        self, rows: list[EditedRow], templates: list[EditedRow]
    ) -> list[EditedRow]:
        random, chance = self.random, self.random.random()
        if chance < 0.2:
            return rows  # unrepaired, so a key may repeat
        rows = self.editor.consistent(rows)
        at = random.randrange(len(rows))
        if chance < 0.4:
            rows.insert(random.randrange(len(rows)), rows.pop(at))
        elif chance < 0.5 and (edits := list(self.editor.new_keys(templates[0]))):
            rows[at] = rows[at].changed(random.choice(edits))
        else:
            rows[at] = self._edited(rows[at], random.choice((1, 1, 2)), outside=True)
        return rows

    def neighbour(self, witness: Sequence[EditedRow], *, real: bool) -> list[EditedRow]:
        """A witness with one row exchanged or changed. It may have a row to spare."""
        random, editor = self.random, self.editor
        ledger, at = list(witness), random.randrange(len(witness))
        if real:
            place = editor.focus.index_of.get(ledger[at], 0)
            nearby = editor.focus.real[max(0, place - 10) : place + 10]
            rows = random.choice([nearby, editor.focus.real, self._likely(editor.focus.classes)])
            ledger[at] = random.choice(rows)
            return in_order(set(ledger))
        chance = random.random()
        if chance < 0.5:
            ledger[at] = self._edited(ledger[at], 1)
        elif chance < 0.7:
            ledger[at] = random.choice([*ledger, self._likely(editor.focus.templates)])
        elif chance < 0.85:
            ledger = self._related(ledger)
        else:
            ledger = self._timed(ledger)
        return editor.consistent(ledger)
