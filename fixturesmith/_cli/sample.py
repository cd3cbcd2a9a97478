"""`fixturesmith sample`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from fixturesmith._cli.options import MASKING, NO_MASK, READING, AsJson, Takes, Via, with_flags
from fixturesmith._cli.reading import load_ledger
from fixturesmith._cli.wildcards import expanded
from fixturesmith._core.settings import Overrides
from fixturesmith._report.terminal import say, say_json


@with_flags(NO_MASK, MASKING, READING)
def sample(
    ledgers: Annotated[
        list[Path],
        Argument(metavar="LEDGER", help="Files or folders, read as one; - is standard input."),
    ],
    output: Annotated[
        Path | None,
        Option(
            "--output",
            "-o",
            metavar="FILE",
            help="The fixture (default: tests/fixtures/NAME.jsonl or .csv).",
        ),
    ] = None,
    rows: Annotated[
        int | None, Option(metavar="N", min=1, help="How many rows (default: as few as will do).")
    ] = None,
    where: Annotated[
        list[str] | None,
        Option(metavar="TEST", help="Only rows with PATH, 'no PATH', PATH=VALUE or PATH!=VALUE."),
    ] = None,
    separate: Annotated[
        tuple[str, str] | None,
        Option(metavar="RULE RULE", help="Add the fewest rows that tell these two rules apart."),
    ] = None,
    verify: Annotated[
        str | None,
        Option(
            metavar="MODULE:PARSER", help="Write nothing unless this accepts the fixture's path."
        ),
    ] = None,
    takes: Takes = None,
    via: Via = None,
    force: Annotated[
        bool, Option("--force", help="Replace files that someone wrote or edited.")
    ] = False,
    as_json: AsJson = False,
    *,
    overrides: Overrides,
) -> None:
    """Write a small fixture that keeps every real field, and the ledger's shape file.

    Example: fixturesmith sample posts.jsonl
    """
    from fixturesmith._ledger.ledger import ledger_name
    from fixturesmith._report.sample import SampleReport
    from fixturesmith._sample.fixture import encode_fixture, make_fixture
    from fixturesmith._sample.output import join_warning, plan_output, write_output
    from fixturesmith._source import open_with_settings

    ledgers = expanded(ledgers)
    name = ledger_name(output if output and ledgers[0] == Path("-") else ledgers[0])
    ledger = open_with_settings(ledgers, {**overrides, "rows": rows, "verify": verify}, name)
    paths = plan_output(ledger, output)
    rules = parser = None
    if separate or ledger.settings.verify:
        from fixturesmith._rules.loading import load_rule, rule_pair
        from fixturesmith._rules.rule import Rule

        loaded: list[Rule] = []
        if separate:
            rules = rule_pair(*separate, takes, via)
            loaded += rules
        if ledger.settings.verify:
            parser = load_rule(ledger.settings.verify, "path")
            loaded.append(parser)
        for rule in loaded:
            ledger.settings = ledger.settings.overridden({"mentioned": rule.hints.strings})
    learned = load_ledger(ledger, overrides)
    fixture = make_fixture(learned, where or ())
    notes: list[str] = []
    is_as_asked = True
    if rules:
        from fixturesmith._search.sample import separating_fixture

        fixture, content, is_as_asked = separating_fixture(learned, fixture, rules)
    else:
        content, notes = encode_fixture(learned, fixture)
    if parser:
        from fixturesmith._sample.verify import verify_fixture

        verify_fixture(learned, fixture, content, parser)
        notes.append(f"{parser.name} accepts the fixture.")
    notes += join_warning(paths, learned.masker.report)
    write_output(paths, content, learned.shape, force=force)
    report = SampleReport(learned, fixture, paths, notes)
    if as_json:
        say_json(report.json())
    else:
        say(report.lines())
    raise Exit(0 if is_as_asked else 1)
