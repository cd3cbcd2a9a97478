"""Which files to check."""

import re
from collections.abc import Sequence
from pathlib import Path

from fixturesmith._check.baseline import FILE_NAME as BASELINE
from fixturesmith._core.errors import Error
from fixturesmith._core.project_files import project_files, shown_path
from fixturesmith._core.settings import project_root
from fixturesmith._ledger.formats import FORMATS
from fixturesmith._shape.file import SUFFIX as SHAPE_SUFFIX

SUFFIXES = (".py", *(suffix for each in FORMATS for suffix in each.suffixes))
# .pre-commit-hooks.yaml has the same pattern, and a test keeps the two in step.
TEST_PATH = re.compile(
    r"(^|/)(tests?|testing|fixtures?|test_?data)/|(^|/)(test_[^/]*|[^/]*_test|tests|conftest)\.\w+$"
)


def select_files(given: Sequence[Path]) -> tuple[list[Path], list[Path]]:
    """The files to check, and those that were named but are of another type.

    The project as a whole means its tests. So does a shape file, a baseline or pyproject.toml:
    pre-commit passes only the files that changed, and one of these can make any fixture fail.
    """
    root = project_root()
    files: list[Path] = []
    is_whole = not given
    for path in given:
        if not path.exists():
            raise Error("cannot-read", f"{shown_path(path)}: no such file or folder.")
        if _is_shape(path) or path.name in ("pyproject.toml", BASELINE) or path.resolve() == root:
            is_whole = True
        else:
            files += project_files(path, SUFFIXES) if path.is_dir() else [path]
    if is_whole:
        files += _test_files(root)
    files = list({path.resolve(): path for path in files if not _is_shape(path)}.values())
    others = [path for path in files if path.suffix.lower() not in SUFFIXES]
    return [path for path in files if path not in others], others


def _test_files(root: Path) -> list[Path]:
    """The files in test folders or with test names, and each shape file's own fixture."""
    files = project_files(root, SUFFIXES)
    stems = {str(path).removesuffix(SHAPE_SUFFIX) for path in files if _is_shape(path)}
    return [
        path
        for path in files
        if TEST_PATH.search(path.relative_to(root).as_posix()) or str(path.with_suffix("")) in stems
    ]


def _is_shape(path: Path) -> bool:
    return path.name.endswith(SHAPE_SUFFIX)
