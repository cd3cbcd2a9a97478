"""A quick look at text, to skip the slow reading of what can hold no row."""

import re
from functools import lru_cache

from fixturesmith._check.recognise import Recogniser, top_fields
from fixturesmith._shape.model import Shape

# "key": ..., row["key"], ("key", ...) as in setdefault, and KEY = "key".
_QUOTED_KEY = re.compile(r"""["']([^"'\\\n]+)(?=\\*["'] *(?:[:\]\r\n#]|, *[\w{["']))""")
_KEYWORD = re.compile(r"[(,]\s*(\w+) ?=(?!=)")
_TAKES_KEYWORDS = re.compile(r"\*\*|[dD]ict\(|\.update\(")


def may_hold_rows(source: str, known: Recogniser) -> bool:
    """Whether all the keys in Python source, put into one dict, could make it a row."""
    keys = set(_QUOTED_KEY.findall(source))
    if _TAKES_KEYWORDS.search(source):
        keys.update(_KEYWORD.findall(source))
    return known.could_make_row(keys, source) or may_hold_csv(source, known)


def may_hold_csv(text: str, known: Recogniser) -> bool:
    return any(_header(shape).search(text) for shape in known.shapes if shape.kind == "csv")


@lru_cache(maxsize=256)
def _header(shape: Shape) -> re.Pattern[str]:
    """Matches a column's name beside a delimiter; or, with no header, as many delimiters."""
    columns = top_fields(shape)
    delimiter = r"(?:[,;|\t]|\\t)"
    if all(re.fullmatch(r"column_\d+", name) for name in columns):
        return re.compile(rf"\d(?:[^,;|\t\n]{{0,80}}+{delimiter}){{{len(columns) - 1}}}")
    name = f"(?:{'|'.join(map(re.escape, columns))})"
    return re.compile(rf"""{name}[\\" ]*{delimiter}[\\" ]*{name}""")
