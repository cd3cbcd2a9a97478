"""Arbitrary ledgers for property tests. A new kind of value or structure belongs here."""

import random

from hypothesis import strategies as st

KEYS = st.sampled_from(["a", "b", "c", "id", "ts", "x.y", ""])
SCALARS = st.one_of(
    st.none(),
    st.booleans(),
    st.integers(-2, 3),
    st.sampled_from([0.5, 1.0, -0.0, 10**30]),
    st.sampled_from(
        ["", "on", "off", "007", "1", "1,5", "é\n", '{"k": 1}', '{"k": null}', "[1]", "{"]
    ),
    st.sampled_from(
        ["2026-01-01", "2026-01-02T03:04:05Z", "2026-01-03T00:00:00+09:00", "01/02/2026"]
    ),
)
VALUES = st.recursive(
    SCALARS,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=5,
)
ROWS = st.dictionaries(KEYS, VALUES, max_size=4)


@st.composite
def json_ledgers(draw):
    """A few kinds of row, repeated unevenly, so that invariants have support and exceptions."""
    kinds = draw(st.lists(ROWS, min_size=1, max_size=6))
    chance = random.Random(draw(st.integers(0, 1000)))
    weights = [chance.choice([1, 5, 30]) for _ in kinds]
    picks = chance.choices(range(len(kinds)), weights, k=draw(st.integers(1, 90)))
    is_tagged = draw(st.booleans())
    return [
        kinds[pick] | ({"kind": f"k{pick}", "seq": n} if is_tagged else {})
        for n, pick in enumerate(picks)
    ]
