"""What `mutate` prints."""

import os
import shlex
import subprocess
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import groupby
from typing import Any

from fixturesmith._core.rows import to_json
from fixturesmith._core.words import counted
from fixturesmith._mutate.mutants.mutant import Mutant
from fixturesmith._mutate.results import Explanation, MutationRun, Verdict
from fixturesmith._report.terminal import table

# Gives the arguments that run one mutant again.
Rerun = Callable[[Mutant], Sequence[str]]

_RESULTS = {
    "killed": "killed",
    "survived": "survived",
    "timeout": "timed out",
    "invalid": "invalid",
}
_ADVICE = {
    "overwritten": "Add a test that uses the real value.",
    "opaque": "The test may be fine: aim the mutant at a field that it reads.",
    "no-difference-found": "If it changes nothing, give it a reason in a --mutants file.",
}
# Text that both versions of a long expression share is cut down to its two ends.
_MOST_SHARED_WORDS = 7
_MOST_LINES = 20


def as_json(outcome: MutationRun, rerun: Rerun) -> dict[str, Any]:
    mutants = [v.to_json() | {"rerun": _command(rerun(v.mutant))} for v in outcome.verdicts]
    return {"tests_run": outcome.tests_run, "mutants": mutants}


def listing(mutants: Sequence[Mutant]) -> list[str]:
    rows = [(each.id, _place(each), each.kind, _brief_change(each)) for each in mutants]
    return [counted(len(mutants), "mutant"), *table(rows)]


def survivor_lines(outcome: MutationRun, rerun: Rerun) -> Iterator[str]:
    for verdict in outcome.verdicts:
        if verdict.needs_action and (why := verdict.explanation):
            mutant = verdict.mutant
            facts = [f"{_place(mutant)}: {why.cause}: {_change(mutant)}: {why.message}."]
            if why.rows and not why.is_complete:
                facts.append(f"{_rows_title(why)} {to_json(why.rows)}.")
            if why.assertion:
                facts.append(f"{_assertion_title(why)}: `{_on_one_line(why.assertion)}`.")
            facts += _realism(why)
            yield " ".join([*facts, f"Rerun: {_command(rerun(mutant))}"])


def full_report(outcome: MutationRun, rerun: Rerun, *, quick: bool) -> Iterator[str]:
    advised: dict[tuple[str, ...], Mutant] = {}
    for _, group in groupby(outcome.verdicts, _subject):
        verdict, *others = group
        if others and (why := verdict.explanation):
            count = counted(1 + len(others), "mutant")
            yield from (f"{_place(verdict.mutant)}: {why.cause}: {count}", f"  {why.message}", "")
        elif lines := [*_entry(verdict, advised)]:
            yield from (*lines, "")
    yield _totals(outcome, quick)
    if first := next((each for each in outcome.verdicts if each.needs_action), None):
        yield f"Rerun one with: {_command(rerun(first.mutant))}"


def _subject(verdict: Verdict) -> object:
    """The mutants of a function that no test calls are reported together."""
    why = verdict.explanation
    if why and why.cause == "unreached" and verdict.needs_action:
        return verdict.mutant.source, why.message
    return verdict.mutant


def _entry(verdict: Verdict, advised: dict[tuple[str, ...], Mutant]) -> Iterator[str]:
    """`advised` holds the first mutant for which each piece of advice was given."""
    mutant, why = verdict.mutant, verdict.explanation
    title = f"{_place(mutant)}: {why.cause if why else verdict.result}: {_brief_change(mutant)}"
    title += f"  [{mutant.id}]"
    if why is None:
        if verdict.result in ("timeout", "invalid"):
            yield from (title, f"  {verdict.detail}")
        elif verdict.result == "killed" and mutant.reason:
            yield from (title, f"  {verdict.detail}, so its reason is out of date: {mutant.reason}")
        return
    yield from (title, f"  {why.message}")
    if mutant.reason:
        yield f"  Known: {mutant.reason}"
        return
    advice = tuple(f"  {line}" for line in _advice(why))
    first = advised.setdefault((str(why.test_file), str(why.test_line), *advice), mutant)
    if why.is_complete and first is not mutant:
        yield f"  What kills [{first.id}] kills this one too."
    else:
        yield from advice


def _advice(why: Explanation) -> Iterator[str]:
    if why.rows and not why.is_complete:
        yield _rows_title(why)
        yield from _block([to_json(row) for row in why.rows])
    if advice := _ADVICE.get(why.cause):
        yield advice
    if why.assertion and why.is_complete:
        yield f"{_assertion_title(why)}:"
        yield from _block(why.assertion.split("\n"))
    elif why.assertion:
        yield f"{_assertion_title(why)}: {_on_one_line(why.assertion)}"
    yield from _realism(why)


def _block(lines: list[str]) -> list[str]:
    if len(lines) > _MOST_LINES:
        lines = [*lines[:4], f"... {len(lines) - 5:,} more lines, which --json has ...", lines[-1]]
    return [f"  {line}" for line in lines]


def _on_one_line(code: str) -> str:
    code = code.replace("[\n    ", "[").replace(",\n]", "]").replace(",\n    ", ", ")
    return code.replace("\n", "; ")


def _rows_title(why: Explanation) -> str:
    return f"{'Add a test with' if why.new_test else 'Add'} ({why.realism}):"


def _assertion_title(why: Explanation) -> str:
    if why.is_complete:
        return f"Add beside {why.test_file}:{why.test_line} ({why.realism})"
    return "Once the call's rows include those" if why.rows else "Exact"


def _realism(why: Explanation) -> Iterator[str]:
    for each in why.breaks:
        yield f"Breaks: {each} ({each.support:,} of {each.of:,})."
    if why.allow:
        yield f"To make it legal: allow = {to_json(why.allow)}."


def _totals(outcome: MutationRun, quick: bool) -> str:
    verdicts = outcome.verdicts
    counts = Counter(each.result for each in verdicts)
    parts = [f"{counts[result]:,} {word}" for result, word in _RESULTS.items() if counts[result]]
    if quick:
        causes = Counter(v.explanation.cause == "unknown" for v in verdicts if v.explanation)
        exposed = counts["not-run"] - causes.total()
        parts[:0] = [
            f"the fixtures can expose {exposed:,}",
            f"can't expose {causes[False]:,}",
            *([f"{causes[True]:,} unknown"] if causes[True] else []),
        ]
    known = sum(bool(each.explanation and each.mutant.reason) for each in verdicts)
    line = f"{counted(len(verdicts), 'mutant')}, {counted(outcome.tests_run, 'test')}: "
    line += ", ".join(parts) + (f" ({known:,} with a recorded reason)." if known else ".")
    return line + (" Only a full run shows whether the assertions notice." if quick else "")


def _place(mutant: Mutant) -> str:
    return f"{mutant.source.shown}:{mutant.line}"


def _change(mutant: Mutant) -> str:
    old, new = (" ".join(text.split()) for text in (mutant.original, mutant.replacement))
    return f"{old} -> {new or '(nothing)'}"


def _brief_change(mutant: Mutant) -> str:
    old, new = mutant.original.split(), mutant.replacement.split()
    for a, b, size in SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()[::-1]:
        if size > _MOST_SHARED_WORDS:
            old[a + 1 : a + size - 1] = new[b + 1 : b + size - 1] = ["..."]
    return f"{' '.join(old)} -> {' '.join(new) or '(nothing)'}"


def _command(arguments: Sequence[str]) -> str:
    words = ["fixturesmith", *arguments]
    return subprocess.list2cmdline(words) if os.name == "nt" else " ".join(map(_quoted, words))


def _quoted(word: str) -> str:
    if word.isprintable():
        return shlex.quote(word)
    # The command must stay on one line.
    escaped = (c if c.isprintable() and c not in "'\\" else f"\\x{ord(c):02x}" for c in word)
    return f"$'{''.join(escaped)}'"
