"""`sample --verify`: the project's own parser must accept a fixture before it is written."""

from collections.abc import Callable, Sequence

from fixturesmith._core.errors import Error
from fixturesmith._core.rows import Row
from fixturesmith._core.words import counted, listed
from fixturesmith._ledger.writing import encode_rows
from fixturesmith._rules.caller import Answer, calling
from fixturesmith._rules.frames import is_frame
from fixturesmith._rules.rule import Rule
from fixturesmith._sample.fixture import Fixture
from fixturesmith._sample.learn import Learned
from fixturesmith._sample.unmasking import fields_to_keep, keep_flags


def verify_fixture(learned: Learned, fixture: Fixture, content: bytes, parser: Rule) -> None:
    """Raise `parser-refuses` unless the parser accepts `content`, which holds the fixture."""
    masker, is_masked = learned.masker, not learned.settings.no_mask
    chosen = [record.row for record in fixture.records]
    written = masker.rows(chosen) if is_masked else chosen
    # A row that `--separate` has added has no record, and no real form.
    by_row = dict(zip(map(repr, written), fixture.records, strict=True))
    records = [by_row.get(repr(row)) for row in fixture.rows]
    real = [
        record.row if record else row for record, row in zip(records, fixture.rows, strict=True)
    ]

    def parsed(rows: Sequence[Row], title: Callable[[str], str] = str) -> Answer:
        encoded = encode_rows(learned.ledger, list(zip(records, rows, strict=True)), title)
        return _parse(learned, parser, rows, encoded)

    answer = _parse(learned, parser, fixture.rows, content)
    on_real = parsed(real) if is_masked else answer

    def accepts(rows: Sequence[Row], title: Callable[[str], str] = str) -> bool:
        return _refusal(parsed(rows, title), on_real) is None

    refusal = _refusal(answer, on_real)
    if refusal is None:
        return
    if on_real.error is not None:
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
    raise Error(
        "parser-refuses",
        f"{parser.name} refuses the fixture, so nothing was written: it {refusal}. {advice}",
    )


def _refusal(answer: Answer, on_real: Answer) -> str | None:
    """What the parser did wrong. A lenient one skips the rows that it can't read."""
    if answer.error is not None:
        return str(answer).rstrip(".")
    count, real_count = _record_count(answer.value), _record_count(on_real.value)
    if on_real.error is None and count < real_count:
        return f"returns {counted(count, 'record')}, and {real_count:,} from the same rows unmasked"
    return None


def _record_count(value: object) -> int:
    if isinstance(value, tuple):  # as in `rows, problems`
        return _record_count(value[0]) if value else 0
    return len(value) if isinstance(value, list | dict | set) or is_frame(value) else 0  # type: ignore[arg-type]


def _parse(learned: Learned, parser: Rule, rows: Sequence[Row], content: bytes) -> Answer:
    with calling(learned.shape, lambda _: content) as caller:
        return caller.call(parser, rows)
