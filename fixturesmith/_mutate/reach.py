"""Which tests and which recorded calls reach a mutant."""

import ast
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from fixturesmith._mutate.child.messages import SHARED, Call, Place, Recording
from fixturesmith._mutate.child.outline import UNREAD
from fixturesmith._mutate.mutants import Mutant
from fixturesmith._mutate.site import Site, body_lines, readers, site_of
from fixturesmith._mutate.source import Function, parse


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
        if not site.constant or self.named_in(site.constant, list(self.recording.modules)):
            return None
        functions = readers(source, site.constant)
        if functions is None:
            return None
        return {(source.name, line) for each in functions for line in body_lines(each)}

    def named_in(self, name: str, files: list[str]) -> bool:
        others = (self.root / file for file in files if file != self.mutant.source.name)
        return any(name.encode() in path.read_bytes() for path in others if path.is_file())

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

    def needless(self, tests: list[str]) -> frozenset[str]:
        """The tests that the mutant can't affect."""
        seen = self.recording
        is_shared = self._touches(seen.lines[SHARED] | seen.remembered) or SHARED in seen.unwatched
        if self.site.on_import or is_shared:
            return frozenset()
        watched = (test for test in tests if test not in seen.unwatched)
        return frozenset(test for test in watched if not self._touches(seen.lines.get(test, set())))

    @cached_property
    def observed(self) -> tuple[int, ...]:
        """The calls whose results a test looks at and the mutant may change."""
        calls = self.recording.calls
        everywhere = self._touches(self.recording.loose | self.recording.remembered)
        touching = {number for number, call in enumerate(calls) if self._runs(call) or everywhere}
        return tuple(
            number
            for number, call in enumerate(calls)
            if not call.passed_on and not touching.isdisjoint({number, *call.needs})
        )

    def _runs(self, call: Call) -> bool:
        # The lines of a generator may run during any later call of the test.
        is_lazy = call.result and UNREAD in call.result.values()
        return self._touches(self.recording.lines[call.test] if is_lazy else call.lines)

    def overwritten_at(self) -> Place | None:
        """Where a test replaces the changed constant, if every call that reads it finds it so."""
        name = self.site.constant
        calls = [self.recording.calls[number] for number in self.observed]
        keys = [(name or "", None), (name or "", self.site.key)]
        if not calls or not all(any(key in call.patched for key in keys) for call in calls):
            return None
        return calls[0].patched.get(keys[0]) or self._mention(calls[0], name or "")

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

    def tripwire(self, marker: Path) -> bytes:
        """The original file, changed to create `marker` when the mutant's function runs."""
        tree = parse(self.mutant.source.text)
        for node in ast.walk(tree):
            if isinstance(node, Function) and body_lines(node) == self.site.body:
                node.body.insert(
                    0, parse(f"__import__('io').open({str(marker)!r}, 'a').close()").body[0]
                )
        return ast.unparse(tree).encode()
