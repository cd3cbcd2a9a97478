"""Making and changing the values that may be rows."""

import ast
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import count

from fixturesmith._check.candidates import HOLE
from fixturesmith._check.python.values import (
    ANYTHING,
    Dict,
    List,
    Node,
    Opaque,
    Role,
    Text,
    Tracked,
    Value,
    cast,
    reachable,
)

_DEEPEST_COPY = 8


class Heap:
    """Every dict, list and text that a file makes, in the state in which it leaves them."""

    def __init__(self) -> None:
        self.made: list[Tracked] = []
        # How many helpers deep the code being followed is.
        self.depth = 0
        self.branch = 0
        self._branches = count(1)

    @contextmanager
    def new_branch(self) -> Iterator[None]:
        outer, self.branch = self.branch, next(self._branches)
        yield
        self.branch = outer

    def new_dict(self, node: Node, *, takes_keywords: bool = False) -> Dict:
        made = Dict(node, self.branch, depth=self.depth, takes_keywords=takes_keywords)
        self.made.append(made)
        return made

    def new_list(self, node: Node, items: list[Value], *, exact: bool = True) -> List:
        made = List(node, self.branch, items=items, exact=exact)
        self.made.append(made)
        return made

    def new_text(self, node: Node, text: str, template: str | None = None) -> Text | str:
        if "{" not in text and "\n" not in text:
            return text
        made = Text(node, self.branch, text=text, template=template)
        self.made.append(made)
        return made

    def deep_copy(self, node: Node, value: Value, room: int = _DEEPEST_COPY) -> Value:
        if not isinstance(value, Dict | List) or not room:
            return value
        if isinstance(value, List):
            value.roles.add(Role.PART)
            return self.new_list(node, self._copies(value.items, room), exact=value.exact)
        copy = self.new_dict(node)
        self.merge(copy, value)
        copy.items = dict(zip(copy.items, self._copies(copy.items.values(), room), strict=True))
        return copy

    def _copies(self, values: Iterable[Value], room: int) -> list[Value]:
        """These have no text of their own, so they count as made by a helper, at the original's."""
        self.depth += 1
        copies = [
            self.deep_copy(each.node, each, room - 1) if isinstance(each, Tracked) else each
            for each in values
        ]
        self.depth -= 1
        return copies

    def put(self, target: Value, key: Value, value: Value, where: Node | None = None) -> None:
        """`target[key] = value`. `where` is the statement, if the dict was already complete."""
        if not isinstance(target, Dict) or target.branch != self.branch or not _is_key(key):
            self.unsettle(target, key)
            return
        target.items[key] = value
        target.unsure.discard(key)
        if where and self.depth < target.depth:
            # The caller changes what a helper returned, so the caller answers for the result.
            target.origin = target.origin or Dict(where, takes_keywords=isinstance(where, ast.Call))
            target.given.add(key)

    def unsettle(self, target: Value, key: Value) -> None:
        """From here on, it is not known whether `target` has `key`."""
        if isinstance(target, List):
            target.exact = False
            return
        for each in reachable(target, into_dicts=isinstance(target, Opaque)):
            if isinstance(each, Dict) and _is_key(key):
                each.items.pop(key, None)
                each.unsure.add(key)
            elif isinstance(each, Dict):
                each.open = True
            else:
                each.roles.add(Role.NEVER)

    def merge(self, target: Value, source: Value, where: Node | None = None) -> None:
        """`target.update(source)`."""
        if not isinstance(source, Dict):
            cast(source, Role.PART)
            self.unsettle(target, ANYTHING)
            return
        source.roles.add(Role.PART)
        for key, value in list(source.items.items()):
            self.put(target, key, value, where)
        for key in source.unsure.difference(getattr(target, "items", ())):
            self.unsettle(target, key)
        if source.open:
            self.unsettle(target, ANYTHING)
        if isinstance(target, Dict):
            target.bases.append(source)
            _pass_origin(target, source)


def _pass_origin(target: Dict, source: Dict) -> None:
    if source.is_argument and source.depth < target.depth:
        target.origin = source.origin or source
        target.given.update(source.items)
    elif (
        source.origin and source.depth <= target.depth and not (source.is_returned or target.origin)
    ):
        target.origin = source.origin
        target.given.update(source.given)


def mark_arguments(values: list[Value], within: ast.expr) -> None:
    """Note which of these values are dicts written out inside a call."""
    start = (within.lineno, within.col_offset)
    end = (within.end_lineno or 0, within.end_col_offset or 0)
    for each in reachable(Opaque(tuple(values)), into_dicts=False):
        if isinstance(each, Dict) and start <= (each.node.lineno, each.node.col_offset) <= end:
            each.is_argument = True


def mark_returned(row: Dict, call: ast.expr, arguments: list[Value]) -> None:
    """A helper's arguments shape the row that it returns, so its caller may answer for it."""
    row.is_returned = True
    if not (row.given or (row.origin and row.origin.is_argument)):
        row.origin = Dict(call)
    row.passed.update(k for k, v in row.items.items() if any(v is each for each in arguments))


def _is_key(key: Value) -> bool:
    return isinstance(key, str) and HOLE not in key
