"""Following calls: to what builds and changes dicts, lists and strings, and to everything else."""

import ast
from abc import abstractmethod
from dataclasses import dataclass

from fixturesmith._check.python import names, texts
from fixturesmith._check.python.expressions import Expressions, attribute
from fixturesmith._check.python.heap import mark_arguments
from fixturesmith._check.python.values import (
    ANYTHING,
    Class,
    Dict,
    Function,
    List,
    Opaque,
    Role,
    Text,
    Value,
    cast,
    either,
    name_of,
    reachable,
)

# These give back their argument in another form, so what matters is where the result goes.
_CONVERTERS = frozenset(
    {"dumps", "loads", "str", "StringIO", "BytesIO", "sorted", "reversed", "enumerate", "zip"}
)
_UNCHANGED = frozenset({"list", "tuple", "iter", "dedent", "cleandoc", "MappingProxyType"})
_DICT_CHANGES = frozenset({"update", "setdefault", "pop", "popitem", "clear"})


@dataclass
class Call:
    node: ast.Call
    name: str
    positional: List
    keywords: Dict

    @property
    def first(self) -> Value:
        return self.positional.items[0] if self.positional.items else ANYTHING


class Calls(Expressions):
    # What becomes of a value that is handed to other code.
    handed_over = Role.INPUT

    @abstractmethod
    def enter(self, function: Function, call: Call) -> Value: ...

    def call(self, node: ast.Call) -> Value:
        name = name_of(node)
        if isinstance(node.func, ast.Attribute):
            holder = self.value(node.func.value)
            callee = attribute(holder, name)
        else:
            holder, callee = None, self.value(node.func)
        call = Call(node, name, self.sequence(node, node.args), self._keywords(node))
        if isinstance(callee, Function):
            mark_arguments([call.positional, *call.keywords.items.values()], node)
            return self.enter(callee, call)
        if isinstance(holder, Dict) or (holder is not None and name in _DICT_CHANGES):
            return self._dict_method(holder, call)
        if isinstance(holder, List):
            return self._list_method(holder, call)
        if texts.is_text(holder):
            return self._text_method(holder, call)
        if isinstance(holder, Opaque) and holder.sources and name in ("copy", "items", "encode"):
            cast(holder, Role.PART)
            return holder
        return self._builtin(call, callee)

    def _keywords(self, node: ast.Call) -> Dict:
        keywords = self.heap.new_dict(node, takes_keywords=True)
        keywords.is_argument = True
        keywords.roles.add(Role.NEVER)
        for keyword in node.keywords:
            if keyword.arg is None:
                self.heap.merge(keywords, self.value(keyword.value))
            else:
                keywords.items[keyword.arg] = self.named_value(keyword.arg, keyword.value)
        return keywords

    def _builtin(self, call: Call, callee: Value) -> Value:
        if call.name in ("dict", "OrderedDict"):
            made = self.heap.new_dict(call.node, takes_keywords=True)
            for source in (*call.positional.items, call.keywords):
                self.heap.merge(made, source)
            return made
        if call.name == "deepcopy":
            return self.heap.deep_copy(call.node, call.first)
        if call.name == "copy" and isinstance(call.first, Dict):
            return self._copy(call.first, call)
        if call.name in _UNCHANGED and isinstance(call.first, List | Text):
            return call.first
        if call.name in _CONVERTERS or call.name in _UNCHANGED:
            return either(ANYTHING, *call.positional.items)
        if call.name == "param":  # pytest.param(*values, id=...)
            return call.positional
        self._hand_over(call)
        return callee if isinstance(callee, Class) else ANYTHING

    def _hand_over(self, call: Call) -> None:
        """The callee is out of sight, so go by its name and its keywords."""
        role = Role.ASIDE if names.COMPARES.match(call.name) else self.handed_over
        is_method = isinstance(call.node.func, ast.Attribute)
        completes = names.COMPLETES.match(call.name) or (is_method and call.name == "ledger")
        if names.FILLS.match(call.name):
            self.heap.unsettle(either(ANYTHING, call.first), ANYTHING)
        for value in call.positional.items:
            cast(value, Role.PART if completes and not _is_ledger(value) else role)
        for keyword, value in call.keywords.items.items():
            is_option = names.OPTION.match(keyword) or (completes and not _is_ledger(value))
            cast(value, Role.ASIDE if is_option else role)

    def _copy(self, original: Dict, call: Call) -> Dict:
        copy = self.heap.new_dict(call.node)
        self.heap.merge(copy, original)
        return copy

    def _dict_method(self, holder: Value, call: Call) -> Value:
        heap, key, rest = self.heap, call.first, call.positional.items[1:]
        items = holder.items if isinstance(holder, Dict) else {}
        found = items.get(key, ANYTHING) if isinstance(key, str) else ANYTHING
        if call.name == "copy":
            return self._copy(holder, call)
        if call.name == "update":
            for source in (*call.positional.items, call.keywords):
                heap.merge(holder, source, call.node)
        elif call.name == "setdefault":
            if not (isinstance(key, str) and key in items):
                found = rest[0] if rest else None
                heap.put(holder, key, found, call.node.func)
        elif call.name == "pop" and isinstance(holder, Dict) and holder.is_argument:
            # A helper takes its own options out of `**kwargs`.
            is_absent = isinstance(key, str) and key not in items and not holder.open
            return rest[0] if is_absent and rest else items.pop(str(key), ANYTHING)
        elif call.name in _DICT_CHANGES:
            heap.unsettle(holder, key)
        elif call.name == "values":
            return heap.new_list(call.node, list(items.values()), exact=False)
        elif call.name != "get":
            holder.roles.add(Role.PART)
            return either(ANYTHING, *items.values())
        return found

    def _list_method(self, holder: List, call: Call) -> Value:
        if call.name == "append":
            holder.items.append(call.first)
            holder.exact &= holder.branch == self.heap.branch
            return None
        if call.name == "extend":
            holder.items += self.items_of(call.first)[0]
        elif call.name == "insert":
            holder.items += call.positional.items[1:]
        holder.exact = False
        return either(ANYTHING, holder)

    def _text_method(self, holder: Text | str, call: Call) -> Value:
        if call.name == "format":
            return texts.fill(self.heap, holder, "{}")
        if call.name == "join":
            pieces, exact = self.items_of(call.first)
            pieces += [] if exact else [ANYTHING]
            if isinstance(call.first, List) and all(isinstance(each, str) for each in pieces):
                call.first.roles.add(Role.PART)
            return texts.join(self.heap, call.node, pieces, texts.text_of(holder))
        if call.name == "replace":
            cast(holder, Role.PART)
            cast(call.positional, Role.PART)
            return ANYTHING
        return either(ANYTHING, holder)


def _is_ledger(value: Value) -> bool:
    """A list or a text is a ledger, whatever takes it."""
    return any(isinstance(each, List | Text) for each in reachable(value, into_dicts=False))
