"""`sample --verify`: the project's own parser must accept a fixture before it is written."""

from collections.abc import Callable, Sequence

from fixturesmith._core.errors import Error
from fixturesmith._core.rows import Row
from fixturesmith._core.words import listed
from fixturesmith._ledger.writing import encode_rows
from fixturesmith._rules.caller import Answer, calling
from fixturesmith._rules.rule import Rule
from fixturesmith._sample.fixture import Fixture
from fixturesmith._sample.learn import Learned
from fixturesmith._sample.unmasking import fields_to_keep, keep_flags


def verify_fixture(learned: Learned, fixture: Fixture, content: bytes, parser: Rule) -> None:
    """Raise `parser-refuses` unless the parser accepts `content`, which holds the fixture."""
    answer = _parse(learned, parser, fixture.rows, content)
    if answer.error is None:
        return
    masker, is_masked = learned.masker, not learned.settings.no_mask
    chosen = [record.row for record in fixture.records]
    written = masker.rows(chosen) if is_masked else chosen
    # A row that `--separate` has added has no record, and no real form.
    by_row = dict(zip(map(repr, written), fixture.records, strict=True))
    records = [by_row.get(repr(row)) for row in fixture.rows]
    real = [
        record.row if record else row for record, row in zip(records, fixture.rows, strict=True)
    ]

    def accepts(rows: Sequence[Row], title: Callable[[str], str] = str) -> bool:
        encoded = encode_rows(learned.ledger, list(zip(records, rows, strict=True)), title)
        return _parse(learned, parser, rows, encoded).error is None

    if not is_masked or not accepts(real):
        advice = (
            "It refuses these rows with their real values too, so masking is not the cause. "
            "If it needs more of the ledger, add --rows N."
        )
    elif not accepts(real, masker.title):
        advice = "It needs the real text around the rows. Name that in a string in its code."
    else:
        pairs = list(zip(real, fixture.rows, strict=True))
        kept = fields_to_keep(learned.raw.fields, pairs, lambda rows: accepts(rows, masker.title))
        names = list(map(masker.path, kept))
        advice = f"It needs the real values of {listed(names)}. If those may be committed, add "
        advice = f"{advice}{keep_flags(names)}." if kept else "It needs a key that is masked."
    refusal = str(answer).rstrip(".")
    raise Error(
        "parser-refuses",
        f"{parser.name} refuses the fixture, so nothing was written: it {refusal}. {advice}",
    )


def _parse(learned: Learned, parser: Rule, rows: Sequence[Row], content: bytes) -> Answer:
    with calling(learned.shape, lambda _: content) as caller:
        return caller.call(parser, rows)
