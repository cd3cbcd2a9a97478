"""Which tests and which recorded calls reach a mutant."""

import ast
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from fixturesmith._mutants.mutant import Mutant
from fixturesmith._mutants.source import Function, parse, read_source
from fixturesmith._mutate.causes.site import Site, body_lines, readers, site_of
from fixturesmith._mutate.messages import SHARED, Call, Place, Recording
from fixturesmith._rules.outline import UNREAD, WHOLE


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
        there = (file for file in files if (self.root / file).is_file())
        return [file for file in there if name.encode() in (self.root / file).read_bytes()]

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

    @property
    def direct_calls(self) -> list[Call]:
        return [self.recording.calls[number] for number in sorted(self.direct)]

    @cached_property
    def observed(self) -> tuple[int, ...]:
        """The direct calls, and any others that may use what the changed code left behind."""
        if self._touches(self.recording.loose | self.recording.remembered):
            calls = enumerate(self.recording.calls)
            return tuple(number for number, call in calls if not _only_prepares(call))
        return tuple(sorted(self.direct))

    def _runs(self, call: Call) -> bool:
        # The lines of a generator may run during any later call of the test.
        is_lazy = call.result and UNREAD in call.result.values()
        return self._touches(self.recording.lines[call.test] if is_lazy else call.lines)

    def with_marker(self, marker: Path) -> bytes:
        """The original file, changed to create `marker` when the mutant's function runs."""
        tree = parse(self.mutant.source.text)
        touch = parse(f"__import__('io').open({str(marker)!r}, 'a').close()").body[0]
        for node in ast.walk(tree):
            if isinstance(node, Function) and body_lines(node) == self.site.body:
                node.body.insert(0, touch)
        return ast.unparse(tree).encode()


def _only_prepares(call: Call) -> bool:
    return call.passed_on and call.result == {WHOLE: None}
