"""Which tests and which recorded calls reach a mutant."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from fixturesmith._mutants.mutant import GIVEN, Mutant
from fixturesmith._mutants.source import read_source
from fixturesmith._mutate.causes.site import Site, body_lines, readers, site_of
from fixturesmith._mutate.messages import SHARED, Call, Place, Recording
from fixturesmith._mutate.outline import UNREAD, WHOLE


@dataclass(frozen=True)
class Reach:
    """What a recording says about one mutant."""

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

    @cached_property
    def is_seen(self) -> bool:
        """Whether any of that code was seen to run."""
        return any(map(self._touches, self.recording.lines.values()))

    @property
    def is_seen_elsewhere(self) -> bool:
        return any(map(self._touches, self.recording.elsewhere.values()))

    @property
    def line_ran(self) -> bool:
        place = (self.mutant.source.name, self.site.line)
        return self.site.on_import or any(place in ran for ran in self.recording.lines.values())

    @property
    def is_unreached(self) -> bool:
        """Whether it is certain that no test runs the changed statement."""
        return not self.line_ran and not self.unwatched

    @cached_property
    def unwatched(self) -> dict[str, str]:
        """The tests that may run the changed code where calls can't be recorded, and how."""
        seen = self.recording
        found = {}
        for test in {**seen.unwatched, **seen.elsewhere}:
            is_traced = test not in seen.untraced and not self.site.on_import
            if not is_traced or self._touches(seen.elsewhere.get(test, set())):
                found[test] = seen.unwatched.get(test, "from another copy of its file")
        return found

    def affected(self, tests: list[str]) -> list[str]:
        """Those of the tests that the mutant may affect."""
        seen = self.recording
        is_shared = self._touches(seen.lines[SHARED]) or self._touches(seen.remembered)
        # A process that a shared fixture started may answer later tests from a cache.
        is_served = SHARED in seen.unwatched and self.is_seen_elsewhere
        if self.site.on_import or is_shared or is_served or SHARED in self.unwatched:
            return tests
        return list(filter(self._is_reached_by, tests))

    def _is_reached_by(self, test: str) -> bool:
        ran = self.recording.lines.get(test, set())
        if test in self.unwatched:
            return True
        # The catalogue changes nothing beyond one statement. A given mutant may.
        if self.mutant.kind == GIVEN:
            return self._touches(ran)
        return (self.mutant.source.name, self.site.line) in ran

    @cached_property
    def dependent(self) -> frozenset[int]:
        """The calls during which the changed code runs, and those that use their results."""
        calls = self.recording.calls if self.is_seen else []
        running = {number for number, call in enumerate(calls) if self._runs(call)}
        return frozenset(
            number for number, call in enumerate(calls) if running & {number, *call.needs}
        )

    @cached_property
    def direct(self) -> frozenset[int]:
        """Those of them whose results a test may look at."""
        return frozenset(n for n in self.dependent if self._is_evidence(self.recording.calls[n]))

    @property
    def spans_tests(self) -> bool:
        """Whether one test may run the changed code on what another has left behind."""
        calls = self.recording.calls
        for number in self.dependent:
            if {calls[each].test for each in calls[number].needs} - {calls[number].test, SHARED}:
                return True
        return False

    @property
    def own_tests(self) -> frozenset[str]:
        """The tests that call the mutant's function themselves."""
        calls = self.recording.calls
        return frozenset(call.test for call in calls if call.function == self.site.function)

    @property
    def direct_calls(self) -> list[Call]:
        return [self.recording.calls[number] for number in sorted(self.direct)]

    @cached_property
    def observed(self) -> tuple[int, ...]:
        """The direct calls, and any others that may use what the changed code left behind."""
        if self._touches(self.recording.loose | self.recording.remembered):
            calls = enumerate(self.recording.calls)
            return tuple(number for number, call in calls if self._is_evidence(call))
        return tuple(sorted(self.direct))

    def _runs(self, call: Call) -> bool:
        # The lines of a generator may run during any later call of the test.
        is_lazy = call.result and UNREAD in call.result.values()
        return self._touches(self.recording.lines[call.test] if is_lazy else call.lines)

    def _is_evidence(self, call: Call) -> bool:
        only_prepares = call.passed_on and call.result == {WHOLE: None}
        return not only_prepares and call.test not in self.recording.failed
