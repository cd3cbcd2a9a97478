"""`challenge --test` and `challenge -o`: a pytest file, and one fixture for all the rivals."""

from collections.abc import Collection

from fixturesmith._challenge.run import ChallengeOutcome, ChallengeRequest, Question
from fixturesmith._core.rows import Row
from fixturesmith._core.words import cut
from fixturesmith._judge.ledgers import ledger_violations
from fixturesmith._rules.pytest_file import PytestFile
from fixturesmith._shape.model import Shape

_MAX_VALUE_LENGTH = 60


def pytest_file(outcome: ChallengeOutcome, request: ChallengeRequest, shape: Shape) -> str:
    """A test for each answered question, and a skipped one for each that is open."""
    probe = outcome.contest.probe
    file = PytestFile(probe.caller, probe.rule)
    for question in outcome.questions:
        rival = question.rival
        is_answered = question.is_among([*request.right, *request.wrong])
        if question.answers is None or not (is_answered or rival in outcome.challenge.rivals):
            continue
        own, other = question.answers
        ours, theirs = cut(str(own), _MAX_VALUE_LENGTH), cut(str(other), _MAX_VALUE_LENGTH)
        values = f"the rule gives {ours}, the other reading {theirs}"
        advice = f"Answer with --right {rival.id} or --wrong {rival.id}"
        expected, wrong = (other, own) if question.is_among(request.right) else (own, other)
        file.add_test(
            rival.id,
            rival.rows,
            expected,
            wrong,
            comments=[rival.question, f"When this was written, {values}."],
            skip=None if is_answered else f"Undecided: {values}. {advice}.",
            # `check --fix` would change such rows, and with them the value that is asserted.
            ignored=bool(ledger_violations(shape, rival.rows)),
        )
    return file.text()


def separating_rows(outcome: ChallengeOutcome) -> tuple[list[Row], list[str]]:
    """Few rows, as they may be shown, that tell the rule from its rivals; and the ids they miss."""
    contest = outcome.contest
    questions = [question for question in outcome.questions if question.answers]
    numbers: set[int] = set()
    for question in questions:
        numbers.update(question.contender.witness)

    def missed(numbers: Collection[int]) -> list[Question]:
        rows, replayed = contest.table.only(numbers), outcome.disclosure.replayed
        return [each for each in questions if not replayed(each.contender.proposal, rows)]

    # The rows of one question can cancel those of another.
    still_missed = missed(numbers)
    for question in list(still_missed):
        for group in contest.finder.candidates(question.contender.proposal):
            if question not in still_missed:
                break
            if len(now := missed({*numbers, *group})) < len(still_missed):
                numbers, still_missed = {*numbers, *group}, now
    for number in sorted(numbers, reverse=True):
        if len(numbers) > 1 and missed(numbers - {number}) == still_missed:
            numbers.remove(number)
    rows = outcome.disclosure.rows(contest.table.only(numbers))
    hidden = [question for question in outcome.questions if not question.answers]
    return list(rows.rows.values()), [each.rival.id for each in (*still_missed, *hidden)]
