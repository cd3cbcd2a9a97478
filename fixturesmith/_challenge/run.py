"""One challenge, from a source and a rule to the questions."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from time import monotonic
from typing import Any

from fixturesmith._challenge.contest import FLOOR, Contender, Contest
from fixturesmith._challenge.disclosure import Disclosure
from fixturesmith._challenge.probe import Probe
from fixturesmith._challenge.proposals import examined_rows, make_probe, propose
from fixturesmith._challenge.result import Challenge, Rival
from fixturesmith._challenge.totals import longer_totals
from fixturesmith._challenge.values import are_close
from fixturesmith._challenge.vetting import on_the_file_itself, require_a_count, vetted
from fixturesmith._challenge.witness import WitnessFinder
from fixturesmith._core.errors import Error, did_you_mean
from fixturesmith._core.words import counted, listed
from fixturesmith._rules.caller import Answer, calling
from fixturesmith._rules.rule import Rule
from fixturesmith._search.run import encoder_of
from fixturesmith._source import Source
from fixturesmith._traits.roles import is_prose
from fixturesmith._traits.table import Table

DEFAULT_SECONDS = 60.0
_MAX_FIELDS = 6


@dataclass(frozen=True)
class ChallengeRequest:
    """What the user asks of a challenge."""

    # Whether the unlikely rivals are wanted too.
    everything: bool = False
    seconds: float | None = None
    # The ids of the rivals that the user holds to be right, and wrong.
    right: Sequence[str] = ()
    wrong: Sequence[str] = ()
    allow_effects: bool = False


@dataclass(frozen=True)
class Question:
    """A rival, with what is needed to write a test or a fixture for it."""

    rival: Rival
    contender: Contender
    # The rule's and the rival's answer on the rows as they are shown, if they still differ.
    answers: tuple[Answer, Answer] | None
    # The ids that it goes by, as they are shown.
    ids: Sequence[str]

    def is_among(self, ids: Collection[str]) -> bool:
        return any(each in ids for each in self.ids)


@dataclass(frozen=True)
class ChallengeOutcome:
    """The public result, with what is needed to write its test and its fixture."""

    challenge: Challenge
    # The open ones, and those that the request names.
    questions: Sequence[Question]
    # The ids of all that was tried, as they are shown.
    tried: Sequence[str]
    contest: Contest
    disclosure: Disclosure


@contextmanager
def challenging(
    source: Source,
    rule: Rule,
    request: ChallengeRequest,
    on_progress: Callable[[float], object] = bool,
) -> Iterator[ChallengeOutcome]:
    """The outcome of a challenge. The rule can be called for as long as the block lasts."""
    seconds = DEFAULT_SECONDS if request.seconds is None else request.seconds
    if not (isinstance(seconds, int | float) and seconds > 0):
        raise Error("bad-argument", f"seconds must be a number above 0, not {seconds!r}.")
    deadline = monotonic() + seconds
    guarded = not request.allow_effects
    with calling(source.shape, encoder_of(source), seconds, guarded=guarded) as caller:
        table = examined_rows(source)
        rule, notes = vetted(source.shape, Probe(caller, rule, table))
        probe = make_probe(source, caller, rule, table)
        disclosure = Disclosure(source, probe)
        proposals = propose(source, probe, table)
        ids = {each.id: disclosure.id(each) for each in proposals}
        settled = _settled_ids(source, rule)
        named = {*request.right, *request.wrong, *settled}
        contest = Contest(probe, table, WitnessFinder(probe, table))
        floor = 0 if request.everything else FLOOR
        contest.run(proposals, floor, {key for key in ids if ids[key] in named}, on_progress)
        # A mutant may have left something behind, in a cache or a global.
        caller.confirm(rule, list(probe.table.rows.values()), probe.answer(probe.table))

        contenders = []
        for each in contest.contenders:
            if each.likelihood >= floor or not named.isdisjoint(map(ids.get, each.ids)):
                contenders.append(each)
        table, contenders = _on_more_rows(source, contest, contenders, deadline, on_progress)
        questions = [_question(source, contest, disclosure, each, ids) for each in contenders]
        tried = [ids[each] for each in contest.tried]
        _check_named(request, questions, tried)
        closed = [each for each in questions if each.is_among({*settled, *request.wrong})]
        still_open = [each for each in questions if each not in closed]
        if not contest.is_complete and not still_open:
            message = f"{rule.name} is too slow to try in {seconds:g} s. Allow more with --seconds."
            raise Error("out-of-time", message)
        if not questions:
            require_a_count(probe, table)
        total = disclosure.total(probe.answer(table)) if source.learned else None
        notes += _other_lines_notes(source, probe, table, disclosure)
        challenge = Challenge(
            value=_value(total),
            value_repr=_text(total),
            rows=len(table),
            of=source.shape.rows,
            tried=len(contest.tried),
            rivals=[each.rival for each in still_open],
            settled=[each.rival.id for each in closed],
            notes=[*notes, *_notes(source, contest, table, still_open, ids)],
        )
        yield ChallengeOutcome(challenge, questions, tried, contest, disclosure)


def _on_more_rows(
    source: Source,
    contest: Contest,
    contenders: list[Contender],
    deadline: float,
    on_progress: Callable[[float], object],
) -> tuple[Table, list[Contender]]:
    """As much of a long ledger as there is time for, and the contenders that still differ on it."""
    probe, table = contest.probe, contest.table
    if source.learned is None or len(table) >= source.shape.rows:
        return table, contenders
    longer = longer_totals(source.learned.ledger, probe, table, contenders, deadline, on_progress)
    if not longer:
        return table, contenders
    table, totals = longer
    own = probe.answer(table)
    pairs = zip(contenders, totals, strict=True)
    return table, [replace(each, total=total) for each, total in pairs if not are_close(own, total)]


def _settled_ids(source: Source, rule: Rule) -> set[str]:
    """An entry closes its question for every rule or, as "RULE ID", for one."""
    return {entry.removeprefix(f"{rule.name} ") for entry in source.settings.settled}


def _check_named(
    request: ChallengeRequest, questions: Sequence[Question], tried: Collection[str]
) -> None:
    for flag, names in (("--right", request.right), ("--wrong", request.wrong)):
        for name in names:
            if name in request.right and name in request.wrong:
                raise Error("usage", f"{name} is named as both --right and --wrong.")
            if not any(name in question.ids for question in questions):
                known = did_you_mean(name, [question.rival.id for question in questions])
                cause = "agrees with the rule now" if name in tried else "is no rival of this rule"
                raise Error("usage", f"{flag} {name}: that {cause}.{known}")


def _question(
    source: Source,
    contest: Contest,
    disclosure: Disclosure,
    contender: Contender,
    ids: dict[str, str],
) -> Question:
    proposal, real_rows = contender.proposal, contest.table.only(contender.witness)
    answers = disclosure.replayed(proposal, real_rows)
    a, b = answers or (None, None)
    total = disclosure.total(contender.total) if source.learned else None
    rival = Rival(
        id=ids[proposal.id],
        kind=proposal.reading.kind,
        question=disclosure.question(proposal),
        likely=contender.likelihood >= FLOOR,
        value=_value(total),
        value_repr=_text(total),
        rows=list(disclosure.rows(real_rows).rows.values()),
        lines=list(_lines(source, contender.witness)),
        fields=list(map(disclosure.path, _fields(contest, contender))),
        a=_value(a),
        b=_value(b),
        a_repr=_text(a),
        b_repr=_text(b),
    )
    return Question(rival, contender, answers, [ids[each] for each in contender.ids])


def _value(answer: Answer | None) -> Any:
    return answer.value if answer else None


def _text(answer: Answer | None) -> str | None:
    return str(answer) if answer else None


def _lines(source: Source, numbers: Sequence[int]) -> Iterator[dict[str, Any]]:
    if source.learned is None:
        return
    for number in numbers:
        record = source.learned.numbered[number]
        yield {"file": source.learned.ledger.file_names[record.file], "line": record.line}


def _fields(contest: Contest, contender: Contender) -> list[str]:
    """What the question is about, then what else the rule reads in its rows, the amounts first."""
    trait, rows = contender.proposal.trait, contest.table.only(contender.witness)
    read = [path for path in contest.probe.reads if rows.filled(path) and not is_prose(rows, path)]
    read.sort(key=lambda path: not rows.numbers(path))
    return list(dict.fromkeys([*(trait.shown_paths if trait else ()), *read]))[:_MAX_FIELDS]


def _other_lines_notes(
    source: Source, probe: Probe, table: Table, disclosure: Disclosure
) -> Iterator[str]:
    if source.learned is None or len(table) < source.shape.rows:
        return
    as_it_is = on_the_file_itself(probe, source.learned.ledger)
    if as_it_is and not are_close(as_it_is, probe.answer(table)):
        yield (
            f"On the file as it is, your rule gives {disclosure.total(as_it_is)}: it also counts "
            "lines that were set aside as no rows. Should it?"
        )


def _notes(
    source: Source, contest: Contest, table: Table, asked: Sequence[Question], ids: dict[str, str]
) -> Iterator[str]:
    rows = source.shape.rows
    if source.learned is None:
        stored = counted(len(table), "stored row")
        yield f"The totals are missing: a shape file has only {stored}. Name the ledger for them."
    elif len(contest.table) < rows:
        yield f"The questions come from the first and the rare rows ({len(contest.table):,})."
        if len(table) < rows:
            yield (
                f"The totals cover the first and the rare rows, {len(table):,} of {rows:,}, for "
                "lack of time or memory. --seconds allows more time."
            )
    if not contest.is_complete:
        yield "Time ran out before all the other readings were tried. --seconds allows more."
    if refusals := contest.probe.caller.refusals:
        yield f"On some other readings the rule was stopped, as {listed(refusals)}."
    if lost := [ids[each] for each in contest.without_witness]:
        yield f"No four rows were found that show the difference for {listed(lost, 3)}."
    if hidden := [each.rival.id for each in asked if each.answers is None]:
        yield f"Masking hides the difference on the rows of {listed(hidden, 3)}. Use --keep PATH."
