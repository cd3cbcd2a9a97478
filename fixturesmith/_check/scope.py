"""What one project's settings say about a file: which shapes judge it, and what is ignored."""

from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from fixturesmith._check.ignores import expanded_codes, unknown_code
from fixturesmith._check.recognise import Recogniser
from fixturesmith._core.errors import Error
from fixturesmith._core.settings import load_settings
from fixturesmith._shape.model import Shape


class ProjectScope:
    """The `ignore` and `paths` settings of the project at `root`."""

    def __init__(self, root: Path, shapes: Sequence[Shape]) -> None:
        self.root = root
        self._ignore = load_settings(start=root).ignore
        for glob, codes in self._ignore.items():
            if problem := unknown_code(codes):
                raise Error("bad-settings", f'pyproject.toml: ignore."{glob}": {problem}')
        # A shape file knows best how its fixture was written; one from the first release does not.
        self._settings = {s: load_settings(s.name, root).overridden(s.reading) for s in shapes}
        self._recognisers: dict[tuple[Shape, ...], Recogniser] = {}

    def ignored_codes(self, file: Path) -> frozenset[str]:
        ignored: list[str] = []
        for glob, codes in self._ignore.items():
            if self._matches(file, [glob]):
                ignored += codes
        return expanded_codes(ignored)

    def judges(self, shape: Shape, file: Path) -> bool:
        globs = self._settings[shape].paths
        return not globs or self._matches(file, globs)

    def recogniser(self, shapes: tuple[Shape, ...]) -> Recogniser:
        if shapes not in self._recognisers:
            self._recognisers[shapes] = Recogniser({each: self._settings[each] for each in shapes})
        return self._recognisers[shapes]

    def _matches(self, file: Path, globs: Iterable[str]) -> bool:
        """A glob matches a file's name, its path from the root, or a folder above it."""
        path = file.parent.resolve() / file.name
        if path.is_relative_to(self.root):
            path = path.relative_to(self.root)
        names = [path.name, *(each.as_posix() for each in (path, *path.parents))]
        for glob in globs:
            plain = glob.removeprefix("./").rstrip("/")
            # `**/` also stands for no folder at all.
            for pattern in (plain, plain.replace("**/", "")):
                if any(fnmatchcase(name, pattern) for name in names):
                    return True
        return False
