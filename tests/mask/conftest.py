"""Masking is tried through `sample`, with every row kept so that before and after pair up."""

import pytest


@pytest.fixture
def masked(project):
    """Write rows as ledger.jsonl, and return them as `sample` masks them."""

    def run(rows, *flags):
        project.write("ledger.jsonl", rows)
        project.run(
            "sample", "ledger.jsonl", "-o", "out.jsonl", "--force", "--rows", len(rows), *flags
        )
        return project.rows("out.jsonl")

    return run


@pytest.fixture
def column(masked):
    """The masked values of a ledger that has one field besides its row number."""

    def run(name, values, *flags):
        rows = [{"n": n, name: value} for n, value in enumerate(values)]
        return [row[name] for row in masked(rows, *flags)]

    return run


@pytest.fixture
def written(project):
    """All that the last `masked` wrote."""
    return lambda: project.read("out.jsonl") + project.read("out.shape.json")
