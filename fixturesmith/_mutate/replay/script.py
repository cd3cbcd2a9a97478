"""Writing the calls of a replay as Python, for a new test."""

import inspect
import re
from typing import Any

from fixturesmith._mutate.messages import Script
from fixturesmith._mutate.outline import is_a, is_scalar
from fixturesmith._mutate.workspace import Workspace
from fixturesmith._rules.frames import is_frame
from fixturesmith._rules.literals import SourceWriter

_MAX_LINES = 40
_MAX_WIDTH = 80
# It keeps the variables apart from those of a test that the script is pasted into.
_PREFIX = "new_"


class ScriptWriter(SourceWriter):
    """Takes the calls as they are made. What one makes is a variable for those that follow."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        # Each statement's variable, if it has one, and its expression.
        self._statements: list[tuple[str | None, str]] = []
        # By id. The value is kept too, so that no other takes its id.
        self._variables: dict[int, tuple[str, Any]] = {}
        self._new_instance: Any = None
        self._matters = False

    def add_call(
        self, function: Any, args: list[Any], named: dict[str, Any], *, matters: bool
    ) -> None:
        """It `matters` if the mutant may change what it does."""
        self._matters = matters
        is_async = inspect.iscoroutinefunction(function) or inspect.isasyncgenfunction(function)
        try:
            text = "" if is_async else self._call(function, args, named)
        except TypeError:
            text = ""
        self._statements.append((None, text))

    def add_result(self, result: Any) -> None:
        made = result if self._new_instance is None else self._new_instance
        _, text = self._statements[-1]
        if not self._matters and _is_literal(made) and (made is not None or _PREFIX not in text):
            del self._statements[-1]  # what it made is written out where it is used
        elif not is_scalar(made) and id(made) not in self._variables:
            self._statements[-1] = (self._new_variable(made), text)

    def finished(self) -> Script | None:
        if not (self._statements and all(t for _, t in self._statements)):
            return None
        *earlier, (_, subject) = self._statements
        code = subject
        statements: list[str] = []
        for variable, text in reversed(earlier):
            statements.insert(0, f"{variable} = {text}" if _names(code, variable) else text)
            code = f"{text}\n{code}"
        imports = tuple(line for line in self.imports if _names(code, line.split()[-1]))
        return (
            Script(imports, tuple(statements), subject) if code.count("\n") < _MAX_LINES else None
        )

    def _call(self, function: Any, args: list[Any], named: dict[str, Any]) -> str:
        *owners, name = function.__qualname__.split(".")
        self._new_instance = args[0] if name == "__init__" else None
        first = args[0] if owners and args else None
        kind = first if isinstance(first, type) else type(first)
        member = inspect.getattr_static(kind, name, None)
        if member is None or isinstance(member, staticmethod):
            callee = self.name_of(function)
        elif name == "__init__":
            callee, args = self.name_of(kind), args[1:]
        else:
            owner = self.name_of(kind) if first is kind else self._argument(first)
            if self._matters and not owner.isidentifier():  # the call may change it
                self._statements.append((self._new_variable(first), owner))
                owner = self._argument(first)
            callee, args = f"{owner}.{name}", args[1:]
            if not callable(member) and not isinstance(member, classmethod):
                return callee  # a property
        texts = [*map(self._argument, args)]
        texts += [f"{keyword}={self._argument(value)}" for keyword, value in named.items()]
        return f"{callee}({', '.join(texts)})"

    def _argument(self, value: Any) -> str:
        """A long list has one row to a line."""
        if id(value) in self._variables:
            return self._variables[id(value)][0]
        if is_frame(value):
            self.needs("import pandas")
            return f"pandas.DataFrame({self._argument(value.to_dict('records'))})"
        text = self.source(value)
        if type(value) is list and len(text) > _MAX_WIDTH:
            return "".join(["[\n", *(f"    {self._argument(item)},\n" for item in value), "]"])
        return text

    def _leaf(self, value: Any) -> str:
        if id(value) in self._variables:
            return self._variables[id(value)][0]
        if type(value) is str and self._workspace.holds(value):
            raise TypeError(str)  # the path is gone after this run
        if is_a(value, "pandas", "Timestamp"):
            self.needs("import pandas")
            return f"pandas.Timestamp({value.isoformat()!r})"
        try:
            return super()._leaf(value)
        except TypeError:
            return self._rebuilt(value)

    def _rebuilt(self, value: Any) -> str:
        """An object of the project's that a test made without arguments, and then changed."""
        kind = type(value)
        if not self._workspace.holds(inspect.getfile(kind)):
            raise TypeError(kind)
        try:
            blank = vars(kind())
        except Exception:
            raise TypeError(kind) from None
        changed = {k: self.source(v) for k, v in vars(value).items() if blank.get(k, self) != v}
        variable = self._new_variable(value)
        self._statements.append((variable, f"{self.name_of(kind)}()"))
        self._statements += [(None, f"{variable}.{k} = {text}") for k, text in changed.items()]
        return variable

    def _new_variable(self, value: Any) -> str:
        name = _PREFIX + re.sub(r"(?<=[a-z])(?=[A-Z])", "_", type(value).__name__).lower()
        alike = sum(type(each) is type(value) for _, each in self._variables.values())
        self._variables[id(value)] = (f"{name}_{alike + 1}" if alike else name, value)
        return self._variables[id(value)][0]


def _is_literal(value: Any) -> bool:
    try:
        SourceWriter().source(value)
    except TypeError:
        return False
    return True


def _names(code: str, name: str | None) -> bool:
    return bool(name and re.search(rf"\b{name}\b", code))
