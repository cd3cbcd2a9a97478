"""Tests that go round a changed constant or default by giving a value of their own."""

import re
from collections.abc import Iterator
from pathlib import Path

from fixturesmith._core.project_files import shown_path
from fixturesmith._mutate.causes.reach import Reach
from fixturesmith._mutate.causes.site import changed_defaults
from fixturesmith._mutate.messages import Call, Place
from fixturesmith._mutate.results import Explanation

_FALLBACK = re.compile(r"""(?:environ\.get|getenv)\(["'](\w+)["'](,[^)]+|\) or [^)]+)""")


def patched(reach: Reach, *, in_every_call: bool) -> Explanation | None:
    """A test replaces the changed constant: for every call that reads it, or for any."""
    name = reach.site.constant or ""
    whole, one_key = (name, None), (name, reach.site.key)
    calls = [c for c in reach.direct_calls if whole in c.patched or one_key in c.patched]
    if not calls or (in_every_call and len(calls) < len(reach.direct)):
        return None
    place = calls[0].patched.get(whole) or _last_mention(reach, calls[0], name)
    return _explanation(reach, place, f"replaces {name} before the code reads it")


def bypassed(reach: Reach) -> Explanation | None:
    """Every call has a value of the test's own in place of the changed default."""
    constant = reach.site.constant
    for function, position, name in changed_defaults(reach.mutant, constant):
        calls = [call for call in reach.recording.calls if call.function == function]
        if calls and all(position in call.arguments or name in call.arguments for call in calls):
            how = f"passes its own {name}, so the default is not used"
            return _explanation(reach, calls[0].caller, how)
    if not (calls := reach.direct_calls):
        return None
    if constant and all(constant in call.hiding for call in calls):
        how = f"uses an object with its own {constant}, which hides that of the class"
        return _explanation(reach, _last_mention(reach, calls[0], constant), how)
    for name in _variables_with_this_fallback(reach):
        if all(call.environment.get(name) for call in calls):
            how = f"sets the environment variable {name}, so the default is not used"
            return _explanation(reach, _last_mention(reach, calls[0], name), how)
    return None


def _explanation(reach: Reach, place: Place, how: str) -> Explanation:
    file, line = shown_path(reach.root / place[0]), place[1]
    return Explanation("overwritten", f"{file}:{line} {how}", file, line)


def _variables_with_this_fallback(reach: Reach) -> Iterator[str]:
    mutant = reach.mutant
    for number, line in enumerate(mutant.source.text.splitlines(), 1):
        for name, fallback in _FALLBACK.findall(line):
            is_changed = number == mutant.line and mutant.original.strip() in fallback
            if is_changed or reach.site.constant in re.findall(r"\w+", fallback):
                yield name


def _last_mention(reach: Reach, call: Call, name: str) -> Place:
    """The last line before a call that has this name, in its file or else in a conftest.py."""
    caller, line = call.caller
    conftests = [(folder / "conftest.py").as_posix() for folder in Path(caller).parents]
    for file in reach.named_in(name, [caller, *conftests]):
        lines = enumerate((reach.root / file).read_bytes().splitlines(), 1)
        found = [number for number, text in lines if name.encode() in text]
        earlier = [number for number in found if number <= line]
        return file, (earlier or found)[-1]
    return call.caller
