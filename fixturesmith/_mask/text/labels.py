"""Values that are private by the label before them: `token=...`, `--user ada`, `"pin": 1`."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from fixturesmith._mask.text.hints import hint_of_key
from fixturesmith._mask.text.quantities import is_empty
from fixturesmith._mask.text.spans import Kind, Span
from fixturesmith._mask.text.words import has_rare_word, is_all_wordlike

_LABEL = re.compile(
    r"""(?<![\w.-])([\w.-]{1,60}+)(?:=|["']?:(?![/:]) ?|>|(?P<space> +))(?P<quote>["']?)"""
)
_BARE_VALUE = re.compile(r"""[^\s&;,"'#<{}]+""")
# In a URL's query these names hold private values, though as fields they seldom do.
_QUERY_SECRETS = ("key", "code", "state", "session", "nonce", "ticket", "hash", "t", "k", "s")
_QUERY_KINDS = {
    **dict.fromkeys(_QUERY_SECRETS, Kind.SECRET),
    **dict.fromkeys(("q", "query", "search"), Kind.TEXT),
    "name": Kind.NAME,
}
# Labels of LDAP, OAuth and command lines, which would say less as the name of a field.
_PEOPLE = ("uid", "cn", "sub", "-u")
# In a sentence, `user` is mostly just a word: `user hangup`.
_BEFORE_A_USER = ("for ", "as ", "nvalid ", "nknown ")
_MAY_HAVE_LABEL = re.compile(r"[=:>]|-\w+ |user ")


def labelled_spans(text: str) -> Iterator[Span]:
    end = 0
    for label in _LABEL.finditer(text) if _MAY_HAVE_LABEL.search(text) else ():
        if label.start() < end or (label["space"] and not _needs_no_sign(label)):
            continue
        if span := _private_value_after(label):
            end = span.end
            value = text[span.start : span.end]
            if not is_empty(value) and not value.startswith("-"):
                yield span


def _private_value_after(label: re.Match[str]) -> Span | None:
    name, is_assigned = label[1].lower(), "=" in label[0]
    is_in_query = label.string.endswith(("?", "&", "#"), 0, label.start())
    guess = _QUERY_KINDS.get(name) if is_in_query else None
    kind = guess or _kind_of_label(label[1])
    if kind is None or (kind is Kind.TEXT and not is_assigned):
        return None
    value = _value_after(label)
    # Even an everyday word is a secret after `password=`.
    is_sure = kind is Kind.SECRET and not guess and (is_assigned or name[0] == "-")
    if is_sure or _is_particular(value, is_assigned=is_assigned):
        return Span(label.end(), label.end() + len(value), kind)
    return None


def item_labels(items: Sequence[object], *, is_nested: bool) -> dict[int, str]:
    """By index, the items that the one before labels: ["--user", "ada"], [["pin", 1], ...]."""
    labels = {}
    for at, (label, item) in enumerate(pairwise(items), 1):
        if not isinstance(label, str) or not may_be_label(label) or str(item).startswith("-"):
            continue
        is_flag = label.startswith("-") and "=" not in label
        if is_flag or (len(items) == 2 and _is_pair(label, item, is_nested=is_nested)):
            labels[at] = "user" if label.lower() in _PEOPLE else label
    return labels


def may_be_label(item: str) -> bool:
    is_short = len(item) <= 30 or item.startswith("-")
    return is_short and " " not in item and _kind_of_label(item) is not None


def _is_pair(label: str, value: object, *, is_nested: bool) -> bool:
    """["email", "phone"] is a list of two terms, and ["user", "auditor"] may be."""
    is_sure = is_nested or _kind_of_label(label) is Kind.SECRET
    return is_sure and _is_particular(str(value), is_assigned=False)


def _needs_no_sign(label: re.Match[str]) -> bool:
    if label[1] == "user":
        return label.string.endswith(_BEFORE_A_USER, 0, label.start())
    return label[1].startswith("--") or label[1] == "-u"


def _kind_of_label(label: str) -> Kind | None:
    hint = Kind.PERSON if label.lower() in _PEOPLE else hint_of_key(label)
    return hint if isinstance(hint, Kind) else None


def _value_after(label: re.Match[str]) -> str:
    text, start = label.string, label.end()
    if label["quote"] and (end := text.find(label["quote"], start)) >= 0:
        return text[start:end].rstrip()
    value = _BARE_VALUE.match(text, start)
    return value[0] if value else ""


def _is_particular(value: str, *, is_assigned: bool) -> bool:
    """`user:ada` names someone. `user:suspended` and `auth:login` are terms."""
    if is_assigned:
        return has_rare_word(value)
    return not is_all_wordlike(value) and not hint_of_key(value)
