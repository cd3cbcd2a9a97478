"""A usage report for session.jsonl, an invented log of a chat with a language model."""


def output_tokens(rows):
    """How many tokens did the model write? A reply can be logged twice, so each counts once."""
    seen, total = set(), 0
    for row in rows:
        if row["type"] == "assistant" and row["message"]["id"] not in seen:
            seen.add(row["message"]["id"])
            total += row["message"]["usage"]["output_tokens"]
    return total
