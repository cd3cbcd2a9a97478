"""What a field's name says about its values.

The last word decides: `sender_phone` holds phone numbers, and `phone_type` holds terms.
"""

import re
import unicodedata
from functools import lru_cache

from fixturesmith._core import paths
from fixturesmith._mask.text.field_words import LAST_WORDS, PAIRS, PARTS, Hint, Holds
from fixturesmith._mask.text.spans import Kind

_BY_LAST_WORD = {word: hint for hint, words in LAST_WORDS.items() for word in words.split()}
_BY_PAIR = [(re.compile(rf"\b(?:{pairs})$"), hint) for hint, pairs in PAIRS.items()]
_BY_PART = [(re.compile(parts), hint) for hint, parts in PARTS.items()]

# Last words that leave the decision to the word before them: `card_number`, `password_old`.
_NEUTRAL = re.compile(r"addr(ess)?|hash|ids?|list|names?|no|nr|num|number|alt|from|new|old|to|work")
# Only the ends of a very long key are read, since the work grows with the square of its words.
_MAX_READ = 100
# Keys that only give a value's type, as MongoDB, DynamoDB, Firestore and Avro write them.
_WRAPPER = re.compile(
    r"[$#].*|[SNLM]|(?:string|integer|int|long|double|timestamp)Value|string|long"
)
_WORDS = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+")


@lru_cache(maxsize=1 << 14)
def hint_of_key(key: str) -> Hint | None:
    if "@" in key[1:]:  # an address, unlike `@timestamp`
        return None
    if len(key) > 2 * _MAX_READ:
        key = f"{key[:_MAX_READ]} {key[-_MAX_READ:]}"
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", key))
    plain = unicodedata.normalize("NFC", re.sub(r"\(.*\)", "", plain))
    for pattern, hint in _BY_PART:
        if pattern.search(plain.casefold()):
            return hint
    words = [word.lower() for word in _WORDS.findall(plain)]
    # `Type of transaction` is a type, but `date of birth` is no ordinary date.
    if len(words) > 2 and words[1] in ("of", "de") and _hint_of_words(words) is not Kind.BIRTH:
        return _hint_of_words(words[:1]) or _hint_of_words(words)
    return _hint_of_words(words)


def _hint_of_words(words: list[str]) -> Hint | None:
    if not words:
        return None
    for pattern, paired in _BY_PAIR:
        if pattern.search(" ".join(words)):
            return paired
    *before, last = words
    if last.isdigit():  # `last4`, `phone_e164`, `phone2`
        joined = "".join(words[-2:])
        return _BY_LAST_WORD.get(joined) or _hint_of_words(words[: -2 if joined == "e164" else -1])
    own = _BY_LAST_WORD.get(last) or _BY_LAST_WORD.get(last.removesuffix("s"))
    earlier = _hint_of_words(before) if _NEUTRAL.fullmatch(last) else None
    # `user_id` is a person and `order_no` an id, but `comment_id` is no comment.
    if isinstance(earlier, Kind) and earlier is not Kind.TEXT:
        return Kind.NAME if (earlier, last) == (Kind.ACCOUNT, "name") else earlier
    carried = Holds.TERMS if last in ("name", "from", "to") else Holds.IDS
    return earlier if earlier is carried else own


def names_a_group(key: str) -> bool:
    """Whether a key stands for several people: `users`, `by_owner`, `read_by`."""
    words = [word.lower() for word in _WORDS.findall(key)]
    if words[-1:] == ["by"] and words[0] not in ("order", "group", "sort"):
        return True
    is_several = key.lower().endswith(("s", "people")) or not {"by", "per"}.isdisjoint(words[:-1])
    return is_several and hint_of_key(key) is Kind.PERSON


def hint_of_path(path: str) -> Hint | None:
    """The hint of a field's own name, or of its parent's: `author.name`, `address.line1`."""
    keys = [step for step in paths.split(path) if isinstance(step, str)]
    while len(keys) > 1 and _WRAPPER.fullmatch(keys[-1]):
        keys.pop()
    if not keys:
        return None
    own = hint_of_key(keys[-1])
    if len(keys) == 1:
        return own
    if keys[-1].lower() in ("value", "first", "last") or _NEUTRAL.fullmatch(keys[-1].lower()):
        outer = hint_of_key(f"{keys[-2]} {'name' if own is Holds.QUANTITIES else keys[-1]}")
        outer = outer or hint_of_key(keys[-2])
        return outer if isinstance(outer, Kind) and outer is not Kind.TEXT else own
    outer = hint_of_key(keys[-2])
    return own or (outer if outer in (Kind.ADDRESS, Kind.SECRET, Kind.PHONE) else None)
