"""Which mutants a run is about."""

import ast
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from fixturesmith._core.errors import Error
from fixturesmith._core.python_code import parse
from fixturesmith._core.words import listed
from fixturesmith._mutants.catalogue import catalogue
from fixturesmith._mutants.given import read_mutants, replacements
from fixturesmith._mutants.mutant import Mutant
from fixturesmith._mutants.source import PythonFile
from fixturesmith._shape.model import Shape


@dataclass(frozen=True)
class MutantSelection:
    """What the command line says about the mutants."""

    replace: tuple[str, str] | None = None
    file: Path | None = None
    # Use the catalogue even though mutants are given.
    catalogue: bool = False
    only: Sequence[str] = ()
    # For the files named as FILE::function, those functions.
    functions: Mapping[PythonFile, Sequence[ast.stmt]] = field(default_factory=dict)


def select_mutants(
    sources: Sequence[PythonFile], shapes: Sequence[Shape], selection: MutantSelection, root: Path
) -> list[Mutant]:
    """At least one mutant, in the order of the files and their lines."""
    mutants = replacements(sources, *selection.replace) if selection.replace else []
    if selection.file:
        mutants += read_mutants(selection.file, sources, root)
    if selection.catalogue or not (selection.replace or selection.file):
        for source in sources:
            mutants += catalogue(source, shapes, selection.functions.get(source, ()))
    mutants = [each for each in mutants if _is_inside(each, selection.functions.get(each.source))]
    mutants = sorted(_merged(mutants), key=lambda each: (sources.index(each.source), each.start))
    if unknown := sorted(set(selection.only) - {mutant.id for mutant in mutants}):
        problem = f"no mutant is named {listed(unknown)}; its code may have changed. See --list."
        raise Error("no-mutants", problem)
    if not mutants:
        files = listed(source.shown for source in sources) or "a folder without code"
        problem = f"can't judge: found nothing to mutate in {files}. Try --replace OLD NEW."
        raise Error("no-mutants", problem)
    return [mutant for mutant in mutants if not selection.only or mutant.id in selection.only]


def _is_inside(mutant: Mutant, functions: Sequence[ast.stmt] | None) -> bool:
    spans = map(mutant.source.span, functions or ())
    return functions is None or any(start <= mutant.start < end for start, end in spans)


def _merged(mutants: Sequence[Mutant]) -> list[Mutant]:
    """One mutant for each mutated program, however it was spelt, with any reason given for it."""
    merged: dict[tuple[str, int, int], Mutant] = {}
    for mutant in mutants:
        start, text = mutant.unit
        key = (mutant.source.name, start, hash(_program(text)))
        first = merged.setdefault(key, mutant)
        if mutant.reason and not first.reason:
            merged[key] = replace(first, reason=mutant.reason)
    return list(merged.values())


def _program(text: str) -> str:
    try:
        return ast.dump(parse(text))
    except (SyntaxError, ValueError):
        return text
