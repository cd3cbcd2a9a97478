"""Text that rules make from real rows, and the proof before writing."""

import pytest

from fixturesmith import Error
from fixturesmith._core.settings import Settings
from fixturesmith._ledger.ledger import RowsLedger
from fixturesmith._sample.learn import learn

ROW = {
    "ts": "2026-03-02T09:00:00Z",
    "status": "SHORTLISTED",
    "owner": "Ysolde Marrowick",
    "pin": "4417",
    "note": "about the\nlawsuit in Tarnwick",
}


def masker(**settings):
    return learn(RowsLedger([ROW] * 3), Settings(**settings)).masker


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (repr({ROW["owner"]: 2}), "{'Person 1': 2}"),
        (repr([ROW["pin"], ROW["status"], ROW["ts"]]), f"['9001', 'SHORTLISTED', '{ROW['ts']}']"),
        ("KeyError: 'owner'", "KeyError: 'owner'"),
        ("unseen@m.test", "person1@example.com"),
        ("Person 1", "Person 1"),
    ],
)
def test_a_message_uses_the_stand_ins_of_the_rows(text, expected):
    assert masker().message(text) == expected


@pytest.mark.parametrize("text", [repr(ROW["note"]), repr(ROW["note"][:15]), "LAWSUIT", "Marrow"])
def test_a_piece_of_a_private_value_is_masked_too(text):
    masked = masker().message(text).lower()
    assert "laws" not in masked
    assert "marrow" not in masked


def test_days_in_a_message_move_with_the_rows():
    everything = masker(mask_all=True)
    assert everything.message("2026-03-02") == everything.rows([ROW])[0]["ts"][:10] == "2010-01-04"


def test_rows_met_later_are_masked_with_what_they_reveal():
    later = masker()
    assert later.rows([{"file": "a/tvoss"}]) == [{"file": "a/tvoss"}]
    rows = [ROW | {"file": "a/tvoss"}, ROW | {"owner": "tvoss"}]
    first, second = later.rows(rows)
    assert (first["owner"], first["file"], second["owner"]) == ("Person 1", "a/person2", "person2")


def test_the_proof_refuses_rows_in_which_a_masked_value_survives():
    with pytest.raises(Error, match="survives in file") as caught:
        masker().prove([{"file": "cv/marrowick.pdf"}])
    assert caught.value.code == "leak"
    assert "marrowick" not in caught.value.message
