"""`fixturesmith separate`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Exit, Option

from fixturesmith._cli.options import MASKING, NO_MASK, READING, AsJson, Takes, with_flags
from fixturesmith._cli.source import SourcePath, load_source
from fixturesmith._core.errors import Error
from fixturesmith._core.settings import Overrides
from fixturesmith._report import terminal

if TYPE_CHECKING:
    from fixturesmith._sample.source import Source
    from fixturesmith._search.separation import Separation

_RULE = "module:function, path.py:function or an expression over `rows`."


@with_flags(NO_MASK, MASKING, READING)
def separate(
    source: SourcePath,
    right: Annotated[str, Argument(metavar="RULE", help=f"The right rule: {_RULE}")],
    wrong: Annotated[str, Argument(metavar="RULE", help="The wrong rule.")],
    fixture: Annotated[
        Path | None,
        Option(metavar="FILE", help="Ask whether this fixture tells the rules apart."),
    ] = None,
    output: Annotated[
        Path | None, Option("-o", "--output", metavar="FILE", help="Write the witness here.")
    ] = None,
    force: Annotated[bool, Option("--force", help="Let -o replace a file.")] = False,
    test: Annotated[bool, Option("--test", help="Print a pytest file for the witness.")] = False,
    realism: Annotated[
        Literal["real", "recombined", "unseen"],
        Option(metavar="real|recombined|unseen", help="The last level to search."),
    ] = "unseen",
    takes: Takes = None,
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
    from fixturesmith._report.separate import separation_lines
    from fixturesmith._search.candidates.drawn import leaving_no_files
    from fixturesmith._search.fixture import fixture_rows
    from fixturesmith._search.public import encoder_of, rule_pair, search_source
    from fixturesmith._search.pytest_file import pytest_file
    from fixturesmith._search.separation import to_document

    if output and output.exists() and source.exists() and output.samefile(source):
        raise Error("would-overwrite", f"{output} is the SOURCE itself. Use another -o FILE.")
    rules = rule_pair(right, wrong, takes)
    opened = load_source(source, overrides)
    if output:
        _check_name(output, opened.shape.kind)
    start = fixture_rows(fixture, opened.settings) if fixture else []
    with leaving_no_files():
        found = search_source(opened, rules, start, realism, tries, seconds)
    lines = separation_lines(found, (rules[0].name, rules[1].name), realism)
    text = pytest_file(opened.shape, rules, found, encoder_of(opened)) if found and test else None
    if found and output:
        lines += _write(opened, found, output, force=force)
    if as_json:
        written = str(output) if found and output else None
        terminal.say_json(to_document(found) | {"output": written, "test": text})
    elif test:
        terminal.warn(lines)
        terminal.say_source(text or "")
    else:
        terminal.say(lines)
    raise Exit(0 if found and not (fixture and found.rows) else 1)


def _check_name(output: Path, kind: str) -> None:
    if output.is_dir():
        raise Error("usage", f"{output} is a folder. Give -o a file's name.")
    others = (".csv", ".tsv") if kind == "jsonl" else (".jsonl", ".ndjson", ".json")
    if output.name.lower().endswith((*others, ".gz", ".py", ".shape.json")):
        message = f"{output}: the witness is plain {kind.upper()}. Give -o a .{kind} name."
        raise Error("usage", message)


def _write(source: "Source", found: "Separation", output: Path, *, force: bool) -> list[str]:
    from fixturesmith._core.files import write_atomically
    from fixturesmith._core.words import counted
    from fixturesmith._ledger.writing import encode_rows
    from fixturesmith._search.public import encoder_of

    notes: list[str] = []
    if (learned := source.learned) and found.ledger:
        title = str if source.settings.no_mask else learned.masker.title
        pairs = [(None, row) for row in found.ledger]
        content = encode_rows(learned.ledger, pairs, title, notes.append)
    else:
        content = encoder_of(source)(found.ledger)
    if not force and output.is_file() and not _holds(output, content):
        message = f"{output} exists already. Use another -o FILE, or replace it with --force."
        raise Error("would-overwrite", message)
    write_atomically({output: content})
    if found.allow:
        notes.append("Add the `allow` line, or `fixturesmith check --fix` will undo the witness.")
    return [f"Wrote {counted(len(found.ledger), 'row')} to {output}.", *notes]


def _holds(path: Path, content: bytes) -> bool:
    try:
        return path.stat().st_size == len(content) and path.read_bytes() == content
    except OSError:
        return False
