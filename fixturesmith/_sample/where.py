"""`--where`: the part of a ledger that a fixture is chosen from."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from fixturesmith._core import paths
from fixturesmith._core.errors import Error, did_you_mean
from fixturesmith._core.rows import Row
from fixturesmith._invariants.invariant import Condition
from fixturesmith._ledger.ledger import Ledger
from fixturesmith._ledger.records import Batch, Grid, Record
from fixturesmith._sample.learn import Learned
from fixturesmith._shape.allow import parse_condition
from fixturesmith._shape.model import Shape


class _Filter(NamedTuple):
    condition: Condition
    wanted: bool

    def passes(self, row: Row) -> bool:
        path = self.condition.path
        found = any(self.condition.holds({path: value}) for value in paths.values_at(row, path))
        return found == self.wanted


def _parse(shape: Shape, text: str, public_paths: Iterable[str]) -> _Filter:
    if condition := parse_condition(shape, text):
        return _Filter(condition, True)
    opposite = text.removeprefix("no ") if text.startswith("no ") else text.replace("!=", "=", 1)
    if condition := parse_condition(shape, opposite):
        return _Filter(condition, False)
    name = opposite.partition("=")[0].strip()
    raise Error(
        "unknown-field",
        f"--where: {shape.name} has no field {name}.{did_you_mean(name, public_paths)} "
        "Write PATH, 'no PATH', PATH=VALUE or PATH!=VALUE.",
    )


class Narrowed(Ledger):
    """The rows of a ledger that pass every filter."""

    def __init__(self, learned: Learned, where: Sequence[str]) -> None:
        whole, shape = learned.ledger, learned.raw
        self.name, self.kind, self.file_names = whole.name, whole.kind, whole.file_names
        self.log = whole.log
        self._whole, self._shape = whole, shape
        self._filters = [_parse(shape, text, learned.shape.fields) for text in where]

    def batches(self) -> Iterator[Batch]:
        for batch in self._whole.batches():
            rows = map(self._shape.without_blanks, batch.rows())
            indexes = [n for n, row in enumerate(rows) if all(f.passes(row) for f in self._filters)]
            if indexes:
                yield _FilteredBatch(batch, indexes)

    def no_rows(self) -> Error:
        return Error("no-rows", f"no row of {self.name} passes --where, so there is no fixture.")


class _FilteredBatch:
    def __init__(self, batch: Batch, indexes: list[int]) -> None:
        self._batch, self._indexes = batch, indexes
        self.size, self.file = len(indexes), batch.file
        self.lines = list(map(batch.lines.__getitem__, indexes))

    def rows(self) -> list[Row]:
        return list(map(self._batch.rows().__getitem__, self._indexes))

    def grid(self) -> Grid | None:
        grid = self._batch.grid()
        return grid and grid._replace(cells=[grid.cells[n] for n in self._indexes])

    def record(self, index: int) -> Record:
        return self._batch.record(self._indexes[index])
