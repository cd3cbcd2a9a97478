"""A quick look at Python source, to skip the slow reading of what can hold no row."""

import re
from functools import lru_cache

from fixturesmith._check.recognise import Recogniser

# "key": ..., row["key"], ("key", ...) as in setdefault, and KEY = "key".
_QUOTED_KEY = re.compile(r"""["']([^"'\\\n]+)(?=\\*["'] *(?:[:\]\r\n#]|, *[\w{["']))""")
_LAST_IN_TUPLE = re.compile(r"""["']([^"'\\\n]+)["'],?\s*\)""")
_KEYWORD = re.compile(r"[(,]\s*(\w+) ?=(?!=)")
_TAKES_KEYWORDS = re.compile(r"\*\*|[dD]ict\(|TypedDict|\.update\(")


def may_hold_rows(source: str, recogniser: Recogniser) -> bool:
    """Whether all the keys in Python source, put into one dict, could make it a row."""
    keys = set(_QUOTED_KEY.findall(source))
    if _TAKES_KEYWORDS.search(source):
        keys.update(_KEYWORD.findall(source))
    if "dict(zip(" in source:
        keys.update(_LAST_IN_TUPLE.findall(source))
    return recogniser.could_make_row(keys, source) or may_hold_csv(source, recogniser)


def may_hold_csv(text: str, recogniser: Recogniser) -> bool:
    tables = recogniser.known.tables
    return any(_header(tuple(each.columns), each.delimiter).search(text) for each in tables)


@lru_cache(maxsize=256)
def _header(columns: tuple[str, ...], given: str | None) -> re.Pattern[str]:
    """Matches a column's name beside a delimiter; or, with no header, as many delimiters."""
    marks = ",;|\t" + re.escape((given or ",")[0])
    delimiter = rf"(?:[{marks}]|\\t)"
    if all(re.fullmatch(r"column_\d+", name) for name in columns):
        return re.compile(rf"\d(?:[^{marks}\n]{{0,80}}+{delimiter}){{{len(columns) - 1}}}")
    name = f"(?:{'|'.join(map(re.escape, columns))})"
    gap = r"""[\\"'\s]*"""
    return re.compile(f"{name}{gap}{delimiter}{gap}{name}")
