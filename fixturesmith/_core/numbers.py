"""Numbers written as text: `-$1,259.59`, `1.234,56`, `11'373.94`, `(12.50)`, `8.1E+01`.

The layout of such a number is its decimal mark, "." or ",".
"""

import re
from decimal import Decimal

NUMBER_LAYOUTS = (".", ",")

_CURRENCY = "[$€£¥₩₹]"
_MINUS = re.compile("[-−(]")
_SPACE = "[ \u00a0\u202f]"


def _number_pattern(mark: str) -> str:
    group = "[{}'’ \u00a0\u202f]".format("," if mark == "." else ".")
    whole = rf"(?:[0-9]{{1,40}}|[1-9][0-9]{{0,2}}(?:{group}[0-9]{{3}}){{1,12}})"
    return (
        r"(?![0-9]{1,3}(?:\.[0-9]{3}){3}\Z)"  # an IP address, more likely than billions
        rf"(?P<before>\(?[-+−]?(?:{_CURRENCY}{_SPACE}?-?)?)"
        rf"(?P<whole>{whole})(?:[{mark}](?P<fraction>[0-9]{{1,40}}))?"
        # `12e45` is more likely an id, so an exponent needs a fraction or a sign.
        r"(?P<exponent>[eE](?(fraction)[-+]?|[-+])[0-2]?[0-9]{1,2})?"
        rf"(?P<after>(?:{_SPACE}?(?:{_CURRENCY}|%))?[-)]?)"
    )


_PATTERNS = {mark: re.compile(_number_pattern(mark)) for mark in NUMBER_LAYOUTS}


def parse_number(text: str, mark: str) -> Decimal | None:
    match = _PATTERNS[mark].fullmatch(text.strip())
    if not match:
        return None
    before, whole, fraction, exponent, after = match.groups("")
    sign = "-" if _MINUS.search(before + after) else ""
    digits = whole if whole.isdigit() else re.sub(r"\D", "", whole)
    return Decimal(f"{sign}{digits}.{fraction}{exponent}")


def write_number(number: Decimal | float, mark: str, like: str, places: int = 0) -> str:
    """`number` with the decimals, grouping, padding, exponent and currency of `like`.

    It has at least `places` decimals.
    """
    model = _PATTERNS[mark].fullmatch(like.strip())
    if not model:
        return str(number)
    places = max(places, len(model["fraction"] or ""))
    size = Decimal(str(number)).copy_abs()
    digits, exponent = f"{size:,.{places}f}", ""
    if written := model["exponent"]:
        digits, _, power = f"{float(size):.{places}e}".partition("e")
        plus = "+" if "+" in written or not places else ""
        width = len(written[1:].lstrip("+-"))
        exponent = written[0] + ("-" if int(power) < 0 else plus) + f"{abs(int(power)):0{width}}"
    whole, _, fraction = digits.partition(".")
    whole = whole.replace(",", re.sub(r"\d", "", model["whole"])[:1])
    if model["whole"].startswith("0"):
        whole = whole.zfill(len(model["whole"]))
    before, after = model["before"], model["after"]
    was_negative = bool(_MINUS.search(before + after))
    if number < 0 and not was_negative:
        before = "-" + before.lstrip("+")
    elif number >= 0 and was_negative:
        before, after = (re.sub("[-−()]", "", side) for side in (before, after))
    fraction = mark + fraction if places else ""
    return like.replace(model[0], before + whole + fraction + exponent + after)
