"""`fixturesmith separate`."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Exit, Option

from fixturesmith._cli.options import MASKING, NO_MASK, READING, AsJson, Takes, Via, with_flags
from fixturesmith._cli.reading import SourcePath
from fixturesmith._cli.rules import RULE_HELP, Force, load_source_for_rules, say_test
from fixturesmith._core.settings import Overrides
from fixturesmith._report import terminal


@with_flags(NO_MASK, MASKING, READING)
def separate(
    source: SourcePath,
    right: Annotated[str, Argument(metavar="RULE", help=f"The right rule: {RULE_HELP}")],
    wrong: Annotated[str, Argument(metavar="RULE", help="The wrong rule.")],
    fixture: Annotated[
        Path | None,
        Option(metavar="FILE", help="Ask whether this fixture tells the rules apart."),
    ] = None,
    output: Annotated[
        Path | None, Option("-o", "--output", metavar="FILE", help="Write the witness here.")
    ] = None,
    force: Force = False,
    test: Annotated[bool, Option("--test", help="Print a pytest file for the witness.")] = False,
    realism: Annotated[
        Literal["real", "recombined", "unseen"],
        Option(metavar="real|recombined|unseen", help="The last level to search."),
    ] = "unseen",
    takes: Takes = None,
    via: Via = None,
    tries: Annotated[
        int | None, Option(metavar="N", min=1, help="How many ledgers to try before giving up.")
    ] = None,
    seconds: Annotated[
        float | None, Option(metavar="N", help="Also give up after this long.")
    ] = None,
    as_json: AsJson = False,
    *,
    overrides: Overrides,
) -> None:
    """Find the smallest realistic ledger on which two rules disagree.

    Example: fixturesmith separate posts.jsonl judge:card_days judge:tried_days
    """
    from fixturesmith._report.separate import result_lines, written_lines
    from fixturesmith._rules.loading import rule_pair
    from fixturesmith._rules.rule import hints_for
    from fixturesmith._search.candidates.drawn import leaving_no_files
    from fixturesmith._search.fixture import fixture_rows
    from fixturesmith._search.output import write_witness
    from fixturesmith._search.pytest_file import pytest_file
    from fixturesmith._search.run import encoder_of, search_source
    from fixturesmith._search.separation import to_document

    rules = rule_pair(right, wrong, takes, via)
    opened = load_source_for_rules(source, overrides, hints_for(*rules).strings, output)
    given = fixture_rows(fixture, opened.settings) if fixture else []
    with leaving_no_files():
        result = search_source(opened, rules, given, realism, tries, seconds)
    witness = result.witness
    lines = result_lines(result, (rules[0].name, rules[1].name), realism)
    test_text = written = None
    if witness and test:
        test_text = pytest_file(opened.shape, rules, witness, encoder_of(opened))
    if witness and output:
        notes = write_witness(opened, witness.ledger, output, force=force)
        written = output.as_posix()
        lines += written_lines(result, len(witness.ledger), written, notes)
    if as_json:
        terminal.say_json(to_document(result) | {"output": written, "test": test_text})
    elif test:
        say_test(test_text or "", lines)
    else:
        terminal.say(lines)
    raise Exit(0 if witness and not (fixture and witness.edited_rows) else 1)
