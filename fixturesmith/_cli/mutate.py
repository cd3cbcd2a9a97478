"""`fixturesmith mutate`."""

import time
from collections.abc import Sequence
from contextlib import closing
from functools import partial
from math import inf
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer
from typer import Argument, Option

from fixturesmith._cli.options import AsJson
from fixturesmith._cli.reading import load_source
from fixturesmith._cli.wildcards import expanded
from fixturesmith._core.errors import Error
from fixturesmith._report.terminal import say, say_json, warn

if TYPE_CHECKING:
    from fixturesmith._mutants.mutant import Mutant
    from fixturesmith._mutants.select import MutantSelection
    from fixturesmith._sample.learn import Learned
    from fixturesmith._shape.model import Shape

_TRIES = 10_000


def _option(flag: str, metavar: str | None, text: str, **more: Any) -> Any:
    return Option(flag, metavar=metavar, help=text, show_default=False, **more)


def mutate(
    context: typer.Context,
    files: Annotated[
        list[Path],
        Argument(metavar="FILE", help="Python files or folders to mutate, or FILE::function."),
    ],
    shape: Annotated[
        list[Path] | None, _option("--shape", "FILE", "A shape file (default: the project's).")
    ] = None,
    ledger: Annotated[
        Path | None, _option("--ledger", "FILE", "Also run each survivor on this real ledger.")
    ] = None,
    replace: Annotated[
        tuple[str, str] | None, _option("--replace", "OLD NEW", "Mutate each OLD into NEW.")
    ] = None,
    mutants: Annotated[
        Path | None, _option("--mutants", "FILE", "A TOML file of mutants and reasons.")
    ] = None,
    catalogue: Annotated[
        bool, _option("--catalogue", None, "Add the default mutants to those given.")
    ] = False,
    only: Annotated[list[str] | None, _option("--only", "ID", "Run just this mutant.")] = None,
    list_only: Annotated[bool, _option("--list", None, "Show the mutants; run nothing.")] = False,
    quick: Annotated[
        bool, _option("--quick", None, "Run the tests once; name what their data can't expose.")
    ] = False,
    layout: Annotated[
        Literal["text", "line"],
        _option("--format", "text|line", "`line` prints one line per survivor."),
    ] = "text",
    jobs: Annotated[
        int | None, _option("--jobs", "N", "Mutants at a time (default: all cores).", min=1)
    ] = None,
    timeout: Annotated[
        float | None, _option("--timeout", "SECONDS", "Stop a test run after this long.", min=0.1)
    ] = None,
    seconds: Annotated[
        float | None, _option("--seconds", "N", "End the whole run after this long.", min=0.1)
    ] = None,
    tries: Annotated[
        int, _option("--tries", "N", f"Ledgers to try per survivor (default: {_TRIES}).", min=1)
    ] = _TRIES,
    skip_failing: Annotated[
        bool, _option("--skip-failing", None, "Leave out the tests that fail before any change.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Run the tests on wrong versions of your code, and say why any survive.

    Arguments after `--` go to pytest.

    Example: fixturesmith mutate judge.py -- test_judge.py
    """
    deadline = time.monotonic() + (seconds or inf)
    from fixturesmith._core.settings import project_root
    from fixturesmith._mutants.select import MutantSelection, select_mutants
    from fixturesmith._mutants.source import read_sources, tests_that_name
    from fixturesmith._mutate.run import not_run, run_mutants
    from fixturesmith._mutate.tester import Options
    from fixturesmith._report import mutate as report
    from fixturesmith._report.mutate_progress import Printer

    own, for_pytest = context.obj
    for flag in ("--replace", "--mutants"):
        if sum(word.partition("=")[0] == flag for word in own) > 1:
            raise Error("usage", f"give {flag} once. One --mutants FILE can hold many mutants.")
    files = expanded(files[: len(files) - len(for_pytest)])
    if not files:
        raise Error("usage", "name a FILE to mutate before `--`. See `fixturesmith mutate --help`.")
    root = project_root().resolve()
    sources, functions = read_sources(files, root)
    learned = _learned(ledger) if ledger else None
    shapes = _shapes(shape or (), learned)
    selection = MutantSelection(replace, mutants, catalogue, only or (), functions)
    chosen = select_mutants(sources, shapes, selection, root)

    flags = [word for path in shape or () for word in ("--shape", str(path))]
    flags += ["--ledger", str(ledger)] if ledger else []
    flags += ["--quick"] if quick else []
    flags += ["--skip-failing"] if skip_failing else []
    flags += ["--timeout", str(timeout)] if timeout else []
    flags += ["--tries", str(tries)] if tries != _TRIES else []
    flags += ["--", *for_pytest] if for_pytest else []

    def rerun(mutant: "Mutant") -> list[str]:
        return ["mutate", *_selecting(mutant, files, selection), *flags]

    text = report.LineReport(rerun) if layout == "line" else report.TextReport(rerun, quick=quick)
    if list_only or all(mutant.fault for mutant in chosen):
        run = not_run(chosen)
    else:
        options = Options(
            root, shapes, for_pytest, quick, jobs, timeout, tries, deadline, learned, skip_failing
        )
        suggest = list if for_pytest else partial(tests_that_name, sources, functions, root)
        with closing(Printer(None if as_json else text, len(chosen), suggest)) as printer:
            run = run_mutants(chosen, options, printer)
    document = report.as_json(run, rerun)
    if not list_only and (problem := report.why_not_judged(run)):
        _give_up(problem, document if as_json else None)
    if as_json:
        say_json(document)
    else:
        say(report.listing(chosen) if list_only else text.ending(run))
    raise typer.Exit(int(any(verdict.needs_action for verdict in run.verdicts)))


def _learned(path: Path) -> "Learned":
    # The replays read it from another folder.
    learned = load_source(path.absolute(), {}).learned
    if learned is None:
        raise Error("usage", f"--ledger needs the real ledger, and {path} is a shape file.")
    return learned


def _shapes(given: Sequence[Path], learned: "Learned | None") -> "list[Shape]":
    """The shape files. A project that has none yet can do with the shape of its --ledger."""
    from fixturesmith._shape.discovery import find_shapes

    try:
        return list(find_shapes(given).values())
    except Error as error:
        if learned is None or error.code != "no-shape" or given:
            raise
        return [learned.shape]


def _selecting(mutant: "Mutant", files: Sequence[Path], selection: "MutantSelection") -> list[str]:
    """The arguments that pick one mutant out again."""
    if mutant.kind != "given":
        return [mutant.source.shown, "--only", mutant.id]
    if not selection.file:
        return [mutant.source.shown, "--replace", *(selection.replace or ()), "--only", mutant.id]
    given = ["--replace", *selection.replace] if selection.replace else []
    return [*map(str, files), *given, "--mutants", str(selection.file), "--only", mutant.id]


def _give_up(problem: str, document: dict[str, Any] | None) -> None:
    """No mutant was judged. They are still all listed, unlike after any other error."""
    message = f"can't judge: {problem}"
    warn(f"fixturesmith: {message}")
    if document:
        say_json(document | {"error": {"code": "no-mutants", "message": message}})
    raise typer.Exit(2)
