"""What `mutate` prints."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher
from typing import Any

from fixturesmith._core.rows import to_json
from fixturesmith._core.words import counted, listed
from fixturesmith._mutants.mutant import Mutant
from fixturesmith._mutate.messages import AddedRows
from fixturesmith._mutate.results import OUT_OF_TIME, Explanation, MutationRun, Verdict
from fixturesmith._report import survivors_on_ledger as on_ledger
from fixturesmith._report.shell import command_line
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
_MAX_LINES = 30
# A row that is too wide to paste from a terminal is only begun.
_MAX_WIDTH, _CUT_WIDTH = 500, 120


def as_json(run: MutationRun, rerun: Rerun) -> dict[str, Any]:
    mutants = [_verdict_json(verdict, rerun) for verdict in on_ledger.by_difference(run.verdicts)]
    return {"tests_run": run.tests_run, "mutants": mutants, "notes": list(run.notes)}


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
        **on_ledger.ledger_json(verdict.on_ledger),
        "rerun": command_line(rerun(mutant)),
    }


def why_not_judged(run: MutationRun) -> str | None:
    valid = [each for each in run.verdicts if each.result != "invalid"]
    if not valid:
        first = run.verdicts[0].mutant
        return (
            f"every mutant is invalid. The one at {_place(first)} does not compile: {first.fault}."
        )
    if all(each.detail == OUT_OF_TIME for each in valid):
        return "the time ran out before any mutant was run. Raise --seconds."
    return None


def listing(mutants: Sequence[Mutant]) -> list[str]:
    rows = [(each.id, _place(each), each.kind, _brief_change(each)) for each in mutants]
    return [counted(len(mutants), "mutant"), *table(rows)]


class LineReport:
    """`--format line`: one line for each survivor that has no reason."""

    def __init__(self, rerun: Rerun) -> None:
        self._rerun = rerun

    def survivor(self, mutant: Mutant) -> Iterator[str]:
        yield from ()

    def entries(self, verdicts: Sequence[Verdict]) -> Iterator[str]:
        for verdict in verdicts:
            yield from self._line(verdict)

    def _line(self, verdict: Verdict) -> Iterator[str]:
        if not verdict.needs_action or not (why := verdict.explanation):
            return
        mutant = verdict.mutant
        facts = [f"{_place(mutant)}: {why.cause}: {_change(mutant)}: {why.message}."]
        if found := verdict.on_ledger:
            facts.append(on_ledger.sentence(found))
            if found.differs:
                facts.append("Yours gives {} and the other {}.".format(*on_ledger.values(found)))
        if why.witness and why.witness.rows and not why.is_complete:
            facts.append(f"{_rows_title(why.witness)} [{', '.join(_row_texts(why.witness))}].")
        if why.assertion:
            facts.append(f"{_assertion_title(why)}: `{_on_one_line(why.assertion)}`.")
        facts += _realism(why)
        yield " ".join([*facts, f"Rerun: {command_line(self._rerun(mutant))}"])

    def ending(self, run: MutationRun) -> Iterator[str]:
        return _left_out(run)


class TextReport:
    """The report for people. Each entry is printed as soon as its verdict is known."""

    def __init__(self, rerun: Rerun, *, quick: bool) -> None:
        self._rerun, self._quick = rerun, quick
        self._advised: dict[tuple[str, ...], Mutant] = {}

    def survivor(self, mutant: Mutant) -> Iterator[str]:
        yield from (_title(mutant, "survived"), "  Its cause is being looked for.", "")

    def entries(self, verdicts: Sequence[Verdict]) -> Iterator[str]:
        """The mutants of a function that no test calls are reported together."""
        groups: dict[object, list[Verdict]] = {}
        for verdict in verdicts:
            key = (
                (verdict.mutant.source, verdict.explanation)
                if _is_unreached(verdict)
                else id(verdict)
            )
            groups.setdefault(key, []).append(verdict)
        for first, *others in groups.values():
            if others and first.explanation:
                yield f"{_place(first.mutant)}: unreached: {counted(len(others) + 1, 'mutant')}"
                yield from (f"  {first.explanation.message}", "")
            elif lines := [*_entry(first, self._advised)]:
                yield from (*lines, "")

    def ending(self, run: MutationRun) -> Iterator[str]:
        yield from _ranking(run)
        yield _totals(run, self._quick)
        yield from _left_out(run)
        if first := next((each for each in run.verdicts if each.needs_action), None):
            yield f"Rerun one with: {command_line(self._rerun(first.mutant))}"


def _is_unreached(verdict: Verdict) -> bool:
    why = verdict.explanation
    return why is not None and why.cause == "unreached" and verdict.needs_action


def _ranking(run: MutationRun) -> Iterator[str]:
    rows = []
    for verdict in on_ledger.by_difference(run.verdicts):
        if (found := verdict.on_ledger) and found.differs:
            mutant, values = verdict.mutant, " -> ".join(on_ledger.values(found))
            rows.append((mutant.id, _place(mutant), values, _brief_change(mutant)))
    if len(rows) > 1:
        yield from ("By their difference on the ledger, the largest first:", *table(rows), "")


def _left_out(run: MutationRun) -> Iterator[str]:
    yield from run.notes
    if left := [each.mutant for each in run.verdicts if each.detail == OUT_OF_TIME]:
        kinds = Counter(mutant.kind for mutant in left)
        what = listed(f"{count:,} {kind}" for kind, count in kinds.most_common())
        yield (
            f"The time ran out with {counted(len(left), 'mutant')} not run: {what}. "
            "Raise --seconds, or narrow it with FILE::function."
        )


def _title(mutant: Mutant, outcome: str) -> str:
    return f"{_place(mutant)}: {outcome}: {_brief_change(mutant)}  [{mutant.id}]"


def _entry(verdict: Verdict, advised: dict[tuple[str, ...], Mutant]) -> Iterator[str]:
    """`advised` holds the first mutant for which each piece of advice was given."""
    mutant, why = verdict.mutant, verdict.explanation
    title = _title(mutant, why.cause if why else verdict.result)
    if why is None:
        if verdict.result in ("timeout", "invalid"):
            yield from (title, f"  {verdict.detail}")
        elif verdict.result == "killed" and mutant.reason:
            yield from (title, f"  {verdict.detail}, so its reason is out of date: {mutant.reason}")
        return
    yield from (title, f"  {why.message}")
    if (found := verdict.on_ledger) and why.cause != "unreached":
        yield from (f"  {line}" for line in (on_ledger.sentence(found), *on_ledger.evidence(found)))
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
        yield from _block(_row_texts(why.witness))
    elif why.witness and not why.is_complete:
        yield "Add a test with an empty ledger."
    if advice := _ADVICE.get(why.cause):
        yield advice
    if why.assertion and (why.is_complete or "\n" in _on_one_line(why.assertion)):
        yield f"{_assertion_title(why)}:"
        yield from _block(why.assertion.split("\n"))
    elif why.assertion:
        yield f"{_assertion_title(why)}: {_on_one_line(why.assertion)}"
    yield from _realism(why)


def _row_texts(witness: AddedRows) -> list[str]:
    if witness.are_objects and witness.sources:
        return list(witness.sources)
    return [to_json(row) for row in witness.rows]


def _block(lines: list[str]) -> list[str]:
    if len(lines) > _MAX_LINES:
        lines = [*lines[:4], f"... {len(lines) - 5:,} more lines, which --json has ...", lines[-1]]
    if any(len(line) > _MAX_WIDTH for line in lines):
        lines = [line if len(line) <= _MAX_WIDTH else f"{line[:_CUT_WIDTH]}..." for line in lines]
        lines.append("(long rows are cut here; --json and --format line give them in full)")
    return [f"  {line}" for line in lines]


def _on_one_line(code: str) -> str:
    if ":\n" in code:  # a block needs its lines
        return code
    code = code.replace("[\n    ", "[").replace(",\n]", "]").replace(",\n    ", ", ")
    return code.replace("\n", "; ")


def _rows_title(witness: AddedRows) -> str:
    return f"{'Add a test with' if witness.alone else 'Add'} ({witness.realism}):"


def _assertion_title(why: Explanation) -> str:
    """The assertion pins the original's value, which may itself be the bug."""
    if why.witness and why.is_complete:
        place = f"{why.test_file}:{why.test_line}"
        return f"If the original is right, add beside {place} ({why.witness.realism})"
    if why.witness and why.witness.rows:
        return "With those rows, if the original is right"
    return "If the original is right"


def _realism(why: Explanation) -> Iterator[str]:
    if witness := why.witness:
        yield from (f"Breaks: {each} ({each.support:,} of {each.of:,})." for each in witness.breaks)
        if witness.allow:
            yield f"To make it legal: allow = {to_json(witness.allow)}."


def _totals(run: MutationRun, quick: bool) -> str:
    verdicts = run.verdicts
    counts = Counter(each.result for each in verdicts)
    parts = [f"{counts[result]:,} {word}" for result, word in _RESULTS.items() if counts[result]]
    out_of_time = sum(each.detail == OUT_OF_TIME for each in verdicts)
    parts += [f"{out_of_time:,} not run"] if out_of_time else []
    if quick:
        causes = [each.explanation.cause for each in verdicts if each.explanation]
        exposed, unknown = counts["not-run"] - len(causes) - out_of_time, causes.count("unknown")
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
