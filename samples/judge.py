"""A judge for posts.jsonl.

`comment_kind` is written when a link card is tried, `link_card` only when it is attached.
"""


def card_days(rows):
    """On how many days did a post go out with a link card?"""
    return len({row["ts"][:10] for row in rows if "link_card" in row})


def tried_days(rows):
    """The count that is easy to write by mistake: it includes refused cards."""
    return len({row["ts"][:10] for row in rows if "comment_kind" in row})
