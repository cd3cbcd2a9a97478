"""Calls to code outside the file. A few are known; the rest are judged by their names."""

import ast
from dataclasses import dataclass

from fixturesmith._check.python import names, texts
from fixturesmith._check.python.heap import Heap
from fixturesmith._check.python.values import (
    ANYTHING,
    Class,
    Closure,
    Dict,
    List,
    Role,
    Text,
    Unknown,
    Value,
    either,
    give_role,
    is_key,
    is_strings,
    reachable,
)

# These give back their argument in another form, so what matters is where the result goes.
_CONVERTERS = {"dumps", "loads", "str", "StringIO", "BytesIO", "sorted", "reversed", "enumerate"}
_UNCHANGED = {"list", "tuple", "iter", "dedent", "cleandoc", "MappingProxyType"}
_FRAME_MAKERS = {"DataFrame", "from_records", "json_normalize", "read_csv", "read_json"}
_FRAME_CHANGES = {"assign", "insert", "join", "merge", "with_columns"}
_DICT_CHANGES = {"update", "setdefault", "pop", "popitem", "clear"}
_ROW_WRITERS = {"writerow", "writerows"}


@dataclass
class CallArguments:
    node: ast.Call
    name: str
    positional: List
    keywords: Dict
    # What becomes of an argument, unless a name says otherwise.
    role: Role
    # Whether it looks like a factory: it is a fixture, or listed as in `count([event({...})])`.
    may_make_row: bool

    @property
    def first(self) -> Value:
        return self.positional.items[0] if self.positional.items else ANYTHING


def call_function(heap: Heap, callee: Value, call: CallArguments) -> Value:
    name, first = call.name, call.first
    if name in ("dict", "OrderedDict") or (isinstance(callee, Class) and callee.is_typed_dict):
        return _dict(heap, call)
    if name == "deepcopy":
        return heap.deep_copy(call.node, first)
    if name == "copy" and isinstance(first, Dict):
        return heap.copy(call.node, first)
    if name in _UNCHANGED and isinstance(first, List | Text):
        return first
    if name in _CONVERTERS or name in _UNCHANGED:
        return either(ANYTHING, *call.positional.items)
    if name == "zip":
        return _zip(heap, call)
    if name == "param":  # pytest.param(*values, id=...)
        return call.positional
    if name == "writer":  # a csv.writer stands for the list of what it is given
        return heap.new_table(call.node, [])
    if name in _FRAME_MAKERS:
        return _frame(heap, call)
    _hand_over(heap, call)
    return callee if isinstance(callee, Class) else ANYTHING


def call_method(heap: Heap, holder: Value, callee: Value, call: CallArguments) -> Value:
    if isinstance(holder, Dict) or call.name in _DICT_CHANGES:
        return _dict_method(heap, holder, call)
    if isinstance(holder, List):
        return _list_method(heap, holder, call)
    if texts.is_text(holder):
        return _text_method(heap, holder, call)
    if not (isinstance(holder, Unknown) and holder.sources):
        return call_function(heap, callee, call)
    # It holds rows in another form, such as a DataFrame, and so may the result.
    if call.name in ("copy", "items", "encode"):
        give_role(holder, Role.PART)
    elif call.name in _FRAME_CHANGES:
        heap.make_unsure(holder, ANYTHING)
    _hand_over(heap, call)
    return holder


def _hand_over(heap: Heap, call: CallArguments) -> None:
    """The callee is out of sight, so go by its name and its keywords."""
    role = Role.ASIDE if names.COMPARES.match(call.name) else call.role
    if names.FILLS.match(call.name):
        heap.make_unsure(either(ANYTHING, call.first), ANYTHING)
    if call.name == "map" and isinstance(call.first, Closure):  # which may complete each row
        role = Role.PART
    if call.name in _ROW_WRITERS:
        _mark_converted(call.first)
    if names.LOGS.match(call.name):
        for value in call.positional.items:
            if isinstance(value, Dict):
                value.is_logged = True
    takes_parts = _takes_parts(call)
    for value in call.positional.items:
        give_role(value, Role.PART if takes_parts and not _is_ledger(value) else role)
    for keyword, value in call.keywords.items.items():
        is_option = names.OPTION.match(keyword) or (takes_parts and not _is_ledger(value))
        give_role(value, Role.ASIDE if is_option else role)


def _takes_parts(call: CallArguments) -> bool:
    """Whether a lone dict is only part of a row to this callee: changes, a query or a pattern."""
    is_shape_ledger = call.name == "ledger" and isinstance(call.node.func, ast.Attribute)
    return bool(names.TAKES_PARTS.match(call.name)) or is_shape_ledger or call.may_make_row


def _is_ledger(value: Value) -> bool:
    """A list or a text is a ledger, whatever takes it."""
    return any(isinstance(each, List | Text) for each in reachable(value, into_dicts=False))


def _mark_converted(value: Value) -> None:
    for each in reachable(value, into_dicts=False):
        if isinstance(each, Dict):
            each.is_converted = True


def _dict(heap: Heap, call: CallArguments) -> Dict:
    made = heap.new_dict(call.node, takes_keywords=True)
    for source in (*call.positional.items, call.keywords):
        if isinstance(source, List) and source.exact and all(map(_is_pair, source.items)):
            give_role(source, Role.PART)
            for pair in source.items:
                heap.put(made, *pair.items)
        else:
            heap.merge(made, source)
    return made


def _is_pair(value: Value) -> bool:
    return _is_exact(value) and len(value.items) == 2


def _is_exact(value: Value) -> bool:
    return isinstance(value, List) and value.exact


def _zip(heap: Heap, call: CallArguments) -> Value:
    """Only `zip(keys, values)` is followed item by item."""
    lists = call.positional.items
    if len(lists) == 2 and all(map(_is_exact, lists)) and is_strings(lists[0]):
        pairs = zip(*(each.items for each in lists), strict=False)
        return heap.new_list(call.node, [heap.new_list(call.node, list(pair)) for pair in pairs])
    return either(ANYTHING, *lists)


def _frame(heap: Heap, call: CallArguments) -> Value:
    """A DataFrame is its rows in another form."""
    options = dict(call.keywords.items)
    rows, columns = options.pop("data", call.first), options.get("columns")
    give_role(either(ANYTHING, *options.values()), Role.ASIDE)
    if isinstance(rows, List) and is_strings(columns) and _is_ledger(either(ANYTHING, *rows.items)):
        rows = heap.new_table(call.node, [columns, *rows.items])
    elif isinstance(rows, Dict) or columns is not None:  # columns, or a choice among them
        give_role(rows, Role.NEVER)
    if call.role is Role.ASIDE:
        give_role(rows, Role.ASIDE)
    _mark_converted(rows)
    return either(ANYTHING, rows)


def _dict_method(heap: Heap, holder: Value, call: CallArguments) -> Value:
    key, rest = call.first, call.positional.items[1:]
    items = holder.items if isinstance(holder, Dict) else {}
    found = items.get(key, ANYTHING) if isinstance(key, str) else ANYTHING
    if call.name == "copy":
        return heap.copy(call.node, holder)
    if call.name == "update":
        for source in (*call.positional.items, call.keywords):
            heap.merge(holder, source, call.node)
    elif call.name == "setdefault":
        if not (isinstance(key, str) and key in items):
            found = rest[0] if rest else None
            heap.put(holder, key, found, call.node.func)
    elif call.name == "pop" and isinstance(holder, Dict) and holder.is_argument:
        # A helper takes its own options out of `**kwargs`.
        is_absent = isinstance(key, str) and key not in items and not holder.is_open
        return rest[0] if is_absent and rest else items.pop(str(key), ANYTHING)
    elif call.name in _DICT_CHANGES:
        heap.make_unsure(holder, key)
    elif call.name == "values":
        return heap.new_list(call.node, list(items.values()), exact=False)
    elif call.name != "get":
        holder.roles.add(Role.PART)
        return either(ANYTHING, *items.values())
    return found


def _list_method(heap: Heap, holder: List, call: CallArguments) -> Value:
    if call.name in _ROW_WRITERS:
        _hand_over(heap, call)
    if call.name in ("append", "writerow"):
        holder.items.append(call.first)
        holder.exact &= holder.branch == heap.branch
        return None
    if call.name in ("extend", "writerows"):
        holder.items += heap.items_of(call.first)[0]
    elif call.name == "insert":
        holder.items += call.positional.items[1:]
    holder.exact = False
    return either(ANYTHING, holder)


def _text_method(heap: Heap, holder: Text | str, call: CallArguments) -> Value:
    if call.name == "format":
        return texts.fill(heap, holder, "{}")
    if call.name == "join":
        pieces, exact = heap.items_of(call.first)
        pieces += [] if exact else [ANYTHING]
        if is_strings(call.first):
            call.first.roles.add(Role.PART)
        return texts.join(heap, call.node, pieces, texts.text_of(holder))
    if call.name == "split" and is_key(holder) and call.first in (",", ";", "\t"):
        return heap.new_list(call.node, list(texts.text_of(holder).split(call.first)))
    if call.name == "replace":
        give_role(holder, Role.PART)
        give_role(call.positional, Role.PART)
        return ANYTHING
    return either(ANYTHING, holder)
