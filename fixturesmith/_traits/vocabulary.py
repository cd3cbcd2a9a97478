"""What English words in a name or a value suggest. They rank questions, and decide nothing else."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher

from fixturesmith._core.names import words_of

# The reasons for which a row may not count. Each pattern matches the start of a word.
FAILED, UNDONE, UNFINISHED, NOT_REAL = "failed", "undone", "unfinished", "not real"
_EXCLUSIONS = {
    FAILED: re.compile("fail|error|crash|abort|timed|timeout|declin|reject|denied|invalid|bounce"),
    UNDONE: re.compile("void|cancel|delet|revers[ae]|refund|expir|archiv|supersed|dup"),
    UNFINISHED: re.compile(
        "pending|draft|skip|queued|progress|incomplete|unpaid|trial|paused|retr[yi]|attempt"
    ),
    NOT_REAL: re.compile(
        "(sub)?total$|test$|testing|sandbox|synthetic|dry|demo$|warm|internal|transfer|.*bots?$|crawler|spam"
    ),
}
_OUTFLOW = re.compile("refund|return|revers[ae]|chargeback|credit$|debit$|withdraw")
# These hold such words, and say nothing of the kind.
_MEANS_OF_PAYMENT = re.compile("(credit|debit) card|direct (credit|debit)|(bank|wire) transfer")
_OPPOSITES = (
    *({"income", "expense"}, {"credit", "debit"}, {"deposit", "withdrawal"}, {"buy", "sell"}),
    *({"in", "out"}, {"inbound", "outbound"}, {"sent", "received"}, {"start", "end"}),
)
_DEDUCTION = re.compile("fees?$|commission|discount|promo|coupon|rebate|refund")
_QUANTITY = re.compile("qty|quantity|units|count$|items|seats|copies")
_YES_AND_NO = ({"true", "false"}, {"yes", "no"}, {"y", "n"}, {"t", "f"}, {"1", "0"})
_UNIT = re.compile("currency|ccy|units?$")
_ANCESTOR = re.compile("parent|prev")
# Any longer text is a sentence, in which one word says little.
_MAX_WORDS = 4
_MIN_LIKENESS = 0.85


def _has(pattern: re.Pattern[str], text: object) -> bool:
    words = words_of(str(text))
    if len(words) > _MAX_WORDS or _MEANS_OF_PAYMENT.search(" ".join(words)):
        return False
    return any(map(pattern.match, words))


def exclusion_in(text: object) -> str | None:
    """Why rows with this value, or with a field of this name, may not count."""
    return next((reason for reason, words in _EXCLUSIONS.items() if _has(words, text)), None)


def suggests_an_outflow(text: object) -> bool:
    """Whether an amount with this label may go the other way, though it has no sign."""
    return _has(_OUTFLOW, text)


def suggests_a_deduction(name: str) -> bool:
    return _has(_DEDUCTION, name)


def suggests_a_quantity(name: str) -> bool:
    return _has(_QUANTITY, name)


def suggests_a_unit(name: str) -> bool:
    return _has(_UNIT, name)


def suggests_an_ancestor(name: str) -> bool:
    return _has(_ANCESTOR, name)


def are_yes_and_no(values: Iterable[object]) -> bool:
    return {str(value).lower() for value in values} in _YES_AND_NO


def has_an_opposite(value: object, others: Iterable[object]) -> bool:
    return any({str(value).lower(), str(other).lower()} in _OPPOSITES for other in others)


def misspelling_of(text: str, candidates: Iterable[str]) -> str | None:
    """The first that differs from the text only in case, punctuation or a letter or two."""
    letters, digits = "".join(words_of(text)), re.findall(r"\d+", text)
    for candidate in candidates:
        # `gpt-4` is no misspelling of `gpt-5`.
        if letters and re.findall(r"\d+", candidate) == digits:
            likeness = SequenceMatcher(None, letters, "".join(words_of(candidate))).ratio()
            if likeness >= _MIN_LIKENESS:
                return candidate
    return None
