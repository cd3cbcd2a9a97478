"""Every name that `check` and `drift` can print has its entry in the docs, and no other has."""

import re
from pathlib import Path

from fixturesmith._check import findings
from fixturesmith._drift import changes

DOCS = Path(__file__).parents[2] / "docs"


def names_in(module):
    """Its constants, so that a name which was left out of CODES is caught too."""
    return {value for key, value in vars(module).items() if key.isupper() and type(value) is str}


def test_every_finding_has_a_section():
    page = (DOCS / "check.md").read_text("utf-8")
    assert set(re.findall(r"^### (.+)", page, re.M)) == names_in(findings) == set(findings.CODES)


def test_every_change_has_a_row():
    section = (DOCS / "drift.md").read_text("utf-8").split("## Changes")[1].split("\n## ")[0]
    documented = set(re.findall(r"^\| `(.+?)` \|", section, re.M))
    assert documented == names_in(changes) == set(changes.CODES)
