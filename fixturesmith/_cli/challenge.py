"""`fixturesmith challenge`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from fixturesmith._cli.options import MASKING, NO_MASK, READING, AsJson, Takes, Via, with_flags
from fixturesmith._cli.reading import SourcePath
from fixturesmith._cli.rules import RULE_HELP, Force, load_source_for_rules, say_test
from fixturesmith._core.settings import Overrides
from fixturesmith._core.words import counted, listed
from fixturesmith._report import terminal


@with_flags(NO_MASK, MASKING, READING)
def challenge(
    source: SourcePath,
    rule: Annotated[str, Argument(metavar="RULE", help=f"Your count: {RULE_HELP}")],
    everything: Annotated[
        bool, Option("--all", help="Show every question, also the unlikely ones.")
    ] = False,
    test: Annotated[bool, Option("--test", help="Print a pytest file for the questions.")] = False,
    right: Annotated[
        list[str] | None, Option(metavar="ID", help="This rival is right: --test pins its value.")
    ] = None,
    wrong: Annotated[
        list[str] | None, Option(metavar="ID", help="This rival is wrong: --test pins your value.")
    ] = None,
    output: Annotated[
        Path | None,
        Option("-o", "--output", metavar="FILE", help="Write one fixture for all the rivals."),
    ] = None,
    force: Force = False,
    takes: Takes = None,
    via: Via = None,
    seconds: Annotated[
        float | None, Option(metavar="N", help="How long to try the rule (default: 60).")
    ] = None,
    allow_effects: Annotated[
        bool, Option("--allow-effects", help="Let the rule use the network and change files.")
    ] = False,
    as_json: AsJson = False,
    *,
    overrides: Overrides,
) -> None:
    """Ask the few questions on which the ledger would give your count another answer.

    Example: fixturesmith challenge session.jsonl usage:output_tokens
    """
    from fixturesmith._challenge.outputs import pytest_file, separating_rows
    from fixturesmith._challenge.result import to_document
    from fixturesmith._challenge.run import ChallengeRequest, challenging
    from fixturesmith._report.challenge import challenge_lines
    from fixturesmith._rules.loading import load_rule
    from fixturesmith._search.output import write_witness

    loaded = load_rule(rule, takes, via)
    opened = load_source_for_rules(source, overrides, loaded.hints.strings, output)
    request = ChallengeRequest(everything, seconds, right or (), wrong or (), allow_effects)
    with (
        terminal.progress("Trying other readings") as on_progress,
        challenging(opened, loaded, request, on_progress) as outcome,
    ):
        test_text = pytest_file(outcome, request, opened.shape) if test else None
        rows, missed = separating_rows(outcome) if output else ([], [])
    found, written = outcome.challenge, None
    lines = list(challenge_lines(found, loaded.name, outcome.tried, everything=everything))
    if output and rows:
        written = output.as_posix()
        notes = write_witness(opened, rows, output, force=force)
        told = f"all but {listed(missed, 3)}" if missed else "each"
        lines.append(f"Wrote {written} ({counted(len(rows), 'row')}): it tells {told} from yours.")
        lines += notes
    elif output:
        lines.append(f"{output.as_posix()} was not written: there is no difference to show.")
    if as_json:
        terminal.say_json(to_document(found) | {"output": written, "test": test_text})
    elif test_text is not None:
        say_test(test_text, lines)
    else:
        terminal.say(lines)
    raise Exit(1 if found.rivals else 0)
