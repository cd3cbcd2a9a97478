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
from fixturesmith._mutants.mutant import Mutant
from fixturesmith._mutate.messages import AddedRows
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
_MAX_SHARED_WORDS = 7
_MAX_LINES = 20
# A row that is too wide to paste from a terminal is only begun.
_WIDEST_LINE, _CUT_LINE = 500, 120


def as_json(run: MutationRun, rerun: Rerun) -> dict[str, Any]:
    mutants = [_verdict_json(verdict, rerun) for verdict in run.verdicts]
    return {"tests_run": run.tests_run, "mutants": mutants}


def _verdict_json(verdict: Verdict, rerun: Rerun) -> dict[str, Any]:
    mutant, why = verdict.mutant, verdict.explanation or Explanation("", "")
    witness = why.witness
    return {
        "id": mutant.id,
        "file": mutant.source.shown,
        "line": mutant.line,
        "kind": mutant.kind,
        "original": mutant.original,
        "replacement": mutant.replacement,
        "reason": mutant.reason,
        "result": verdict.result,
        "cause": why.cause or None,
        "message": why.message or verdict.detail,
        "test": {"file": why.test_file, "line": why.test_line} if why.test_file else None,
        "a_repr": why.a,
        "b_repr": why.b,
        "assertion": why.assertion,
        "rows": witness.rows if witness else [],
        "new_test": witness.alone if witness else False,
        "realism": witness.realism if witness else None,
        "breaks": [each.to_json() for each in witness.breaks] if witness else [],
        "allow": list(witness.allow) if witness else [],
        "tried": why.tried,
        "rerun": _command(rerun(mutant)),
    }


def listing(mutants: Sequence[Mutant]) -> list[str]:
    rows = [(each.id, _place(each), each.kind, _brief_change(each)) for each in mutants]
    return [counted(len(mutants), "mutant"), *table(rows)]


def survivor_lines(run: MutationRun, rerun: Rerun) -> Iterator[str]:
    for verdict in run.verdicts:
        if verdict.needs_action and (why := verdict.explanation):
            mutant = verdict.mutant
            facts = [f"{_place(mutant)}: {why.cause}: {_change(mutant)}: {why.message}."]
            if why.witness and why.witness.rows and not why.is_complete:
                facts.append(f"{_rows_title(why.witness)} {to_json(why.witness.rows)}.")
            if why.assertion:
                facts.append(f"{_assertion_title(why)}: `{_on_one_line(why.assertion)}`.")
            facts += _realism(why)
            yield " ".join([*facts, f"Rerun: {_command(rerun(mutant))}"])


def full_report(run: MutationRun, rerun: Rerun, *, quick: bool) -> Iterator[str]:
    advised: dict[tuple[str, ...], Mutant] = {}
    for _, group in groupby(run.verdicts, _subject):
        verdict, *others = group
        if others and (why := verdict.explanation):
            count = counted(1 + len(others), "mutant")
            yield from (f"{_place(verdict.mutant)}: {why.cause}: {count}", f"  {why.message}", "")
        elif lines := [*_entry(verdict, advised)]:
            yield from (*lines, "")
    yield _totals(run, quick)
    if first := next((each for each in run.verdicts if each.needs_action), None):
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
    if why.witness and why.witness.rows and not why.is_complete:
        yield _rows_title(why.witness)
        yield from _block([to_json(row) for row in why.witness.rows])
    elif why.witness and not why.is_complete:
        yield "Add a test with an empty ledger."
    if advice := _ADVICE.get(why.cause):
        yield advice
    if why.assertion and why.is_complete:
        yield f"{_assertion_title(why)}:"
        yield from _block(why.assertion.split("\n"))
    elif why.assertion:
        yield f"{_assertion_title(why)}: {_on_one_line(why.assertion)}"
    yield from _realism(why)


def _block(lines: list[str]) -> list[str]:
    if len(lines) > _MAX_LINES:
        lines = [*lines[:4], f"... {len(lines) - 5:,} more lines, which --json has ...", lines[-1]]
    if any(len(line) > _WIDEST_LINE for line in lines):
        lines = [line if len(line) <= _WIDEST_LINE else f"{line[:_CUT_LINE]}..." for line in lines]
        lines.append("(long rows are cut here; --json and --format line give them in full)")
    return [f"  {line}" for line in lines]


def _on_one_line(code: str) -> str:
    code = code.replace("[\n    ", "[").replace(",\n]", "]").replace(",\n    ", ", ")
    return code.replace("\n", "; ")


def _rows_title(witness: AddedRows) -> str:
    return f"{'Add a test with' if witness.alone else 'Add'} ({witness.realism}):"


def _assertion_title(why: Explanation) -> str:
    if why.witness and why.is_complete:
        return f"Add beside {why.test_file}:{why.test_line} ({why.witness.realism})"
    return "Once the call's rows include those" if why.witness and why.witness.rows else "Exact"


def _realism(why: Explanation) -> Iterator[str]:
    if witness := why.witness:
        yield from (f"Breaks: {each} ({each.support:,} of {each.of:,})." for each in witness.breaks)
        if witness.allow:
            yield f"To make it legal: allow = {to_json(witness.allow)}."


def _totals(run: MutationRun, quick: bool) -> str:
    verdicts = run.verdicts
    counts = Counter(each.result for each in verdicts)
    parts = [f"{counts[result]:,} {word}" for result, word in _RESULTS.items() if counts[result]]
    if quick:
        causes = [each.explanation.cause for each in verdicts if each.explanation]
        exposed, unknown = counts["not-run"] - len(causes), causes.count("unknown")
        parts[:0] = [
            f"the fixtures can expose {exposed:,}",
            f"can't expose {len(causes) - unknown:,}",
            *([f"{unknown:,} unknown"] if unknown else []),
        ]
    known = sum(bool(each.explanation and each.mutant.reason) for each in verdicts)
    line = f"{counted(len(verdicts), 'mutant')}, {counted(run.tests_run, 'test')}: "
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
        if size > _MAX_SHARED_WORDS:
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
