"""Cached tokens are added to an input that already holds them.

Modelled on https://github.com/NousResearch/hermes-agent/pull/48801
"""

from .ledgers import completions

ledger = completions


def right(rows):
    return sum(row["usage"]["inputTokens"] + row["usage"]["outputTokens"] for row in rows)


def wrong(rows):
    used = [row["usage"] for row in rows]
    return sum(u["inputTokens"] + u["cachedInputTokens"] + u["outputTokens"] for u in used)
