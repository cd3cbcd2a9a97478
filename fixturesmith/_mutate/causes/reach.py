"""Which tests and which recorded calls reach a mutant."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from fixturesmith._mutate.causes.site import Site, body_lines, changed_defaults, readers, site_of
from fixturesmith._mutate.messages import SHARED, Call, Place, Recording
from fixturesmith._mutate.mutants.mutant import Mutant
from fixturesmith._mutate.mutants.source import Function, parse, read_source
from fixturesmith._mutate.record.outline import UNREAD, WHOLE

_FALLBACK = re.compile(r"""(?:environ\.get|getenv)\(["'](\w+)["'](,[^)]+|\) or [^)]+)""")


@dataclass(frozen=True)
class Reach:
    mutant: Mutant
    recording: Recording
    root: Path

    @cached_property
    def site(self) -> Site:
        return site_of(self.mutant)

    @cached_property
    def _places(self) -> set[Place] | None:
        """The lines whose work the mutant can change, or None if that could be any."""
        source, site = self.mutant.source, self.site
        if site.function:
            return {(source.name, line) for line in site.body}
        if not site.constant:
            return None
        places: set[Place] = set()
        for name in {source.name, *self.named_in(site.constant, [*self.recording.modules])}:
            functions = readers(read_source(self.root / name, self.root), site.constant)
            if functions is None:
                return None
            places |= {(name, line) for each in functions for line in body_lines(each)}
        return places

    def named_in(self, name: str, files: list[str]) -> list[str]:
        """Those of the files that mention a name."""
        paths = {file: self.root / file for file in files}
        return [
            f for f, path in paths.items() if path.is_file() and name.encode() in path.read_bytes()
        ]

    @property
    def test_files(self) -> list[str]:
        callers = {call.caller[0] for call in self.recording.calls}
        return sorted(callers | {test.partition("::")[0] for test in self.recording.lines})

    def _touches(self, lines: set[Place]) -> bool:
        return self._places is None or not self._places.isdisjoint(lines)

    @property
    def is_seen(self) -> bool:
        """Whether any of that code was seen to run."""
        return any(map(self._touches, self.recording.lines.values()))

    @property
    def line_ran(self) -> bool:
        place = (self.mutant.source.name, self.site.line)
        return self.site.on_import or any(place in ran for ran in self.recording.lines.values())

    def unaffected(self, tests: list[str]) -> frozenset[str]:
        """The tests that the mutant can't affect."""
        seen = self.recording
        is_shared = self._touches(seen.lines[SHARED] | seen.remembered) or SHARED in seen.unwatched
        if self.site.on_import or is_shared:
            return frozenset()
        watched = (test for test in tests if test not in seen.unwatched)
        return frozenset(test for test in watched if not self._touches(seen.lines.get(test, set())))

    @cached_property
    def direct(self) -> frozenset[int]:
        """The calls during which the changed code runs, and those that use their results."""
        calls = self.recording.calls
        running = {number for number, call in enumerate(calls) if self._runs(call)}
        return frozenset(
            number
            for number, call in enumerate(calls)
            if not _only_prepares(call) and not running.isdisjoint({number, *call.needs})
        )

    @cached_property
    def observed(self) -> tuple[int, ...]:
        """Those calls, and any others that may use a result which the changed code left behind."""
        if self._touches(self.recording.loose | self.recording.remembered):
            calls = enumerate(self.recording.calls)
            return tuple(number for number, call in calls if not _only_prepares(call))
        return tuple(sorted(self.direct))

    def _runs(self, call: Call) -> bool:
        # The lines of a generator may run during any later call of the test.
        is_lazy = call.result and UNREAD in call.result.values()
        return self._touches(self.recording.lines[call.test] if is_lazy else call.lines)

    def overwritten(self, *, always: bool) -> Place | None:
        """Where a test replaces the changed constant: for every call that reads it, or for any."""
        name = self.site.constant or ""
        keys = [(name, None), (name, self.site.key)]
        calls = [self.recording.calls[number] for number in sorted(self.direct)]
        patched = [call for call in calls if any(key in call.patched for key in keys)]
        if not patched or (always and len(patched) < len(calls)):
            return None
        return patched[0].patched.get(keys[0]) or self._mention(patched[0], name)

    def bypassed(self) -> tuple[Place, str] | None:
        """Where and how a test supplies its own value in place of a changed default."""
        constant = self.site.constant
        for function, position, name in changed_defaults(self.mutant, constant):
            calls = [call for call in self.recording.calls if call.function == function]
            if calls and all({position, name} & {*call.arguments} for call in calls):
                return calls[0].caller, f"passes its own {name}, so the default is not used"
        calls = [self.recording.calls[number] for number in sorted(self.direct)]
        if constant and calls and all(constant in call.hiding for call in calls):
            how = f"uses an object with its own {constant}, which hides that of the class"
            return self._mention(calls[0], constant), how
        for name in self._variables_beside():
            if calls and all(call.environment.get(name) for call in calls):
                how = f"sets the environment variable {name}, so the default is not used"
                return self._mention(calls[0], name), how
        return None

    def _variables_beside(self) -> Iterator[str]:
        """The environment variables for which the changed value is the fallback."""
        for number, line in enumerate(self.mutant.source.text.splitlines(), 1):
            for name, rest in _FALLBACK.findall(line):
                is_changed = number == self.mutant.line and self.mutant.original.strip() in rest
                if is_changed or self.site.constant in re.findall(r"\w+", rest):
                    yield name

    def _mention(self, call: Call, name: str) -> Place:
        """The last line before a call that names the constant."""
        file, line = call.caller
        for each in (file, *(f"{folder.as_posix()}/conftest.py" for folder in Path(file).parents)):
            if (path := self.root / each).is_file():
                lines = enumerate(path.read_bytes().splitlines(), 1)
                found = [number for number, text in lines if name.encode() in text]
                if found:
                    earlier = [number for number in found if number <= line]
                    return each.removeprefix("./"), (earlier or found)[-1]
        return call.caller

    def with_marker(self, marker: Path) -> bytes:
        """The original file, changed to create `marker` when the mutant's function runs."""
        tree = parse(self.mutant.source.text)
        for node in ast.walk(tree):
            if isinstance(node, Function) and body_lines(node) == self.site.body:
                node.body.insert(
                    0, parse(f"__import__('io').open({str(marker)!r}, 'a').close()").body[0]
                )
        return ast.unparse(tree).encode()


def _only_prepares(call: Call) -> bool:
    return call.passed_on and call.result == {WHOLE: None}
