"""The error that ends a run, even from inside a call."""

from fixturesmith._core.errors import Error


class UnusableRule(Error):
    """No ledger can be given to this rule, so what follows is not an answer of the rule's."""
