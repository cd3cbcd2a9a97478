"""Finding the shape files that a command works from."""

from collections.abc import Sequence
from pathlib import Path

from fixturesmith._core.errors import Error
from fixturesmith._core.project_files import project_files
from fixturesmith._core.settings import project_root
from fixturesmith._shape.file import SUFFIX, read_shape
from fixturesmith._shape.model import Shape


def find_shapes(given: Sequence[Path]) -> dict[Path, Shape]:
    """The given shape files, or else all of the project's. There is always at least one."""
    files = given or project_files(project_root(), (SUFFIX,))
    if not files:
        raise Error(
            "no-shape",
            "can't judge: this project has no *.shape.json file. Make one with "
            "`fixturesmith sample LEDGER` and commit it, or name one with --shape.",
        )
    return {path: read_shape(path) for path in files}
