"""When masking breaks something, the fewest fields whose real values restore it."""

from collections.abc import Callable, Iterable, Sequence

from fixturesmith._core import paths
from fixturesmith._core.rows import Row
from fixturesmith._edit.edited_row import EditedRow, find


def fields_to_keep(
    fields: Iterable[str], pairs: Sequence[tuple[Row, Row]], works: Callable[[list[Row]], bool]
) -> list[str]:
    """`pairs` are real rows with their masked forms, and `works` accepts the real ones.

    The list is empty if the fault is not in the values: a masked key, say.
    """

    def restored(kept: list[str]) -> list[Row]:
        rows = []
        for real, masked in pairs:
            changes = [change for path in kept for change in find(real, path)]
            rows.append(EditedRow.of(masked).changed(changes).row)
        return rows

    kept = [path for path in fields if any(find(a, path) != find(b, path) for a, b in pairs)]
    if not works(restored(kept)):
        return []
    # Outer fields go first, since what is needed may lie inside them.
    for path in sorted(kept, key=lambda path: len(paths.split(path))):
        fewer = [other for other in kept if other != path]
        if works(restored(fewer)):
            kept = fewer
    return kept


def keep_flags(names: Iterable[str]) -> str:
    """The flags as a user would type them."""
    quoted = (name if name.replace(".", "").isidentifier() else repr(name) for name in names)
    return " ".join(f"--keep {name}" for name in quoted)
