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


def test_a_message_uses_the_stand_ins_of_the_rows():
    def message(row):
        return f"KeyError: 'owner' in {[row[key] for key in ('owner', 'pin', 'status', 'ts')]}"

    own = masker()
    [after] = own.rows([ROW])
    assert own.message(message(ROW)) == message(after) != message(ROW)
    assert own.message(message(after)) == message(after)
    assert own.message("unseen@m.test").endswith("@example.com")


@pytest.mark.parametrize("text", [repr(ROW["note"]), repr(ROW["note"][:15]), "LAWSUIT", "Marrow"])
def test_a_piece_of_a_private_value_is_masked_too(text):
    masked = masker().message(text).lower()
    assert "laws" not in masked
    assert "marrow" not in masked


def test_days_in_a_message_move_with_the_rows():
    everything = masker(mask_all=True)
    assert everything.message("2026-03-02") == everything.rows([ROW])[0]["ts"][:10] == "2010-01-04"


def test_the_proof_refuses_rows_in_which_a_masked_value_survives():
    with pytest.raises(Error, match="survives in file") as caught:
        masker().check_for_leaks([{"file": ROW["owner"]}])
    assert caught.value.code == "leak"
    assert "Marrowick" not in caught.value.message
