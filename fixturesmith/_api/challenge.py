"""`fixturesmith.challenge`."""

from collections.abc import Iterable
from dataclasses import replace

from fixturesmith._api.separate import RuleLike, SourceLike, Takes, source_of
from fixturesmith._challenge.result import Challenge
from fixturesmith._challenge.run import ChallengeRequest, challenging
from fixturesmith._core.settings import load_settings
from fixturesmith._rules.loading import load_rule


def challenge(
    source: SourceLike,
    rule: RuleLike,
    *,
    settled: Iterable[str] = (),
    all: bool = False,
    takes: Takes | None = None,
    via: RuleLike | None = None,
    seconds: float | None = None,
    no_mask: bool | None = None,
    allow_effects: bool = False,
) -> Challenge:
    """Find the other reasonable versions of a rule that give another answer on the ledger.

    `source` is a Shape, or the path of a shape file or a ledger. The result's `rivals` are the open
    questions, the likeliest first. `settled` closes more than the project's setting does, and
    `all=True` adds the unlikely ones. A rule that uses the network or changes a file is stopped,
    unless `allow_effects=True`. The other arguments are as for `separate`.
    """
    loaded = load_rule(rule, takes, via)
    opened = source_of(source, no_mask=no_mask, mentioned=loaded.hints.strings)
    ids = [settled] if isinstance(settled, str) else list(settled)
    # A Shape has no settings of its own.
    ids += load_settings(opened.shape.name).settled
    opened = replace(opened, settings=opened.settings.overridden({"settled": ids}))
    request = ChallengeRequest(all, seconds, allow_effects=allow_effects)
    with challenging(opened, loaded, request) as outcome:
        return outcome.challenge
