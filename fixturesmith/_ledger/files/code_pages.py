"""Guesses the legacy code page of text that is not UTF-8.

A ledger may hold only a few names beyond ASCII, which is too little for a statistical detector. So
the usual code pages are first tried for whether they spell words of one language.
"""

import re
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from unicodedata import category

# In each table, the earlier code page wins a tie.
_LATIN = {
    "cp1252": (
        "àâæçéèêëîïôœùûü äöüßé áéíóúñüçàèòï áàâãçéêíóôõúü åäöéü æøåéüö áðéíóúýþæö àèéìòù äöõüšž "
        # Western names travel, so one ledger may mix these.
        "àáâãäåçèéëíîïñóôöúüß"
    ),
    "cp1250": "ąćęłńóśźż áčďéěíňóřšťúůýž áäčďéíĺľňóôŕšťúýž áéíóöőúüű čćđšž ăâîşţ",
    "cp1254": "çğıİöşüâîû",
    "cp1257": "ąčęėįšųūž āčēģīķļņšūž",
    "cp850": "äöüßé àâçéèêëîïôùûü áéíóúñü æøåäö",
    "mac_roman": "äöüßé àâçéèêëîïôùûü áéíóúñü æøåäö",
}
_SIGNS = "€£¥¢§°±µ·×÷©®™«»“”„‘’–—…•´¡¿ºª²³½¼¾№\xa0"
# Signs that stand between letters in real words.
_JOINERS = "’´·–—«»…°\xa0"
# The letters that make up about half of any text in each script.
_FREQUENT = {
    "cp1251": "оеаинтср",
    "cp866": "оеаинтср",
    "koi8_r": "оеаинтср",
    "cp1253": "αοιετσνςάί",
    "cp1255": "יוהלמרת",
    "cp1256": "اليمونر",
    "cp874": "านรอกเงมยล",
}
# The stored bytes of the everyday characters in each double-byte code page.
_EVERYDAY = {
    "cp949": rb"[\xa1\xa3\xb0-\xc8][\xa1-\xfe]",
    "gb18030": rb"[\xa1\xa3\xb0-\xd7][\xa1-\xfe]",
    "cp932": rb"[\x81-\x83\x88-\x97\xfa\xfb].|\x98[\x40-\x72]",
    "cp950": rb"[\xa1\xa4-\xc5].",
    "euc_jp": rb"[\xa1\xa4\xa5\xb0-\xcf][\xa1-\xfe]",
}
_WORD = re.compile(r"[A-Za-z]{0,20}+(?:[^\0-\x7f]++[A-Za-z]*+)++")
# What Polish and Turkish letters turn into: signs in mid-word, and Icelandic out of place.
_MISREAD = re.compile("[³ºª¾¼¥£][a-z]|[a-z]{2}[³¿¥£]|[a-z]þ|ý$|ý.*ý|^Ý")
_CONVINCING = 0.7


def guess_code_page(sample: bytes) -> str | None:
    judges: dict[str, Callable[[str, str], float]] = {
        **dict.fromkeys(_LATIN, _latin_share),
        **dict.fromkeys(_EVERYDAY, _everyday_share),
        **dict.fromkeys(_FREQUENT, _script_share),
    }
    sample = sample[:8192]
    scores = {page: judge(sample.decode(page, "replace"), page) for page, judge in judges.items()}
    # It is by far the most common, so one odd word doesn't unseat it.
    scores["cp1252"] *= 1.06
    best = max(scores, key=scores.__getitem__)
    if scores[best] >= _CONVINCING:
        return best
    # Names from several western languages fit no one alphabet.
    text = sample.decode("cp1252", "replace")
    if _share(text, partial(_is_latin_word, "cp1252", set(_LATIN["cp1252"]))) >= 0.5:
        return "cp1252"
    from charset_normalizer import from_bytes

    match = from_bytes(sample).best()
    # Only these leave the bytes of ASCII as they are, and the file's structure with them.
    return match.encoding if match and b"a,\n".decode(match.encoding, "replace") == "a,\n" else None


def _share(text: str, is_sound: Callable[[str], bool]) -> float:
    """The share of the words beyond ASCII that are sound."""
    words = _WORD.findall(text)
    return sum(map(is_sound, words)) / max(len(words), 1)


def _latin_share(text: str, page: str) -> float:
    alphabets = map(set, _LATIN[page].split())
    return max(_share(text, partial(_is_latin_word, page, alphabet)) for alphabet in alphabets)


def _is_latin_word(page: str, alphabet: set[str], word: str) -> bool:
    if page == "cp1252" and _MISREAD.search(word):
        return False
    core = word.strip(_SIGNS)
    foreign = [char for char in core if not char.isascii() and char not in _JOINERS]
    if not all(char in alphabet or char.lower() in alphabet for char in foreign):
        return False
    if any(a.islower() and b.isupper() and not b.isascii() for a, b in pairwise(core)):
        return False
    # A language in Latin letters has no words of accented letters alone, bar the likes of `à`.
    return len(foreign) < 2 or len(foreign) <= 0.75 * len(core)


def _script_share(text: str, page: str) -> float:
    def is_sound(word: str) -> bool:
        core = word.strip(_SIGNS)
        letters_only = all(category(char)[0] in "LM" for char in core)
        one_case = core.isupper() or core[1:] == core[1:].lower()
        return not core or (letters_only and one_case and not re.search("[A-Za-z]", core))

    letters = [char.lower() for char in text if not char.isascii() and char.isalpha()]
    frequent = sum(char in _FREQUENT[page] for char in letters) / max(len(letters), 1)
    return _share(text, is_sound) * min(0.6 + frequent * 0.8, 1.05) * (len(letters) > 1)


def _everyday_share(text: str, page: str) -> float:
    # The sample may end within a character.
    chars = [char for char in text[:-1] if not char.isascii()]
    pattern = re.compile(_EVERYDAY[page], re.DOTALL)
    everyday = sum(bool(pattern.fullmatch(char.encode(page, "replace"))) for char in chars)
    share = everyday / max(len(chars), 1)
    if page == "euc_jp" and re.search("[ぁ-ヶ]", text):
        share *= 1.01
    return share * (1 - 3 * text[:-1].count("\ufffd") / max(len(chars), 1))
