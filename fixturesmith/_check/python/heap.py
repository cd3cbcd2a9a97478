"""Making and changing the values that may be rows."""

import ast
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import count

from fixturesmith._check.python.values import (
    ANYTHING,
    Dict,
    List,
    Node,
    Role,
    Text,
    Tracked,
    Unknown,
    Value,
    either,
    give_role,
    is_key,
    reachable,
)

_MAX_COPY_DEPTH = 8
# Loops and helpers can multiply without end. Past this many, their values are unknown.
_MAX_REPEATS = 50_000


class Heap:
    """Every dict, list and text that a file makes, in the state in which it leaves them."""

    def __init__(self) -> None:
        self.made: list[Tracked] = []
        # How many helpers deep the code being followed is.
        self.depth = 0
        self.branch = 0
        self._branches = count(1)
        self._repeats = 0

    @contextmanager
    def one_call_deeper(self) -> Iterator[None]:
        self.depth += 1
        yield
        self.depth -= 1

    @contextmanager
    def new_branch(self) -> Iterator[None]:
        """What is changed inside, but was made outside, may or may not be changed."""
        outer, self.branch = self.branch, next(self._branches)
        yield
        self.branch = outer

    def may_repeat(self, times: int = 1) -> bool:
        self._repeats += times
        return self._repeats < _MAX_REPEATS

    def items_of(self, value: Value) -> tuple[list[Value], bool]:
        """What iterating gives, and whether that is exactly so."""
        if not isinstance(value, List):
            return [either(ANYTHING, value)], False
        if not self.may_repeat(len(value.items)) or not (value.items or value.exact):
            return [either(ANYTHING, *value.items)], False
        return list(value.items), value.exact

    def new_dict(self, node: Node, *, takes_keywords: bool = False) -> Dict:
        made = Dict(node, self.branch, depth=self.depth, takes_keywords=takes_keywords)
        self.made.append(made)
        return made

    def new_list(self, node: Node, items: list[Value], *, exact: bool = True) -> List:
        made = List(node, self.branch, items=items, exact=exact)
        self.made.append(made)
        return made

    def new_table(self, node: Node, items: list[Value]) -> List:
        made = self.new_list(node, items)
        made.is_table = True
        return made

    def new_text(self, node: Node, text: str, template: str | None = None) -> Text | str:
        """A string that can hold neither JSON nor CSV stays a plain `str`."""
        if "{" not in text and "\n" not in text:
            return text
        made = Text(node, self.branch, text=text, template=template)
        self.made.append(made)
        return made

    def copy(self, node: Node, original: Dict) -> Dict:
        made = self.new_dict(node)
        self.merge(made, original)
        return made

    def deep_copy(self, node: Node, value: Value, room: int = _MAX_COPY_DEPTH) -> Value:
        if not isinstance(value, Dict | List) or not room:
            return value
        if isinstance(value, List):
            value.roles.add(Role.PART)
            return self.new_list(node, self._copies(value.items, room), exact=value.exact)
        copy = self.copy(node, value)
        copy.items = dict(zip(copy.items, self._copies(copy.items.values(), room), strict=True))
        return copy

    def _copies(self, values: Iterable[Value], room: int) -> list[Value]:
        """These have no text of their own, so they count as made by a helper, at the original's."""
        with self.one_call_deeper():
            return [
                self.deep_copy(each.node, each, room - 1) if isinstance(each, Tracked) else each
                for each in values
            ]

    def put(self, target: Value, key: Value, value: Value, where: Node | None = None) -> None:
        """`target[key] = value`. `where` is the statement, if the dict was already complete."""
        if not isinstance(target, Dict) or target.branch != self.branch or not is_key(key):
            self.make_unsure(target, key)
            return
        target.items[key] = value
        target.unsure.discard(key)
        if where and self.depth < target.depth:
            # The caller changes what a helper returned, so the caller answers for the result.
            target.caller = target.caller or Dict(where, takes_keywords=isinstance(where, ast.Call))
            target.given_keys.add(key)

    def make_unsure(self, target: Value, key: Value) -> None:
        """From here on, it is not known whether `target` has `key`."""
        if isinstance(target, List):
            target.exact = False
            return
        for each in reachable(target, into_dicts=isinstance(target, Unknown)):
            if isinstance(each, Dict) and is_key(key):
                each.items.pop(key, None)
                each.unsure.add(key)
            elif isinstance(each, Dict):
                each.is_open = True
            else:
                each.roles.add(Role.NEVER)

    def merge(self, target: Value, source: Value, where: Node | None = None) -> None:
        """`target.update(source)`."""
        if not isinstance(source, Dict):
            give_role(source, Role.PART)
            self.make_unsure(target, ANYTHING)
            return
        source.roles.add(Role.PART)
        if isinstance(target, Dict):
            source.overridden.update(target.items.keys() - source.items.keys(), target.unsure)
            source.overrides_caller |= any(
                b.is_argument and b.depth < source.depth for b in target.bases
            )
        for key, value in list(source.items.items()):
            self.put(target, key, value, where)
        for key in source.unsure.difference(getattr(target, "items", ())):
            self.make_unsure(target, key)
        if source.is_open:
            self.make_unsure(target, ANYTHING)
        if isinstance(target, Dict):
            target.bases.append(source)
            _pass_on_caller(target, source)


def _pass_on_caller(target: Dict, source: Dict) -> None:
    """A dict that takes in what a caller wrote is that caller's row."""
    is_unfinished_row = source.caller and source.depth <= target.depth and not source.is_returned
    if source.is_argument and source.depth < target.depth:
        target.caller = source.caller or source
        target.given_keys.update(source.items)
    elif is_unfinished_row and not target.caller:
        target.caller = source.caller
        target.given_keys.update(source.given_keys)


def mark_arguments(values: list[Value], within: ast.expr) -> None:
    """Note which of these values are dicts written out inside a call."""
    start = (within.lineno, within.col_offset)
    end = (within.end_lineno or 0, within.end_col_offset or 0)
    for each in reachable(Unknown(tuple(values)), into_dicts=False):
        if isinstance(each, Dict) and start <= (each.node.lineno, each.node.col_offset) <= end:
            each.is_argument = True


def mark_returned(row: Dict, call: ast.expr, arguments: list[Value]) -> None:
    """A helper's arguments shape the row that it returns, so its caller may answer for it."""
    row.is_returned = True
    if not (row.given_keys or (row.caller and row.caller.is_argument)):
        row.caller = Dict(call)
    for key, value in row.items.items():
        if any(value is each for each in arguments):
            row.given_values.add(key)
