"""Keys that are private values themselves."""

from fixturesmith._mask.kinds import Kind, Span
from fixturesmith._mask.spans import find_spans


def key_spans(key: str) -> list[Span]:
    """The private parts of a field's name. `spark.app` and `http.host` are no host names."""
    spans = find_spans(key)
    if "/" in key or key.endswith((".com", ".org")):
        return spans
    return [span for span in spans if span.kind is not Kind.HOST]
