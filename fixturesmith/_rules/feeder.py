"""Handing a rule a ledger in the form that it takes."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import cached_property, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from fixturesmith._core.rows import Row
from fixturesmith._ledger.formats import FORMATS
from fixturesmith._ledger.writing import encode_plain
from fixturesmith._rules.frames import to_frame
from fixturesmith._rules.objects import ObjectBuilder
from fixturesmith._rules.rule import FOLDER, FRAME, PATH, Rule
from fixturesmith._rules.sql import Database
from fixturesmith._shape.model import Shape

Encode = Callable[[Sequence[Row]], bytes]


class Feeder:
    """Makes a rule's argument from rows. Its files and its database last until `close`."""

    def __init__(self, shape: Shape | None, encode: Encode | None = None) -> None:
        self.shape = shape
        self.encode = encode or plain_encoder(shape)
        self.file_name = Path(f"{shape.name}.{shape.kind}").name if shape else "rows.jsonl"
        self._objects = ObjectBuilder(shape)
        self._resources = ExitStack()

    def close(self) -> None:
        self._resources.close()

    @cached_property
    def database(self) -> Database:
        database = Database(self.shape)
        self._resources.callback(database.close)
        return database

    @cached_property
    def scratch(self) -> Path:
        """A temporary folder, by its real path."""
        folder = TemporaryDirectory(prefix="fixturesmith-", ignore_cleanup_errors=True)
        return Path(self._resources.enter_context(folder)).resolve()

    @cached_property
    def _folder(self) -> Path:
        """It holds the ledger alone, since a rule may read all that is in it."""
        folder = self.scratch / "ledger"
        folder.mkdir()
        return folder

    def argument(self, rule: Rule, rows: list[Row]) -> Any:
        """What the rule's loader is called with, or its function if it has no loader."""
        first = rule.loader or rule
        if first.sql:
            return self.database.filled(rows, first.sql)
        if first.item_class:
            return self._objects.build(first.item_class, rows)
        if first.takes == FRAME:
            return to_frame(self.shape, rows)
        if first.takes in (PATH, FOLDER):
            file = self._folder / self.file_name
            file.write_bytes(self.encode(rows))
            path = file if first.takes == PATH else self._folder
            return str(path) if first.wants_text else path
        return rows


def plain_encoder(shape: Shape | None) -> Encode:
    if shape is None:
        return partial(encode_plain, FORMATS[0].name)
    return partial(encode_plain, shape.kind, columns=shape.examples[0])
