"""The other ways of counting that are worth trying against one rule."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import islice
from math import sqrt

from fixturesmith._challenge.from_rule.code import code_readings
from fixturesmith._challenge.from_rule.names import name_readings
from fixturesmith._challenge.from_rule.periods import period_readings
from fixturesmith._challenge.from_rule.sums import sum_readings
from fixturesmith._challenge.probe import Probe
from fixturesmith._challenge.summary import SummaryEntries
from fixturesmith._core.words import counted
from fixturesmith._rules.caller import Caller
from fixturesmith._rules.rule import Rule
from fixturesmith._source import Source
from fixturesmith._traits.catalogue import find_traits
from fixturesmith._traits.reading import Reading
from fixturesmith._traits.stored import restore
from fixturesmith._traits.table import Table
from fixturesmith._traits.trait import Trait, groups_of

# A ledger of up to this many rows is probed whole.
_MAX_PROBED = 600
_RUNS, _RUN_LENGTH, _GROUPS_PER_TRAIT = 8, 30, 3
# A rule that reads more fields than this carries some along, and does not count by each.
_FIELDS_OF_A_COUNT = 5


@dataclass(frozen=True)
class Proposal:
    """A way of counting that may be a rival."""

    reading: Reading
    # What suggested it, and how often that occurs. None if it was the rule itself.
    trait: Trait | None = None
    count: int | None = None

    @property
    def id(self) -> str:
        return f"{self.reading.kind}:{self.reading.subject}"

    @property
    def question(self) -> str:
        if self.trait is None:
            return self.reading.question
        times = "" if self.count is None else f" ({counted(self.count, 'time')})"
        sentence = str(self.trait)
        if not sentence.startswith(self.trait.paths):
            sentence = sentence[0].upper() + sentence[1:]
        return f"{sentence}{times}. {self.reading.question}"


def examined_rows(source: Source) -> Table:
    """The real rows that are at hand: the first and the rare, or a shape file's examples."""
    if source.learned:
        return source.learned.found.table
    return Table(source.shape, source.shape.examples)


def make_probe(source: Source, caller: Caller, rule: Rule, table: Table) -> Probe:
    """A probe on few rows: the fixture's, some for each trait, and runs from all over."""
    if source.learned is None or len(table) <= _MAX_PROBED:
        return Probe(caller, rule, table)
    numbers, wanted = list(table.rows), set(source.learned.choice.rows)
    for start in range(0, len(numbers), len(numbers) // _RUNS):
        wanted.update(numbers[start : start + _RUN_LENGTH])
    for trait in source.learned.found.traits:
        wanted.update(*islice(groups_of(table, trait), _GROUPS_PER_TRAIT))
    probe = Probe(caller, rule, table.only(wanted))
    # The rule may count only rows that these lack, or need the ledger whole.
    is_telling = probe.answer(probe.table).error is None and probe.reads
    return probe if is_telling else Probe(caller, rule, table)


def propose(source: Source, probe: Probe, table: Table) -> list[Proposal]:
    """Each way of counting once, the likeliest first."""
    proposals = [
        *_from_traits(_traits(source, probe, table), probe, table),
        *map(Proposal, name_readings(probe, table, source.shape)),
        *map(Proposal, sum_readings(probe, table)),
        *map(Proposal, period_readings(probe, table)),
        *map(Proposal, code_readings(probe, source.shape)),
    ]
    likeliest: dict[str, Proposal] = {}
    for proposal in sorted(proposals, key=lambda each: -each.reading.likelihood):
        likeliest.setdefault(proposal.id, proposal)
    return list(likeliest.values())


def _traits(source: Source, probe: Probe, table: Table) -> dict[Trait, int | None]:
    """Each trait with how often it occurs, if that is known."""
    found = find_traits(table, first=probe.reads).traits
    if source.learned:
        return {trait: trait.count(table) if trait.is_stored else None for trait in found}
    # A shape's examples are too few to tell a trait from an accident, unless it stores none.
    stored = {trait: each.count for trait, each in restore(source.shape).items()}
    others = (trait for trait in found if not (trait.is_stored and source.shape.traits))
    return {**dict.fromkeys(others), **stored}


def _from_traits(
    traits: Mapping[Trait, int | None], probe: Probe, table: Table
) -> Iterator[Proposal]:
    summary = SummaryEntries(probe)
    # The more fields a rule reads, the more readings differ by accident. Weak ones lose most.
    fields_read = sum(bool(table.filled(path)) for path in probe.reads)
    doubt = max(1, sqrt(fields_read / _FIELDS_OF_A_COUNT))
    for trait, count in traits.items():
        if probe.caller.is_out_of_time:
            return
        for reading in summary.readings(trait, table):
            plain = replace(reading, trait=None, likelihood=reading.likelihood**doubt)
            yield Proposal(plain, reading.trait or trait, count)
