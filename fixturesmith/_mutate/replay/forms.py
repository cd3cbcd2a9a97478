"""Reading the rows in a slot, and writing other rows in the same form."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from fixturesmith._core.rows import Row, fresh
from fixturesmith._ledger.documents import Document
from fixturesmith._mutate.messages import Slot
from fixturesmith._rules.frames import frame_like, ledger_rows_of_frame
from fixturesmith._shape.model import Shape


class Form(NamedTuple):
    """The rows in one slot, and the way to write others in their place."""

    rows: list[Row]
    filled: Callable[[list[Row]], Any]


def form_of(slot: Slot, shape: Shape) -> Form:
    """Raises if the slot holds something other than rows."""
    value = slot.value
    match slot.kind:
        case "frame":
            return Form(ledger_rows_of_frame(shape, value), partial(frame_like, value, shape))
        case "rows":
            return Form(fresh(list(value)), type(value))
        case "row":
            return Form([fresh(value)], lambda rows: rows[0])
        case "lines":
            return _lines(value, shape)
    document = Document(value, shape.kind)
    return Form(document.rows, document.with_rows)


def _lines(lines: Any, shape: Shape) -> Form:
    document = Document("".join(line.removesuffix("\n") + "\n" for line in lines), shape.kind)
    keep_ends = lines[0].endswith("\n")
    return Form(
        document.rows, lambda rows: type(lines)(document.with_rows(rows).splitlines(keep_ends))
    )
