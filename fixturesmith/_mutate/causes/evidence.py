"""From what a replay found to an explanation, with the assertion that would kill the mutant."""

from collections.abc import Sequence
from dataclasses import replace

from fixturesmith._core.words import counted
from fixturesmith._mutate.causes.call_site import CallSite, call_with_rows, read_call_site
from fixturesmith._mutate.causes.reach import Reach
from fixturesmith._mutate.differences import Difference
from fixturesmith._mutate.messages import AddedRows, Call, Replayed
from fixturesmith._mutate.outline import MESSAGE, RAISED
from fixturesmith._mutate.results import Explanation


def explain_difference(reach: Reach, replayed: Replayed, number: int) -> Explanation:
    """The recorded call with this number differs, and yet its test passes."""
    call, differences = reach.recording.calls[number], replayed.differences[number]
    test, difference = read_call_site(call, reach.root), _clearest(differences)
    values = _values(call, difference)
    line = test.assert_line or test.line
    place = replace(test, line=line).place
    if difference.opaque and not test.decodes(difference):
        cause = "opaque"
        message = f"{values}, inside encoded data that {place} does not decode"
    elif test.assert_text:
        cause, message = "assertion", f"{values}, yet {place} passes: {test.assert_text}"
    else:
        cause, message = "assertion", f"{values}, yet the test at {place} passes"
    which, script = _which_call(reach, call), replayed.scripts.get(number)
    if script and (which or not test.subject):
        test, which = test.with_script(script), ""
    assertion = _assertion(test, differences, which)
    why = Explanation(cause, message, test.file, line, difference.a, difference.b, assertion)
    return replace(why, is_complete=bool(assertion and test.statements))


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
        f"{change}, {_values(call, difference)}"
    )
    if others := len(replayed.problems) + replayed.skipped:
        message += f" ({counted(others, 'other call')} not replayed)"
    if reach.is_unreached:
        message += f" (no test reaches line {reach.site.line})"
    whole, which = call_with_rows(call, witness, reach.root), _which_call(reach, call)
    if witness.script and (which or not whole):
        test, whole, which = test.with_script(witness.script), witness.script.subject, ""
    elif difference.error and call.needs and not whole:
        test = replace(test, subject=None)  # it may be an earlier call that raises
    elif whole or witness.alone:
        test = replace(test, subject=whole, imports=witness.imports)
    assertion = _assertion(test, witness.differences, which)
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


def _values(call: Call, difference: Difference) -> str:
    a, b, function = difference.a, difference.b, call.function
    if difference.where == RAISED:
        raiser = "the original" if call.needs else function  # it may be an earlier call
        if a == "nothing":
            return f"the mutant raises {b} where {raiser} does not"
        return f"{raiser} raises {a} and the mutant {'does not' if b == 'nothing' else b}"
    if difference.where == MESSAGE:
        return f"the original's {difference.error} says {a} and the mutant's {b}"
    if difference.where in ("result", "list(result)"):
        return f"{function} returns {a} and the mutant {b}"
    return f"{difference.where} is {a} with {function} and {b} with the mutant"


def _clearest(differences: Sequence[Difference]) -> Difference:
    """The difference that a test could most easily read."""
    return min(differences, key=lambda each: (each.where != RAISED, each.opaque))


def _assertion(test: CallSite, differences: Sequence[Difference], which: str) -> str | None:
    readable = [each for each in differences if each.template and each.literal]
    clearest = _clearest(differences)
    if clearest.error:
        assertion = _expecting_error(test, clearest)
    else:
        # If the mutant raises, it is the original's value that there is to assert.
        is_crash = clearest.where == RAISED and readable
        assertion = test.exact_assertion(_clearest(readable) if is_crash else clearest)
    return f"{assertion}  # only for {which}" if assertion and which else assertion


def _expecting_error(test: CallSite, difference: Difference) -> str | None:
    """None for an error such as KeyError, which is more likely a bug than something to pin."""
    if not (difference.imports or difference.error == "ValueError"):
        return None
    return test.raises_assertion(difference)


def _which_call(reach: Reach, call: Call) -> str:
    """What tells a call from others on its line: in a loop, a helper or a parametrized test."""
    place = (call.caller, call.function)
    alike = [each for each in reach.recording.calls if (each.caller, each.function) == place]
    if len(alike) == 1:
        return ""
    which = call.test.rpartition("::")[2] or "the set-up"
    if len(alike) == len({each.test for each in alike}):
        return which
    number = [id(each) for each in alike if each.test == call.test].index(id(call)) + 1
    return f"call {number} of {which}"
