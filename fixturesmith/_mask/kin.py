"""Fields that are private by what they share with another, and objects keyed by people."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from fixturesmith._core import paths
from fixturesmith._mask import looks
from fixturesmith._mask.codes import TELLING_DIGITS
from fixturesmith._mask.columns import Column, Place
from fixturesmith._mask.hints import Public, hint_of_key, names_a_group
from fixturesmith._mask.kinds import Kind
from fixturesmith._mask.plans import Plan

# Numbers of fewer digits are shared by chance, and so are fewer numbers.
_LEAST_DIGITS = 4
_LEAST_SHARED = 3
# How many keys, and how many values, a field is judged by.
_KEYS_JUDGED = 20
_VALUES_JUDGED = 200


def kindred_plans(columns: Sequence[Column], plans: Mapping[Place, Plan]) -> dict[Place, Plan]:
    """The plans that change once the other fields are known."""
    people: set[str] = set()
    ids: dict[str, Kind] = {}
    for column in columns:
        plan = plans[column.place]
        if plan.texts is Kind.PERSON:
            people.update(column.texts)
        if (kind := plan.numbers or plan.texts) in (Kind.PERSON, Kind.ACCOUNT):
            values = map(str, {*column.texts, *column.numbers})
            ids.update(dict.fromkeys(filter(_is_short_id, values), kind))

    changed = {}
    for column in columns:
        plan = plans[column.place]
        if plan.kept:
            continue
        if _is_keyed_by_people(column, people):
            changed[column.place] = replace(plan, keys=Kind.NAME)
        elif ids and _may_hold_ids(plan) and (kind := _shared_kind(column, ids)):
            changed[column.place] = replace(plan, texts=kind, numbers=kind)
    return changed


def could_name_someone(key: str) -> bool:
    return not hint_of_key(key) and not all(map(looks.is_ordinary, looks.words_of(key)))


def _is_keyed_by_people(column: Column, people: set[str]) -> bool:
    """`users: {"ada": ...}`, and any object most of whose keys are people."""
    if not column.keys or column.place.path == paths.ROOT:
        return False
    last = paths.split(column.place.path)[-1]
    keys = column.keys[:_KEYS_JUDGED]
    rare = list(filter(could_name_someone, keys))
    if isinstance(last, str) and names_a_group(last):
        return 2 * len(rare) > len(keys)
    named = sum(key in people or looks.is_full_name(key) for key in rare)
    return named > 1 and 3 * named > 2 * len(keys)


def _may_hold_ids(plan: Plan) -> bool:
    is_open = not (plan.texts or plan.numbers or plan.time_layout)
    return is_open and plan.hint in (None, Public.IDENTIFIER)


def _shared_kind(column: Column, ids: Mapping[str, Kind]) -> Kind | None:
    """`referrer` holds the numbers of `user_id`, and a join on them must still work."""
    values = {*column.texts[:_VALUES_JUDGED], *map(str, column.numbers[:_VALUES_JUDGED])}
    kinds = [ids[value] for value in values & ids.keys()]
    return min(kinds) if len(kinds) >= max(_LEAST_SHARED, 0.8 * len(values)) else None


def _is_short_id(text: str) -> bool:
    return _LEAST_DIGITS <= len(text) < TELLING_DIGITS and text.isdecimal()
