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
            drafts = self._timed(self._related(random.choices(palette, k=size)))
            yield self._stepped_outside(drafts, templates) if outside else editor.settled(drafts)

    def _edited(self, draft: EditedRow, count: int, *, outside: bool = False) -> EditedRow:
        """Edits are worked out for the real row that a draft came from."""
        template = self.editor.template_of(draft)
        for _ in range(count):
            field = self.random.choice(self.editor.focus.fields)
            if edits := self.editor.edits(template, field, outside=outside):
                draft = draft.changed(self._likely(edits))
        return draft

    def _related(self, drafts: list[EditedRow]) -> list[EditedRow]:
        random, editor = self.random, self.editor
        for key in editor.keys if len(drafts) > 1 else ():
            chance = random.random()
            if chance < 0.5:
                drafts = editor.spread(drafts, key, random)
            if 0.2 < chance < 0.8:
                givers = random.choices(drafts, k=random.randint(1, 3))
                drafts = [editor.sharing(random.choice(givers), each, key, key) for each in drafts]
        while editor.joins and random.random() < 0.3:
            giver, join = random.choice(drafts), random.choice(editor.joins)
            drafts = [
                editor.sharing(giver, each, *join) if random.random() < 0.6 else each
                for each in drafts
            ]
        return drafts

    def _timed(self, drafts: list[EditedRow]) -> list[EditedRow]:
        random, editor = self.random, self.editor
        own = editor.when(drafts[0].row)
        if own is None or random.random() < 0.1:
            return drafts
        is_usual = random.random() < 0.7
        firsts = (
            anchors(editor, own) if is_usual else list(moments(editor.focus, editor.times[0], own))
        )
        gaps = [self._likely(editor.gaps) for _ in range(random.randint(1, 3))]
        return editor.timed(drafts, random.choice(firsts), random.choices(gaps, k=len(drafts)))

    def _stepped_outside(
        self, drafts: list[EditedRow], templates: list[EditedRow]
    ) -> list[EditedRow]:
        random, chance = self.random, self.random.random()
        if chance < 0.2:
            return drafts  # unsettled, so a key may repeat
        drafts = self.editor.settled(drafts)
        at = random.randrange(len(drafts))
        if chance < 0.4:
            drafts.insert(random.randrange(len(drafts)), drafts.pop(at))
        elif chance < 0.5 and (edits := list(self.editor.new_keys(templates[0]))):
            drafts[at] = drafts[at].changed(random.choice(edits))
        else:
            drafts[at] = self._edited(drafts[at], random.choice((1, 1, 2)), outside=True)
        return drafts

    def neighbour(self, witness: Sequence[EditedRow], *, real: bool) -> list[EditedRow]:
        """A witness with one row exchanged or changed. It may have a row to spare."""
        random, editor = self.random, self.editor
        drafts, at = list(witness), random.randrange(len(witness))
        if real:
            place = editor.focus.index_of.get(drafts[at], 0)
            nearby = editor.focus.real[max(0, place - 10) : place + 10]
            rows = random.choice([nearby, editor.focus.real, self._likely(editor.focus.classes)])
            drafts[at] = random.choice(rows)
            return in_order(set(drafts))
        chance = random.random()
        if chance < 0.5:
            drafts[at] = self._edited(drafts[at], 1)
        elif chance < 0.7:
            drafts[at] = random.choice([*drafts, self._likely(editor.focus.templates)])
        elif chance < 0.85:
            drafts = self._related(drafts)
        else:
            drafts = self._timed(drafts)
        return editor.settled(drafts)
