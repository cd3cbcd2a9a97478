"""Letting Hypothesis search, for differences in fields that the rules don't seem to read."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from random import Random
from tempfile import TemporaryDirectory

from fixturesmith._core.errors import Error
from fixturesmith._edit.edited_row import EditedRow
from fixturesmith._edit.templates import TemplateIndex
from fixturesmith._generate.plans import RowPlan, make_ledger

_MAX_ROWS = 40
_STORAGE = "HYPOTHESIS_STORAGE_DIRECTORY"


@contextmanager
def leaving_no_files() -> Iterator[None]:
    """Keep Hypothesis' caches out of the current folder. It is for a command's own process."""
    with TemporaryDirectory(prefix="fixturesmith-") as folder:
        os.environ.setdefault(_STORAGE, folder)
        try:
            yield
        finally:
            if os.environ[_STORAGE] == folder:
                del os.environ[_STORAGE]


def draw_ledgers(
    index: TemplateIndex, examples: int, is_done: Callable[[Sequence[EditedRow]], bool]
) -> None:
    """Draw ledgers as `strategies.ledgers` does, until one is enough."""
    from hypothesis import HealthCheck, Phase, Verbosity, currently_in_test_context, find, settings
    from hypothesis.errors import Flaky, NoSuchExample

    from fixturesmith._generate.choices import ledger_plans, templates

    if examples < 1 or currently_in_test_context():
        return  # Hypothesis can't run inside one of its own tests
    # How the search ended, if it has. Hypothesis calls once more, and must not see an error.
    ends: list[Error | None] = []

    def ends_search(plans: list[RowPlan]) -> bool:
        try:
            if not ends and is_done(make_ledger(index, plans, _MAX_ROWS)):
                ends.append(None)
        except Error as error:
            ends.append(error)
        return bool(ends)

    options = settings(
        max_examples=examples,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
        verbosity=Verbosity.quiet,
        backend="hypothesis",
    )
    plans = ledger_plans(templates(index.by_variant(index.templates)), 1, _MAX_ROWS)
    with suppress(NoSuchExample, Flaky):
        find(plans, ends_search, settings=options, random=Random(0))
    for error in filter(None, ends):
        raise error
