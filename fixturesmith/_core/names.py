"""The words in a name, whether it is written `amount_paid`, `amountPaid` or `Amount paid`."""

import re

_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
_LETTERS = re.compile(r"[^\W\d_]+")


def split_words(name: str) -> list[str]:
    """The words as they are written, without digits: `Task` and `End` for `TaskEnd2`."""
    return _LETTERS.findall(_CAMEL_HUMP.sub(" ", name))


def words_of(name: str) -> list[str]:
    """The words in lower case."""
    return [word.lower() for word in split_words(name)]
