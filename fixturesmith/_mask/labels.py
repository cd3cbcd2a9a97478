"""Values that are private by the label before them: `token=...`, `--user ada`, `"pin": 1`."""

import re
from collections.abc import Iterator, Sequence

from fixturesmith._mask import looks
from fixturesmith._mask.hints import hint_of_key
from fixturesmith._mask.kinds import Kind, Span

_LABEL = re.compile(
    r"""(?<![\w.-])([\w.-]{1,60}+)(?:=|["']?:(?![/:]) ?|>|(?P<space> +))(?P<quote>["']?)"""
)
_BARE_VALUE = re.compile(r"""[^\s&;,"'#<{}]+""")
# In a URL's query these names hold secrets, though as fields they seldom do.
_QUERY_SECRETS = ("key", "code", "state", "session", "nonce", "ticket", "hash", "t", "k", "s")
# Labels of LDAP, OAuth and command lines, which would say less as the name of a field.
_PEOPLE = ("uid", "cn", "sub", "-u")
# In a sentence, `user` is mostly just a word: `user hangup`.
_BEFORE_A_USER = ("for ", "as ", "nvalid ", "nknown ")
has_label = re.compile(r"[=:>]|-\w+ |user ").search


def labelled_spans(text: str) -> Iterator[Span]:
    end = 0
    for label in _LABEL.finditer(text):
        name = label[1].lower()
        if label.start() < end or (label["space"] and not _needs_no_sign(label)):
            continue
        is_vague = name in _QUERY_SECRETS and text.endswith(("?", "&", "#"), 0, label.start())
        kind = Kind.SECRET if is_vague else _kind_of_label(label[1])
        is_assigned = "=" in label[0]
        if kind is None or (kind is Kind.TEXT and not is_assigned):
            continue
        value = _value_after(label)
        is_any_secret = kind is Kind.SECRET and not is_vague and (is_assigned or name[0] == "-")
        if is_any_secret or _is_particular(value, is_assigned=is_assigned):
            end = label.end() + len(value)
            if not looks.is_empty(value) and not value.startswith("-"):
                yield Span(label.end(), end, kind)


def item_labels(items: Sequence[object], *, is_nested: bool) -> dict[int, str]:
    """By index, the items that the one before labels: ["--user", "ada"], [["pin", 1], ...]."""
    labels = {}
    for at, label in enumerate(items[:-1]):
        if not isinstance(label, str):
            continue
        if label.startswith("-") and " " not in label and "=" not in label:
            is_label = _kind_of_label(label) is not None
        else:
            is_label = len(items) == 2 and _is_pair(label, items[1], is_nested=is_nested)
        if is_label and not str(items[at + 1]).startswith("-"):
            labels[at + 1] = "user" if label.lower() in _PEOPLE else label
    return labels


def _is_pair(label: str, value: object, *, is_nested: bool) -> bool:
    """["email", "phone"] is a list of two terms, and ["user", "auditor"] may be."""
    kind = _kind_of_label(label) if len(label) <= 30 and " " not in label else None
    is_sure = kind is Kind.SECRET or (is_nested and kind is not None)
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
    is_general = looks.is_common if is_assigned else looks.is_ordinary
    words = looks.words_of(value)
    return not all(map(is_general, words)) and (is_assigned or not hint_of_key(value))
