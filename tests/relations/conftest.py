import csv
import io
import json

import pytest


@pytest.fixture
def sampled(project):
    """Sample some rows, as JSONL or CSV. Return the path of the shape file."""

    def sample(rows, *flags, suffix=".jsonl"):
        content = rows
        if suffix == ".csv":
            text = io.StringIO()
            writer = csv.DictWriter(text, list({key: None for row in rows for key in row}))
            writer.writeheader()
            writer.writerows(rows)
            content = text.getvalue()
        project.run("sample", project.write(f"log{suffix}", content), *flags)
        return project.root / "tests/fixtures/log.shape.json"

    return sample


@pytest.fixture
def relations_in():
    """The strong relations of a shape file, as JSON."""
    others = {"always", "together", "implies", "never-together", "brings", "excludes", "only-with"}
    others |= {"unique", "repeats", "ascending", "descending"}

    def read(path):
        invariants = json.loads(path.read_text("utf-8"))["invariants"]
        return [each for each in invariants if each["kind"] not in others and not each["weak"]]

    return read
