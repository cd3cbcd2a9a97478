"""Whether the code that gets a row could tell that it has gained a field.

It can if it acts on the field's value, refuses unknown keys, or stores the value in an object that
a test compares whole. Nothing is imported, so calls are followed by name alone. That errs towards
finding too much.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import chain
from pathlib import Path

from fixturesmith._check.definitions import (
    ANY_KEY,
    TEMPLATE_SUFFIXES,
    Definition,
    python_definitions,
    template_definition,
)
from fixturesmith._check.selection import TEST_PATH
from fixturesmith._core.project_files import project_files, shown_path
from fixturesmith._core.rows import Row

# Code that uses one of these may run any part of the project.
_RUNS_ANYTHING = frozenset({"subprocess", "runpy", "importlib", "system", "CliRunner", "pytester"})


class Readers:
    """An index of a project's code, which is built on first use."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._reached: dict[frozenset[Definition], list[Definition]] = {}

    def objection(
        self, new_keys: Iterable[str], objects: Sequence[Row], file: Path, line: int
    ) -> str | None:
        """Why a test might notice new keys in these objects of a row, as a clause; or None."""
        reached = self._reached_from(self._users_of(file.resolve(), line))
        for key in new_keys:
            if reader := self._reader_of(key, reached):
                return f"{shown_path(reader.file)} may read {key}"
        for each in reached:
            callees = each.unpacks_into
            if ANY_KEY in each.reads or any(self._may_take(name, objects) for name in callees):
                return f"{shown_path(each.file)} may refuse or compare every key"
        return None

    def _reader_of(self, key: str, reached: Sequence[Definition]) -> Definition | None:
        """The first definition that may act on a key's value, also under the name of a copy."""
        names, is_stored = [key], False
        for name in names:  # it grows
            for definition in reached:
                copies = [each for each in definition.copies if each.key == name]
                is_lost = any(each.class_name not in self._by_name for each in copies)
                if name in definition.reads or is_lost:
                    return definition
                is_stored |= name in definition.stores or bool(copies)
                names += sorted({each.attribute for each in copies}.difference(names))
        return next((each for each in reached if is_stored and each.compares_objects), None)

    def _may_take(self, callee: str, objects: Sequence[Row]) -> bool:
        """Whether `callee(**row)` may get one of these. If so, it takes the keys that they have."""
        definitions = self._by_name.get(callee, ())
        inherits = any(self._by_name.keys() & each.bases for each in definitions)
        if callee[:1].isupper() and (inherits or not definitions):  # its fields are not known
            return True
        accepted = set(chain.from_iterable(each.accepts[callee] for each in definitions))
        return any(2 * len(accepted & each.keys()) >= len(each) for each in objects)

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
        if not used.is_in_tests or used.file == user.file:
            return True
        return used.file.name == "conftest.py" or used.file.stem in self._imports[user.file]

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
                if user not in found and user.uses & used.defines and self._sees(user, used):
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
