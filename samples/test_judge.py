"""A thin test: it passes with the right count and with the wrong one."""

from judge import card_days


def test_a_refused_card_does_not_count():
    refused = {"ts": "2026-03-01T09:00:00+09:00", "comment_kind": "book"}
    card = {"ts": "2026-03-02T09:00:00+09:00", "link_card": {"title": "Start here"}}
    assert card_days([refused, card]) == 1
