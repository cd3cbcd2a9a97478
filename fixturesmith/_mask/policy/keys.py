"""Telling the keys of a record that are data from those that name fields.

A field's name is never changed for what some value says: code reads fields by name.
"""

from collections.abc import Container

from fixturesmith._core import paths
from fixturesmith._mask.policy.columns import ColumnTexts
from fixturesmith._mask.text.field_names import hint_of_key, names_a_group
from fixturesmith._mask.text.patterns import private_spans
from fixturesmith._mask.text.spans import Kind
from fixturesmith._mask.text.words import everyday_share, fold, is_full_name


def is_plainly_data(key: str) -> bool:
    """`ada@rijn.nl` and `/home/ada` are. `spark.io` is no host, and a long name is no secret."""
    kinds = {span.kind for span in private_spans(key)}
    if "/" not in key and not key.endswith((".com", ".org")):
        kinds.discard(Kind.HOST)
    if everyday_share(key):
        kinds.discard(Kind.SECRET)
    return bool(kinds)


def keys_that_are_people(column: ColumnTexts, people: Container[str]) -> list[str]:
    """`users: {"ada": ...}`, or a column for each person. `people` are folded whole values."""
    rare = [key for key in column.keys if not everyday_share(key) and not hint_of_key(key)]
    names = list(filter(is_full_name, rare))
    if column.place.path == paths.ROOT:
        # Among headers in another language, any two capitalised words look like a name.
        others = [key for key in column.keys if key not in names]
        are_english = 2 * sum(everyday_share(key) >= 0.5 for key in others) > len(others)
        if len(names) > 1 and are_english:
            return names
        return [name for name in names if fold(name) in people]
    last = paths.split(column.place.path)[-1]
    if isinstance(last, str) and names_a_group(last):
        return rare if 2 * len(rare) > len(column.keys) else []
    named = sum(fold(key) in people or key in names for key in rare)
    return rare if named > 1 and 3 * named > 2 * len(column.keys) else []
