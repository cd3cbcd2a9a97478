"""From what a replay found to an explanation, with the assertion that would kill the mutant."""

from collections.abc import Sequence
from dataclasses import replace

from fixturesmith._core.words import counted
from fixturesmith._mutate.causes.call_site import CallSite, call_with_rows, read_call_site
from fixturesmith._mutate.causes.reach import Reach
from fixturesmith._mutate.differences import Difference
from fixturesmith._mutate.messages import AddedRows, Call, Replayed
from fixturesmith._mutate.outline import RAISED
from fixturesmith._mutate.results import Explanation


def explain_difference(reach: Reach, number: int, differences: Sequence[Difference]) -> Explanation:
    """The recorded call with this number differs, and yet its test passes."""
    call = reach.recording.calls[number]
    test, difference = read_call_site(call, reach.root), _clearest(differences)
    values = _values(call.function, difference)
    line = test.assert_line or test.line
    place = replace(test, line=line).place
    if difference.opaque and not test.decodes(difference):
        cause = "opaque"
        message = f"{values}, inside encoded data that {place} does not decode"
    elif test.assert_text:
        cause, message = "assertion", f"{values}, yet {place} passes: {test.assert_text}"
    else:
        cause, message = "assertion", f"{values}, yet the test at {place} passes"
    assertion = _assertion(reach, call, test, differences)
    return Explanation(cause, message, test.file, line, difference.a, difference.b, assertion)


def explain_added_rows(reach: Reach, replayed: Replayed, witness: AddedRows) -> Explanation:
    """The tests' calls tie, and the witness breaks the tie."""
    call = reach.recording.calls[witness.call]
    test, difference = read_call_site(call, reach.root), _clearest(witness.differences)
    rows = counted(len(witness.rows), "row")
    change = f"with {rows} more"
    if witness.alone:
        change = f"on a ledger of {rows}" if witness.rows else "on an empty ledger"
    elif witness.positions:
        change += f", at index {', '.join(map(str, witness.positions))}"
    message = (
        f"the original and the mutant both {witness.tied} at {test.place}; "
        f"{change}, {_values(call.function, difference)}"
    )
    if others := len(replayed.problems) + replayed.skipped:
        message += f" ({counted(others, 'other call')} not replayed)"
    if reach.is_unreached:
        message += f" (no test reaches line {reach.site.line})"
    whole = call_with_rows(call, witness, reach.root)
    if whole or witness.alone:
        test = replace(test, subject=whole, imports=witness.imports)
    assertion = _assertion(reach, call, test, witness.differences)
    return Explanation(
        "fixture",
        message,
        test.file,
        test.line,
        difference.a,
        difference.b,
        assertion,
        is_complete=bool(whole and assertion),
        witness=witness,
        tried=replayed.tried,
    )


def _values(function: str, difference: Difference) -> str:
    a, b = difference.a, difference.b
    if difference.where == RAISED:
        if a == "nothing":
            return f"the mutant raises {b} where {function} does not"
        return f"{function} raises {a} and the mutant {'does not' if b == 'nothing' else b}"
    if difference.where in ("result", "list(result)"):
        return f"{function} returns {a} and the mutant {b}"
    return f"{difference.where} is {a} with {function} and {b} with the mutant"


def _clearest(differences: Sequence[Difference]) -> Difference:
    """The difference that a test could most easily read."""
    return min(differences, key=lambda each: (each.where != RAISED, each.opaque))


def _assertion(
    reach: Reach, call: Call, test: CallSite, differences: Sequence[Difference]
) -> str | None:
    # If the mutant raises, it is the original's value that there is to assert.
    readable = [each for each in differences if each.template and each.literal]
    clearest = _clearest(differences)
    is_crash = clearest.where == RAISED and readable
    assertion = test.exact_assertion(_clearest(readable) if is_crash else clearest)
    place = (call.caller, call.function)
    alike = [each for each in reach.recording.calls if (each.caller, each.function) == place]
    if assertion and len(alike) > 1:  # the line is in a loop, a helper or a parametrized test
        which = call.test.rpartition("::")[2] or "the set-up"
        if len(alike) > len({each.test for each in alike}):
            number = [id(each) for each in alike if each.test == call.test].index(id(call)) + 1
            which = f"call {number} of {which}"
        assertion += f"  # only for {which}"
    return assertion
