"""Reading the rows in a slot, and writing other rows in the same form."""

from collections.abc import Callable
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

from fixturesmith._core.rows import Row, fresh
from fixturesmith._ledger.documents import Document
from fixturesmith._mutate.messages import Slot
from fixturesmith._rules.frames import frame_like, ledger_rows_of_frame
from fixturesmith._rules.objects import ObjectBuilder, as_ledger_row
from fixturesmith._shape.model import Shape

# Gives the value of a slot that holds these rows.
Filled = Callable[[list[Row]], Any]


class SlotRows(NamedTuple):
    """The rows in one slot, and the way to write others in their place."""

    rows: list[Row]
    filled: Filled
    # A row as the call takes it.
    as_item: Callable[[Row], Any] = fresh
    # The attributes of objects for which the ledger has no field.
    lacking: tuple[str, ...] = ()


def rows_in(slot: Slot, shape: Shape) -> SlotRows:
    """Raises if the slot holds something other than rows."""
    value = slot.value
    match slot.kind:
        case "frame":
            return SlotRows(ledger_rows_of_frame(shape, value), partial(frame_like, value, shape))
        case "rows":
            return SlotRows(fresh(list(value)), type(value))
        case "row":
            return SlotRows([fresh(value)], lambda rows: rows[0])
        case "objects" | "object":
            objects = _Objects(value, shape)
            names = dict.fromkeys(chain.from_iterable(value))
            lacking = tuple(name for name in names if not as_ledger_row(shape, {name: 0}))
            return SlotRows(fresh(objects.rows), objects.filled, objects.build, lacking)
        case "lines":
            return _lines(value, shape)
    document = Document(value, shape.kind, shape.reading)
    return SlotRows(document.rows, document.with_rows)


def _lines(lines: Any, shape: Shape) -> SlotRows:
    document = Document("".join(line.removesuffix("\n") + "\n" for line in lines), shape.kind)
    keep_ends = lines[0].endswith("\n")
    return SlotRows(
        document.rows, lambda rows: type(lines)(document.with_rows(rows).splitlines(keep_ends))
    )


class _Objects:
    """Rows that the test built as objects. Others are built like the most similar of those."""

    def __init__(self, attributes: list[Row], shape: Shape) -> None:
        self.rows = [as_ledger_row(shape, each) for each in attributes]
        if not any(self.rows):
            raise ValueError("no attribute is named like a field")
        self._builder = ObjectBuilder(shape)
        # The test's own objects, as the latest call was given them.
        self._own: list[Any] = []

    def filled(self, rows: list[Row]) -> Callable[[list[Any]], list[Any]]:
        def objects(own: list[Any]) -> list[Any]:
            self._own = own
            unused = dict(enumerate(self.rows))
            made = []
            for row in rows:
                index = next((n for n, each in unused.items() if each == row), -1)
                made.append(own[index] if unused.pop(index, None) is not None else self.build(row))
            return made

        return objects

    def build(self, row: Row) -> Any:
        def likeness(index: int) -> int:
            own = self.rows[index]
            return sum(1 + 2 * (row[key] == own[key]) if key in row else -1 for key in own)

        return self._builder.build_like(self._own[max(range(len(self.rows)), key=likeness)], row)
