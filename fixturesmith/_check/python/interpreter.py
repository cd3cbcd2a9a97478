"""Following statements in order, and into the file's own helpers."""

import ast
from collections import ChainMap
from collections.abc import Callable, Sequence

from fixturesmith._check.python import library, names
from fixturesmith._check.python.expressions import Expressions, attribute, truth
from fixturesmith._check.python.heap import mark_arguments, mark_returned
from fixturesmith._check.python.library import CallArguments
from fixturesmith._check.python.values import (
    ANYTHING,
    FOREIGN_FIXTURE,
    Class,
    Closure,
    Dict,
    Role,
    Text,
    Value,
    either,
    give_role,
    name_of,
    reachable,
)

_MAX_HELPER_DEPTH = 6
Block = Sequence[ast.stmt]


class Interpreter(Expressions):
    def __init__(self) -> None:
        super().__init__()
        # The functions that have been followed, and those being followed now.
        self.followed: set[ast.AST] = set()
        self._stack: list[ast.AST] = []
        self._returned: list[Value] = []
        self._yielded: list[Value] = []
        # Each returns True if the rest of its block is surely skipped.
        self._statements: dict[type, Callable[..., bool | None]] = {
            ast.Expr: self._expression,
            ast.Assign: lambda node: self._assignment(node.targets, node.value),
            ast.AnnAssign: lambda node: self._assignment([node.target], node.value),
            ast.AugAssign: self._augmented,
            ast.Delete: self._delete,
            ast.Return: self._return,
            ast.If: self._if,
            ast.ClassDef: self._class,
            **dict.fromkeys((ast.For, ast.AsyncFor), self._for),
            **dict.fromkeys((ast.With, ast.AsyncWith), self._with),
            **dict.fromkeys((ast.FunctionDef, ast.AsyncFunctionDef), self._function),
        }

    def run(self, block: Block) -> bool:
        return any(self._statements.get(type(node), self._other)(node) for node in block)

    def call(self, node: ast.Call) -> Value:
        name = name_of(node)
        if isinstance(node.func, ast.Attribute):
            holder = self.value(node.func.value)
            callee = attribute(holder, name)
        else:
            holder, callee = None, self.value(node.func)
        is_aside = self.is_setting_aside or (names.WRITES.match(name) and self._expects_error())
        call = CallArguments(
            node,
            name,
            self.sequence(node, node.args),
            self._keywords(node),
            role=Role.ASIDE if is_aside else Role.INPUT,
            may_make_row=node in self.listed_calls or callee is FOREIGN_FIXTURE,
        )
        if isinstance(callee, Closure):
            return self._call_helper(callee, call)
        if holder is None:
            return library.call_function(self.heap, callee, call)
        return library.call_method(self.heap, holder, callee, call)

    def _expects_error(self) -> bool:
        """Whether the test at hand does so anywhere: it may write a broken file first."""
        nodes = ast.walk(self._stack[0]) if self._stack else ()
        return any(isinstance(n, ast.Call) and names.REJECTS.match(name_of(n)) for n in nodes)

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

    def _call_helper(self, function: Closure, call: CallArguments) -> Value:
        mark_arguments([call.positional, *call.keywords.items.values()], call.node)
        is_too_deep = len(self._stack) > _MAX_HELPER_DEPTH or function.node in self._stack
        if is_too_deep or not self.heap.may_repeat():
            give_role(either(call.positional, call.keywords), Role.PART)
            return ANYTHING
        arguments = [*call.positional.items, *call.keywords.items.values()]
        made_before = len(self.heap.made)
        with self.heap.one_call_deeper():
            result = self.follow(function, self._bind(function, call))
        made = set(self.heap.made[made_before:])
        returned = [each for each in reachable(result, into_dicts=False) if each in made]
        rows = [each for each in returned if isinstance(each, Dict)]
        if len(rows) == 1:
            # `call() | {...}` can fix a dict, but not `json.dumps` of one, which gets no call.
            mark_returned(rows[0], call.node if rows[0] is result else call.node.func, arguments)
        for each in returned:
            if isinstance(each, Text):
                each.call = call.node
        return result

    def follow(self, function: Closure, arguments: dict[str, Value]) -> Value:
        """What a function returns, or a list of what it yields."""
        outer = self.scope, self._returned, self._yielded
        self.scope, self._returned, self._yielded = function.scope.new_child(arguments), [], []
        self.followed.add(function.node)
        self._stack.append(function.node)
        if isinstance(function.node, ast.Lambda):
            self._returned.append(self.value(function.node.body))
        elif not self.run(function.node.body):
            self._returned.append(None)
        result = either(*self._returned)
        if self._yielded:
            result = self.heap.new_list(function.node, self._yielded, exact=False)
        self._stack.pop()
        self.scope, self._returned, self._yielded = outer
        return result

    def _bind(self, function: Closure, call: CallArguments) -> dict[str, Value]:
        """The value of each parameter. The keywords that no parameter takes stay in the call."""
        signature, keywords = function.node.args, call.keywords
        values = list(call.positional.items) if call.positional.exact else []
        if function.owner and "staticmethod" not in map(name_of, function.decorators):
            values.insert(0, function.owner)
        ordered = [each.arg for each in (*signature.posonlyargs, *signature.args)]
        bound = dict(zip(ordered, values, strict=False))
        defaults = dict(zip(reversed(ordered), reversed(signature.defaults), strict=False))
        named = dict(zip((a.arg for a in signature.kwonlyargs), signature.kw_defaults, strict=True))
        is_all_known = call.positional.exact and not keywords.is_open
        for name in (*ordered[len(bound) :], *named):
            default = defaults.get(name) or named.get(name)
            if name in keywords.items:
                bound[name] = keywords.items.pop(name)
            elif default and is_all_known:
                outer, self.scope = self.scope, function.scope
                bound[name] = self.value(default)
                self.scope = outer
            else:
                bound[name] = either(ANYTHING, None if call.positional.exact else call.positional)
        if signature.vararg:
            rest = self.heap.new_list(call.node, values[len(ordered) :])
            bound[signature.vararg.arg] = rest if call.positional.exact else call.positional
        if signature.kwarg:
            bound[signature.kwarg.arg] = keywords
        return bound

    def _expression(self, node: ast.Expr) -> None:
        if isinstance(node.value, ast.Yield) and node.value.value:
            self._yielded.append(self.value(node.value.value))
        elif not isinstance(node.value, ast.Constant):  # a docstring is no fixture
            self.value(node.value)

    def _assignment(self, targets: list[ast.expr], source: ast.expr | None) -> None:
        if source is None:
            return
        with self.setting_aside(any(names.RESULT.search(name_of(each)) for each in targets)):
            value = self.value(source)
        for target in targets:
            if not isinstance(source, ast.Name):
                names.go_by_name(name_of(target), value, source)
            self.assign(target, value)

    def _augmented(self, node: ast.AugAssign) -> None:
        current, value = self.value(node.target), self.value(node.value)
        if isinstance(node.op, ast.BitOr):
            self.heap.merge(current, value, node)
        else:
            self.assign(node.target, self.operate(node, current, value))

    def _delete(self, node: ast.Delete) -> None:
        for target in node.targets:
            if isinstance(target, ast.Subscript):
                self.heap.make_unsure(self.value(target.value), self.value(target.slice))

    def _return(self, node: ast.Return) -> bool:
        self._returned.append(node.value and self.value(node.value))
        return True

    def _if(self, node: ast.If) -> bool:
        holds = truth(self.value(node.test))
        if holds is None:
            return self._one_of([node.body, node.orelse])
        return self.run(node.body if holds else node.orelse)

    def _one_of(self, blocks: Sequence[Block]) -> bool:
        """Follow each block, not knowing which one runs."""
        variables = self.scope.maps[0]
        before, outcomes = dict(variables), []
        for block in blocks:
            with self.heap.new_branch():
                if not self.run(block):
                    outcomes.append(dict(variables))
            variables.update(before)
        for name in list(variables):
            variables[name] = either(*(each[name] for each in outcomes if name in each))
        return not outcomes

    def _for(self, node: ast.For | ast.AsyncFor) -> None:
        items, exact = self.rounds_of(node.iter)
        jumps = any(isinstance(each, ast.Break | ast.Continue) for each in ast.walk(node))
        for item in items:
            self.assign(node.target, item)
            if exact and not jumps:
                self.run(node.body)
            else:
                self._one_of([node.body, []])
        self.run(node.orelse)

    def _with(self, node: ast.With | ast.AsyncWith) -> bool:
        for item in node.items:
            value = self.value(item.context_expr)
            if item.optional_vars:
                self.assign(item.optional_vars, either(ANYTHING, value))
        managers = (name_of(item.context_expr) for item in node.items)
        with self.setting_aside(any(map(names.REJECTS.match, managers))):
            return self.run(node.body)

    def _function(self, node: ast.FunctionDef | ast.AsyncFunctionDef) -> None:
        self.scope[node.name] = self.define(node)

    def _class(self, node: ast.ClassDef) -> None:
        bases = [base for base in map(self.value, node.bases) if isinstance(base, Class)]
        inherited = []
        for base in bases:
            inherited += base.attributes.maps
        is_typed_dict = "TypedDict" in map(name_of, node.bases)
        is_typed_dict |= any(base.is_typed_dict for base in bases)
        made = Class(ChainMap({}, *inherited), node.decorator_list, is_typed_dict)
        outer, self.scope = self.scope, self.scope.new_child(made.attributes.maps[0])
        self.run(node.body)
        for value in made.attributes.maps[0].values():
            if isinstance(value, Closure) and value.scope is self.scope:
                value.owner, value.scope = made, outer
        self.scope = outer
        self.scope[node.name] = made

    def _other(self, node: ast.stmt) -> bool:
        """`assert`, `raise`, `while`, `try` and `match`."""
        for child in ast.iter_child_nodes(node):
            if isinstance(child, ast.expr):
                self.value(child)
        clauses = (node, *getattr(node, "handlers", ()), *getattr(node, "cases", ()))
        for clause in clauses:
            for part in ("body", "orelse", "finalbody"):
                if block := getattr(clause, part, None):
                    self._one_of([block, []])
        return isinstance(node, ast.Raise | ast.Break | ast.Continue)
