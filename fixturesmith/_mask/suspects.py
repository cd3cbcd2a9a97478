"""Which values are worth reporting when `audit` finds them in a file.

`doubt_about` does not ask the policy, so it can show what the policy misses.
"""

import re

from fixturesmith._mask.policy.policy import Policy
from fixturesmith._mask.text import words
from fixturesmith._mask.text.field_names import hint_of_path
from fixturesmith._mask.text.field_words import Holds
from fixturesmith._mask.text.patterns import HARMLESS_HOST
from fixturesmith._mask.text.quantities import LONG_DIGITS, is_empty, is_quantity, whole_digits
from fixturesmith._mask.text.spans import Kind

RARE, IDENTIFYING = "rare", "identifying"
# A whole number from here on may be a postcode or somebody's number.
MIN_SUSPECT_NUMBER = 10_000
_MAX_RARE_COUNT = 2
# A shorter code turns up by chance: `v12`. So does a shorter phrase of everyday words.
_MIN_CODE_LENGTH = 5
_MIN_PHRASE_WORDS = 5
_COORDINATE = re.compile(r"-?[1-9]\d{0,2}\.\d{5,8}(?<!00)")
_OLD_DAY = re.compile(r"19\d\d[-/.]\d\d?[-/.]\d\d?(?:T00:00.*)?|\d\d?[-/.]\d\d?[-/.]19\d\d")


def is_distinctive(text: str, kind: str, policy: Policy) -> bool:
    """Whether finding a masked value in a file means that it has leaked, and is no chance."""
    found = words.folded_words(text)
    if len(set("".join(found))) < 2:  # 0000000
        return False
    if kind in (Kind.EMAIL, Kind.IP) or sum(map(str.isdigit, text)) >= LONG_DIGITS:
        is_masked_amount = kind == Kind.CHOSEN and is_quantity(text) and not text.isdigit()
        return kind != Kind.TIME and not is_masked_amount
    if is_quantity(text) or words.fold(text) in policy.values.public:
        return False
    if len(found) >= _MIN_PHRASE_WORDS or words.UNSPACED.search(text):
        return len(found) > 1
    own = [word for word in found if not (word.isdigit() or words.is_everyday(word))]
    own = [word for word in own if word not in policy.field_words]
    return any(len(word) >= (3 if word.isalpha() else _MIN_CODE_LENGTH) for word in own)


def doubt_about(text: str, count: int, path: str) -> str | None:
    """Why a value that occurs so often in a field might say who a row is about."""
    hint = hint_of_path(path)
    if is_empty(text) or hint is Holds.QUANTITIES:
        return None
    if is_quantity(text):
        digits = whole_digits(text)
        is_long = len(digits) >= len(str(MIN_SUSPECT_NUMBER)) and not digits.endswith("00")
        is_personal = is_long or _COORDINATE.fullmatch(text) or _OLD_DAY.fullmatch(text)
        return IDENTIFYING if is_personal else None
    if words.is_plain(text) or HARMLESS_HOST.search(text):
        return None
    if words.is_full_name(text) or (hint is not Holds.TERMS and words.everyday_share(text) < 1):
        return IDENTIFYING
    return RARE if count <= _MAX_RARE_COUNT else None
