"""Whether the code that gets a row could tell that it has gained a field.

It can if it reads the field or uses the row as a whole. Nothing is imported, so calls are followed
by name alone. That errs towards finding too much.
"""

import builtins
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain
from pathlib import Path

from fixturesmith._check.completion import Addition
from fixturesmith._check.definitions import (
    ANY_KEY,
    TEMPLATE_SUFFIXES,
    Definition,
    bound_names,
    python_definitions,
    template_definition,
)
from fixturesmith._check.flow import TracedRow, whole_row_user
from fixturesmith._check.selection import TEST_PATH
from fixturesmith._core.project_files import project_files, shown_path
from fixturesmith._core.rows import Row

# Code that uses one of these may run any part of the project.
_RUNS_ANYTHING = frozenset({"subprocess", "runpy", "importlib", "system", "CliRunner", "pytester"})
_TEST_MODULE = re.compile(r"test_.*|.*_test|tests")


class Readers:
    """An index of a project's code, which is built on first use."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._reached: dict[frozenset[Definition], list[Definition]] = {}
        self._whole_row_users: dict[tuple[frozenset[Definition], TracedRow], Definition | None] = {}

    def objection(
        self, row: Row, additions: Sequence[Addition], file: Path, line: int
    ) -> str | None:
        """Why a test might notice these additions to a row, as a clause; or None."""
        users = self._users_of(file.resolve(), line)
        reached = self._reached_from(users)
        for addition in additions:
            if reader := _reader_of(addition.key, reached):
                return f"{shown_path(reader.file)} may read {addition.key}"
        if strict := _reader_of(ANY_KEY, reached):
            return f"{shown_path(strict.file)} may refuse or compare every key"
        traced = TracedRow(file.resolve(), frozenset(row), frozenset(_nested_keys(additions)))
        if (users, traced) not in self._whole_row_users:
            self._whole_row_users[users, traced] = whole_row_user(reached, traced, self._bound)
        user = self._whole_row_users[users, traced]
        return f"{shown_path(user.file)} may use the whole row" if user else None

    @cached_property
    def _templates(self) -> list[Definition]:
        return list(map(template_definition, project_files(self._root, TEMPLATE_SUFFIXES)))

    @cached_property
    def _by_file(self) -> dict[Path, list[Definition]]:
        found = {}
        for path in project_files(self._root, (".py",)):
            is_in_tests = bool(TEST_PATH.search(path.relative_to(self._root).as_posix()))
            found[path.resolve()] = list(python_definitions(path.resolve(), is_in_tests))
        return found

    @cached_property
    def _all(self) -> list[Definition]:
        return list(chain.from_iterable(self._by_file.values()))

    @cached_property
    def _bound(self) -> set[str]:
        return set(dir(builtins)).union(*map(bound_names, self._all))

    @cached_property
    def _by_name(self) -> dict[str, list[Definition]]:
        found = defaultdict(list)
        for definition in self._all:
            for name in definition.defines:
                found[name].append(definition)
        return found

    @cached_property
    def _imports(self) -> dict[Path, set[str]]:
        """The names that each file uses, among which are the modules that it imports."""
        imports = {}
        for file, definitions in self._by_file.items():
            imports[file] = set(chain.from_iterable(each.uses for each in definitions))
        return imports

    def _loaded_by(self, files: set[Path]) -> set[Path]:
        """These and the modules that they may import, directly or not."""
        pending = [*files, *(file for file in self._by_file if file.name == "conftest.py")]
        loaded = set(pending)
        while pending:
            file = pending.pop()
            names = self._imports[file]
            if names & _RUNS_ANYTHING:
                return set(self._by_file)
            for other in self._by_file.keys() - loaded:
                is_package = other.stem == "__init__"
                is_above = is_package and other.parent in file.parents
                if is_above or (other.parent.name if is_package else other.stem) in names:
                    loaded.add(other)
                    pending.append(other)
        return loaded

    def _sees(self, user: Definition, used: Definition) -> bool:
        """Test modules define the same names again and again, so one counts only if imported."""
        if used.file == user.file or not _TEST_MODULE.fullmatch(used.file.stem):
            return True
        # A shared fixture may ask for one that each test module defines for itself.
        is_shared = "fixture" in user.uses and not _TEST_MODULE.fullmatch(user.file.stem)
        is_asked_for = is_shared and "fixture" in used.uses
        return is_asked_for or used.file.stem in self._imports[user.file]

    def _users_of(self, file: Path, line: int) -> frozenset[Definition]:
        """The definition that holds a row and those that use it. Any test may open a data file."""
        tests = [each for each in self._all if each.is_in_tests or each.file == file]
        if file not in self._by_file:
            return frozenset(tests)
        pending = [each for each in self._by_file[file] if line in each.lines]
        found = set(pending)
        while pending:
            used = pending.pop()
            for user in tests:
                is_user = used.is_set_up or user.uses & used.defines
                if user not in found and is_user and self._sees(user, used):
                    found.add(user)
                    pending.append(user)
        return frozenset(found)

    def _reached_from(self, start: frozenset[Definition]) -> list[Definition]:
        """These and all that they use, the nearest first. Any of them may fill a template."""
        if start not in self._reached:
            reached = sorted(start, key=lambda each: (each.file, each.lines.start))
            seen = set(start)
            loaded = self._loaded_by({each.file for each in start})
            for user in reached:  # it grows
                used: list[Definition] = []
                for name in sorted(user.uses):
                    used += self._by_name.get(name, ())
                if user.is_in_tests and user.uses & _RUNS_ANYTHING:
                    used += [each for each in self._all if not each.is_in_tests]
                else:
                    used = [each for each in used if each.file in loaded]
                for each in used:
                    if each not in seen and self._sees(user, each):
                        seen.add(each)
                        reached.append(each)
            self._reached[start] = reached + self._templates
        return self._reached[start]


def _reader_of(key: str, reached: Iterable[Definition]) -> Definition | None:
    return next((each for each in reached if key in each.reads), None)


def _nested_keys(additions: Iterable[Addition]) -> Iterator[tuple[str, int]]:
    """Each key on the way to an object that gains a field, with the number of lists below it."""
    for addition in additions:
        lists = 0
        for step in reversed(addition.route):
            if isinstance(step, str):
                yield step, lists
                lists = 0
            else:
                lists += 1
