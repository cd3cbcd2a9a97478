"""A command as the user's shell wants it typed."""

import os
import re
import shlex
import subprocess
from collections.abc import Sequence

_SPECIAL_IN_CMD = re.compile(r'[()%!^"<>&|]')


def command_line(arguments: Sequence[str]) -> str:
    quoted = for_cmd if os.name == "nt" else for_sh
    return " ".join(map(quoted, ["fixturesmith", *arguments]))


def for_sh(word: str) -> str:
    if word.isprintable():
        return shlex.quote(word)
    # The command must stay on one line.
    escaped = (c if c.isprintable() and c not in "'\\" else f"\\x{ord(c):02x}" for c in word)
    return f"$'{''.join(escaped)}'"


def for_cmd(word: str) -> str:
    """Quoted twice: for the program's own parser, and then for `cmd`, which reads it first."""
    if _SPECIAL_IN_CMD.search(word) and not re.search(r'["%!]|\\$', word):
        return f'"{word}"'  # inside quotes the others mean nothing, and this reads better
    quoted = subprocess.list2cmdline([word])
    return _SPECIAL_IN_CMD.sub(r"^\g<0>", quoted) if _SPECIAL_IN_CMD.search(word) else quoted
