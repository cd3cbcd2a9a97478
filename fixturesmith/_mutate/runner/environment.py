"""The environment in which the tests import and read the copy instead of the project."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from fixturesmith._mutants.source import PythonFile
from fixturesmith._mutate.runner.copy import Copy
from fixturesmith._mutate.workspace import Workspace


def environment_for(
    root: Path, copy: Copy, workspace: Workspace, sources: Sequence[PythonFile]
) -> dict[str, str]:
    # A test run around this one must not lend it its identity.
    outer = ("PYTEST_CURRENT_TEST", "PYTEST_XDIST_", "PYTEST_DEBUG_TEMPROOT")
    given = {name: text for name, text in os.environ.items() if not name.startswith(outer)}
    moved = {name: moved_text(text, root, copy) for name, text in given.items()}
    listed = [Path(e).resolve() for e in given.get("PYTHONPATH", "").split(os.pathsep) if e]
    # An editable install is usually one of these entries.
    inside = [path for e in sys.path[1:] if (path := Path(e).resolve()).is_relative_to(root)]
    copied = [copy.moved(path) for path in (*_installed_from(root, sources), *listed, *inside)]
    search_path = dict.fromkeys(str(path) for path in copied if path.exists())
    return {
        "PYTHONHASHSEED": "0",
        **moved,
        **dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(workspace.temporary)),
        "PYTHONPATH": os.pathsep.join(search_path),
    }


def moved_text(text: str, root: Path, copy: Copy) -> str:
    """An argument or a variable, with a path into the project turned into one into the copy."""
    option, mark, value = text.rpartition("=") if text.startswith("-") else ("", "", text)
    name, colons, test = value.partition("::")
    with suppress(OSError, ValueError):
        path = Path(name).resolve()
        if Path(name).is_absolute() and path.is_relative_to(root) and copy.moved(path).exists():
            return f"{option}{mark}{copy.moved(path)}{colons}{test}"
    return text


def _installed_from(root: Path, sources: Sequence[PythonFile]) -> Iterator[Path]:
    """The folders, such as src/, whose mutated code is also installed under the same name."""
    for source in sources:
        file = top = root / source.name
        while top.parent != root and (top.parent / "__init__.py").is_file():
            top = top.parent
        if (installed := _installed_as(top)) is None:
            continue
        twin = installed / file.relative_to(top)
        # A module of another project may have the same name, but not the same text.
        if twin.is_file() and twin.read_bytes() == file.read_bytes():
            yield top.parent


def _installed_as(top: Path) -> Path | None:
    spec = find_spec(top.stem) if top.stem.isidentifier() and top.stem != "__main__" else None
    if not spec or not spec.origin:
        return None
    return Path(spec.origin).parent if top.is_dir() else Path(spec.origin)
