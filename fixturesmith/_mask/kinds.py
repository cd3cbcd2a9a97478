"""The kinds of private value, and where one stands in a text."""

from enum import StrEnum
from typing import NamedTuple


class Kind(StrEnum):
    """Why a value is masked. Reports print these names."""

    EMAIL = "email"
    PERSON = "person"
    # A payee, or capitalised words that may well name a person.
    NAME = "name"
    PHONE = "phone"
    IP = "ip"
    HOST = "host"
    ACCOUNT = "account"
    ADDRESS = "address"
    BIRTH = "birth-date"
    SECRET = "secret"
    TEXT = "text"
    # Masked only because of `mask` or `mask-all`.
    CHOSEN = "chosen"
    TIME = "time"


class Span(NamedTuple):
    start: int
    end: int
    kind: Kind
