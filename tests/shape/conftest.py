import pytest


@pytest.fixture
def learned(project):
    """The JSON of the shape of some rows, with `fields` by path."""

    def learn(rows, *flags, name="ledger.jsonl"):
        shape = project.run("shape", project.write(name, rows), "--json", *flags).json
        return shape | {"fields": {field["path"]: field for field in shape["fields"]}}

    return learn
