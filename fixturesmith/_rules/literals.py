"""Values as Python source, with the imports that the source needs."""

import math
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from typing import Any
from uuid import UUID

from fixturesmith._rules.row_classes import attributes_of, is_row_class
from fixturesmith._rules.snapshots import Shown, written

_PLAIN = (int, str, bool, type(None), bytes)


class SourceWriter:
    """Writes values, and gathers the import lines that they need."""

    def __init__(self, *, is_inside_test: bool = False) -> None:
        """Source for the inside of a test can name a class that the test itself defines."""
        self._is_inside_test = is_inside_test
        self.imports: dict[str, None] = {}

    def needs(self, line: str) -> None:
        self.imports[line] = None

    def source(self, value: Any) -> str:
        """An expression that makes the value. Raises TypeError if there is none."""
        return written(value, self._leaf)

    def _leaf(self, value: Any) -> str:
        kind = type(value)
        if kind in _PLAIN:
            return repr(value)
        if kind is float:
            return repr(value) if math.isfinite(value) else f"float('{value}')"
        if kind is Shown and value.module:
            self.needs(f"from {value.module} import {value.text.partition('.')[0]}")
            return repr(value)
        if isinstance(value, Enum) and value.name in kind.__members__ and value.name.isidentifier():
            return f"{self.name_of(kind)}.{value.name}"
        if isinstance(value, Enum):
            return f"{self.name_of(kind)}({self.source(value.value)})"
        if isinstance(value, str):
            return f"{self.name_of(kind)}({str.__repr__(value)})"
        if kind in (Decimal, Fraction, UUID):
            self.name_of(kind)
            return repr(value)
        if kind in (datetime, date, time):
            return f"{self.name_of(kind)}.fromisoformat({value.isoformat()!r})"
        if kind is timedelta:
            self.name_of(kind)
            return repr(value).removeprefix("datetime.")
        if is_row_class(kind):
            return self._constructor_call(value)
        raise TypeError(kind)

    def _constructor_call(self, value: Any) -> str:
        kind: type = type(value)
        given = getattr(value, "model_fields_set", None)
        arguments = []
        for each in attributes_of(kind):
            if not hasattr(value, each.name):
                raise TypeError(kind)  # its constructor does not keep what it takes
            inner = getattr(value, each.name)
            is_default = given is not None and each.name not in given
            if is_default or (inner is None and each.default is None):
                continue
            if each.keyword.isidentifier():
                arguments.append(f"{each.keyword}={self.source(inner)}")
            else:
                arguments.append(f"**{self.source({each.keyword: inner})}")
        return f"{self.name_of(kind)}({', '.join(arguments)})"

    def name_of(self, kind: type) -> str:
        if "<locals>" in kind.__qualname__ and self._is_inside_test:
            return kind.__name__
        if "<locals>" in kind.__qualname__ or ":" in kind.__module__:
            raise TypeError(kind)  # nothing can import it
        self.needs(f"from {kind.__module__} import {kind.__qualname__.partition('.')[0]}")
        return kind.__qualname__
