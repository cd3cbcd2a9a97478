"""Following expressions. Whatever is not handled here is an unknown value."""

import ast
from abc import ABC, abstractmethod
from collections import ChainMap
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from fixturesmith._check.python import texts
from fixturesmith._check.python.heap import Heap
from fixturesmith._check.python.names import go_by_name, is_expected_on_the_right
from fixturesmith._check.python.values import (
    ANYTHING,
    Class,
    Closure,
    Dict,
    List,
    Role,
    Scope,
    Tracked,
    Unknown,
    Value,
    either,
    give_role,
    is_key,
    is_scalar,
    reachable,
)
from fixturesmith._ledger.positions import HOLE

Comprehension = ast.ListComp | ast.GeneratorExp | ast.SetComp | ast.DictComp
# Loops over plain values tell little, so they give way long before the heap's own limit.
_MAX_PLAIN_ROUNDS = 1_000


class Expressions(ABC):
    """The half of the interpreter that needs no statements."""

    def __init__(self) -> None:
        self.heap = Heap()
        self.scope: Scope = ChainMap()
        self.functions: list[Closure] = []
        # The calls whose results are items of a list.
        self.listed_calls: set[ast.expr] = set()
        self.is_setting_aside = False
        self._plain_rounds = 0
        self._handlers: dict[type, Callable[..., Value]] = {
            ast.Constant: self._constant,
            ast.Name: lambda node: self.scope.get(node.id, ANYTHING),
            ast.Attribute: lambda node: attribute(self.value(node.value), node.attr),
            ast.Call: self.call,
            ast.Dict: self._dict,
            ast.Subscript: self._subscript,
            ast.BinOp: lambda n: self.operate(n, self.value(n.left), self.value(n.right)),
            ast.UnaryOp: self._unary,
            ast.BoolOp: self._boolean,
            ast.Compare: self._compare,
            ast.IfExp: self._choice,
            ast.JoinedStr: self._f_string,
            ast.NamedExpr: self._walrus,
            ast.Lambda: self.define,
            ast.Await: lambda node: self.value(node.value),
            ast.List: self._list,
            ast.Tuple: lambda node: self.sequence(node, node.elts),
            **dict.fromkeys(Comprehension.__args__, self._comprehension),
        }

    @abstractmethod
    def call(self, node: ast.Call) -> Value:
        """A call may enter a function's statements."""

    def value(self, node: ast.expr) -> Value:
        if handler := self._handlers.get(type(node)):
            return handler(node)
        inner = (child for child in ast.iter_child_nodes(node) if isinstance(child, ast.expr))
        return either(ANYTHING, *map(self.value, inner))

    def assign(self, target: ast.expr, value: Value) -> None:
        if isinstance(target, ast.Name):
            self.scope[target.id] = value
        elif isinstance(target, ast.Subscript):
            self.heap.put(self.value(target.value), self.value(target.slice), value, target)
        elif isinstance(target, ast.Attribute):
            if isinstance(holder := self.value(target.value), Class):
                holder.attributes[target.attr] = value
        elif isinstance(target, ast.Tuple | ast.List):
            fits = isinstance(value, List) and value.exact and len(value.items) == len(target.elts)
            for index, inner in enumerate(target.elts):
                self.assign(inner, value.items[index] if fits else either(ANYTHING, value))
        elif isinstance(target, ast.Starred):
            self.assign(target.value, either(ANYTHING, value))

    @contextmanager
    def setting_aside(self, is_so: bool) -> Iterator[None]:
        """If so, what is handed over inside is no input: it is expected back, or to be refused."""
        outer = self.is_setting_aside
        self.is_setting_aside |= is_so
        yield
        self.is_setting_aside = outer

    def named_value(self, name: object, node: ast.expr) -> Value:
        """The value of a key or a keyword, such as `expected` in a table of cases."""
        value = self.value(node)
        if isinstance(name, str) and isinstance(value, Tracked) and not isinstance(node, ast.Name):
            go_by_name(name, value, node)
        return value

    def define(self, node: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda) -> Closure:
        self.functions.append(Closure(node, self.scope))
        return self.functions[-1]

    def sequence(self, node: ast.expr, elements: Sequence[ast.expr]) -> List:
        items, exact = [], True
        for element in elements:
            if isinstance(element, ast.Starred):
                inner, inner_exact = self.heap.items_of(self.value(element.value))
                items += inner
                exact &= inner_exact
            else:
                items.append(self.value(element))
        return self.heap.new_list(node, items, exact=exact)

    def rounds_of(self, iterable: ast.expr) -> tuple[list[Value], bool]:
        """The values for which to follow a loop's body, and whether those are all."""
        value = self.value(iterable)
        if all(isinstance(each, List) for each in reachable(value)):
            self._plain_rounds += len(getattr(value, "items", ()))
            if self._plain_rounds > _MAX_PLAIN_ROUNDS:
                return [ANYTHING], False
        return self.heap.items_of(value)

    def operate(self, node: ast.BinOp | ast.AugAssign, left: Value, right: Value) -> Value:
        if isinstance(node.op, ast.BitOr):
            merged = self.heap.new_dict(node)
            self.heap.merge(merged, left)
            self.heap.merge(merged, right)
            return merged
        if isinstance(node.op, ast.Add) and List in (type(left), type(right)):
            (first, exact), (second, also_exact) = (
                self.heap.items_of(left),
                self.heap.items_of(right),
            )
            for side in (left, right):
                if isinstance(side, List):
                    side.roles.add(Role.PART)
            return self.heap.new_list(node, first + second, exact=exact and also_exact)
        if isinstance(node.op, ast.Add) and (texts.is_text(left) or texts.is_text(right)):
            return texts.join(self.heap, node, [left, right])
        if isinstance(node.op, ast.Mod) and texts.is_text(left):
            give_role(right, Role.PART)
            return texts.fill(self.heap, left, "%")
        if isinstance(left, List):  # `rows * 3` holds the same rows, in other numbers
            left.exact = False
        return either(ANYTHING, left, right)

    def _constant(self, node: ast.Constant) -> Value:
        if isinstance(node.value, str):
            return self.heap.new_text(node, node.value)
        if isinstance(node.value, bytes):
            text = self.heap.new_text(node, node.value.decode("utf-8", "replace"))
            return ANYTHING if isinstance(text, str) else text
        return node.value if is_scalar(node.value) else ANYTHING

    def _f_string(self, node: ast.JoinedStr) -> Value:
        pieces = []
        for part in node.values:
            if isinstance(part, ast.FormattedValue):
                inner = self.value(part.value)
                is_plain = part.conversion == -1 and not part.format_spec
                pieces.append(inner if is_plain else HOLE)
            else:
                pieces.append(getattr(part, "value", HOLE))
        return texts.join(self.heap, node, pieces)

    def _list(self, node: ast.List) -> List:
        self.listed_calls.update(each for each in node.elts if isinstance(each, ast.Call))
        return self.sequence(node, node.elts)

    def _dict(self, node: ast.Dict) -> Dict:
        made = self.heap.new_dict(node)
        for key, item in zip(node.keys, node.values, strict=True):
            if key is None:
                self.heap.merge(made, self.value(item))
            else:
                name = self.value(key)
                self.heap.put(made, name, self.named_value(name, item))
        return made

    def _subscript(self, node: ast.Subscript) -> Value:
        holder, key = self.value(node.value), self.value(node.slice)
        if isinstance(holder, Dict):
            if is_key(key):
                return holder.items.get(key, ANYTHING)
            return either(ANYTHING, *holder.items.values())
        is_index = isinstance(holder, List) and holder.exact and type(key) is int
        if is_index and -len(holder.items) <= key < len(holder.items):
            return holder.items[key]
        return either(ANYTHING, holder)

    def _unary(self, node: ast.UnaryOp) -> Value:
        operand = self.value(node.operand)
        if isinstance(node.op, ast.Not) and truth(operand) is not None:
            return not truth(operand)
        is_negated = isinstance(node.op, ast.USub) and isinstance(operand, int | float)
        return -operand if is_negated else ANYTHING

    def _boolean(self, node: ast.BoolOp) -> Value:
        possible = []
        for operand in node.values:
            value = self.value(operand)
            decides = truth(value) is isinstance(node.op, ast.Or)
            if decides or truth(value) is None or operand is node.values[-1]:
                possible.append(value)
            if decides:
                break
        return either(*possible)

    def _compare(self, node: ast.Compare) -> Value:
        left = self.value(node.left)
        with self.setting_aside(is_expected_on_the_right(node)):
            others = list(map(self.value, node.comparators))
        right, test = others[0], type(node.ops[0])
        if test in (ast.Is, ast.IsNot) and right is None:
            return ANYTHING if isinstance(left, Unknown) else (left is None) == (test is ast.Is)
        if test in (ast.In, ast.NotIn) and isinstance(right, Dict):
            return ANYTHING
        give_role(either(left, *others), Role.ASIDE)
        is_known = all(is_scalar(side) and HOLE not in str(side) for side in (left, right))
        if test in (ast.Eq, ast.NotEq) and is_known and len(others) == 1:
            return (left == right) == (test is ast.Eq)
        return ANYTHING

    def _choice(self, node: ast.IfExp) -> Value:
        holds = truth(self.value(node.test))
        if holds is None:
            return either(self.value(node.body), self.value(node.orelse))
        return self.value(node.body if holds else node.orelse)

    def _walrus(self, node: ast.NamedExpr) -> Value:
        value = self.scope[node.target.id] = self.value(node.value)
        return value

    def _comprehension(self, node: Comprehension) -> Value:
        outer, self.scope = self.scope, self.scope.new_child()
        element = node.value if isinstance(node, ast.DictComp) else node.elt
        if isinstance(element, ast.Call):
            self.listed_calls.add(element)
        rounds = [(self.value(element), exact) for exact in self._rounds(node.generators)]
        self.scope = outer
        items = [item for item, _ in rounds]
        if isinstance(node, ast.DictComp):
            return either(ANYTHING, *items)
        return self.heap.new_list(node, items, exact=all(exact for _, exact in rounds))

    def _rounds(self, loops: Sequence[ast.comprehension], exact: bool = True) -> Iterator[bool]:
        """Bind the loop variables once for each round, and say whether it surely happens."""
        if not loops:
            yield exact
            return
        items, all_known = self.rounds_of(loops[0].iter)
        for item in items:
            self.assign(loops[0].target, item)
            tests = [truth(self.value(test)) for test in loops[0].ifs]
            if False not in tests:
                yield from self._rounds(loops[1:], exact and all_known and None not in tests)


def attribute(holder: Value, name: str) -> Value:
    return holder.attributes.get(name, ANYTHING) if isinstance(holder, Class) else ANYTHING


def truth(value: Value) -> bool | None:
    """Whether a value is true, or None if that is not known."""
    if isinstance(value, Dict):
        return bool(value.items) or (None if value.is_open or value.unsure else False)
    if isinstance(value, List):
        return bool(value.items) if value.exact else None
    if texts.is_text(value):
        text = texts.text_of(value)
        return bool(text.strip(HOLE)) or (None if text else False)
    return bool(value) if is_scalar(value) else None
