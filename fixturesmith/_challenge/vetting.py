"""Whether a rule, as it is called here, has a value that is worth questioning."""

import shutil
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

from fixturesmith._challenge.probe import Probe
from fixturesmith._core.errors import Error
from fixturesmith._core.words import counted, listed
from fixturesmith._ledger.ledger import Ledger
from fixturesmith._rules.caller import Answer, always_raises
from fixturesmith._rules.project_loaders import via_advice
from fixturesmith._rules.rule import FRAME, OBJECTS, PATH, Rule
from fixturesmith._rules.snapshots import are_equal
from fixturesmith._rules.wrapping import wrapped
from fixturesmith._shape.model import Shape
from fixturesmith._traits.table import Table

_MAX_SINGLE_ROWS = 30


def vetted(shape: Shape, probe: Probe) -> tuple[Rule, list[str]]:
    """The rule to challenge, and what the user should know of how it is called."""
    _require_a_value(shape, probe)
    rule, notes = probe.rule, list(_conversion_notes(shape, probe.rule))
    if keys := _unstable_keys(probe):
        entries = f"{{k: v for k, v in $rule(ledger).items() if k not in {keys!r}}}"
        rule = wrapped(rule, "stable_part", [f"return {entries}"])
        notes.append(f"Left out of the result, as it changes from call to call: {listed(keys)}.")
    return rule, notes


def on_the_file_itself(probe: Probe, ledger: Ledger) -> Answer | None:
    """The answer of a rule that reads a path, if the file has lines that are no rows of ours.

    The rule's own reader may take a closing total or a repeated header for a row.
    """
    rule = probe.rule
    if rule.takes != PATH or not ledger.skipped or len(ledger.paths) != 1:
        return None
    if not ledger.paths[0].is_file():
        return None
    reader = rule.loader or rule
    copy = Path(shutil.copy(ledger.paths[0], probe.caller.feeder.scratch))
    argument = str(copy) if reader.wants_text else copy
    on_copy = replace(reader, function=lambda _: reader.function(argument))
    answer = probe.caller.call(replace(rule, loader=on_copy) if rule.loader else on_copy, [])
    return answer if answer.error is None else None


def require_a_count(probe: Probe, table: Table) -> None:
    """A rule that sees nothing in the ledger raises no question, which must not read as a pass."""
    if not probe.reads and probe.answer(table).agrees_with(probe.answer(table.only([]))):
        raise Error(
            "no-rows",
            f"{probe.rule.name} gives the same on {counted(len(table), 'row')} as on none. "
            "Either the ledger has nothing that it counts, or it reads another file.",
        )


def _require_a_value(shape: Shape, probe: Probe) -> None:
    error = probe.answer(probe.table).error
    if refusals := probe.caller.refusals:
        raise Error(
            "rule-has-effects",
            f"{probe.rule.name} was stopped, as {listed(refusals)}. It would be called thousands "
            "of times, on edited rows and with edited code. Name a function that only computes "
            "or, if that does no harm, add --allow-effects.",
        )
    if error is None:
        return
    # What it raises on real rows may quote them.
    examples = Table(shape, shape.examples)
    on_masked = probe.answer(examples)
    numbers = islice(examples.rows, _MAX_SINGLE_ROWS)
    singly = [probe.answer(examples.only([number])) for number in numbers]
    if all(answer.error is not None for answer in (on_masked, *singly)):
        raise always_raises(probe.rule, singly[0])
    outcome = on_masked if on_masked.error is not None else f"raises {type(error).__name__}"
    message = f"{probe.rule.name} has no value to question: on the ledger's rows it {outcome}"
    raise Error(
        "rule-raises", " ".join([f"{message.rstrip('.')}.", *_conversion_notes(shape, probe.rule)])
    )


def _conversion_notes(shape: Shape, rule: Rule) -> Iterator[str]:
    """A loader may sign, filter or parse rows, so going round it can give another total."""
    if rule.loader or rule.takes not in (OBJECTS, FRAME):
        return
    advice = via_advice(rule)
    if rule.item_class and advice:
        made = f"Each {rule.item_class.__name__} was made from the fields of the same names"
        yield f"{made}. To load them as your code does, add {advice}."
    elif advice:
        yield f"The frame's cells are the file's own. To load it as your code does, add {advice}."
    elif rule.takes == FRAME and shape.is_tabular:
        yield "The frame's cells are text. To let pandas parse them, add --via pandas:read_csv."


def _unstable_keys(probe: Probe) -> list[str]:
    """The entries of a summary, such as `generated_at`, that two calls disagree on."""
    first, second = probe.answer(probe.table), probe.answer(probe.table, probe.rule)
    if first.agrees_with(second):
        return []
    one, other = first.snapshot, second.snapshot
    if isinstance(one, dict) and isinstance(other, dict) and first.template == "{}":
        keys = [key for key in one if not are_equal(one[key], other.get(key))]
        # A key that the code does not spell out may be a private value.
        if len(keys) < len(one) and set(keys) <= set(probe.rule.hints.strings):
            return keys
    probe.caller.confirm(probe.rule, list(probe.table.rows.values()), first)
    return []
