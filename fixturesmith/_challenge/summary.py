"""A rule that returns several counts in one dictionary, asked about one amount at a time.

It may count every row in one entry and each request once in another. Probed whole, it does neither.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

from fixturesmith._challenge.probe import Probe
from fixturesmith._rules.snapshots import are_equal
from fixturesmith._rules.wrapping import wrapped
from fixturesmith._traits.reading import Count, Reading, Recount
from fixturesmith._traits.table import Table
from fixturesmith._traits.trait import Trait

Keys = tuple[str, ...]


class SummaryEntries:
    """Which entries of a rule's result each amount goes into.

    For any other rule, it gives each trait's readings as they are.
    """

    def __init__(self, probe: Probe) -> None:
        self._probe = probe
        self._probes: dict[Keys, Probe] = {}

    def readings(self, trait: Trait, table: Table) -> Iterator[Reading]:
        """A trait about an amount is judged by, and changes, only the entries made of that."""
        amounts = [path for path in trait.paths if path in self._entries_by_amount]
        if not amounts:
            yield from trait.readings(table, self._probe)
            return
        keys = self._entries_by_amount[amounts[-1]]
        if any(set(keys).isdisjoint(self._entries_by_amount[path]) for path in amounts):
            return  # the rule knows both amounts, and keeps them apart on purpose
        for reading in trait.readings(table, self._probe_of(keys)):
            yield replace(reading, recount=partial(_recount_entries, keys, reading.recount))

    @cached_property
    def _entries_by_amount(self) -> dict[str, Keys]:
        """Each amount that goes into some entries and not into all, with those entries."""
        probe = self._probe
        own = probe.answer(probe.table)
        # Keys that the code does not spell out are groups, such as days, of one count.
        is_summary = type(own.value) is dict and set(own.value) <= set(probe.rule.hints.strings)
        if not is_summary or own.template != "{}":
            return {}
        found = {}
        for path in filter(probe.table.numbers, probe.reads):
            larger = {cell: 2 * n + 1 for cell, n in probe.table.numbers(path).items()}
            other = probe.answer(probe.table.with_numbers(path, larger)).snapshot
            if isinstance(other, dict):
                keys = [k for k, v in own.snapshot.items() if not are_equal(v, other.get(k))]
                if 0 < len(keys) < len(own.snapshot):
                    found[path] = tuple(keys)
        return found

    def _probe_of(self, keys: Keys) -> Probe:
        if keys not in self._probes:
            whole = self._probe
            body = ["result = $rule(ledger)", f"return {{k: result.get(k) for k in {keys!r}}}"]
            probe = Probe(whole.caller, wrapped(whole.rule, "entries", body), whole.table)
            elsewhere = {
                path for path, into in self._entries_by_amount.items() if set(into).isdisjoint(keys)
            }
            probe.reads = [path for path in whole.reads if path not in elsewhere]
            self._probes[keys] = probe
        return self._probes[keys]


def _recount_entries(keys: Keys, recount: Recount, count: Count, table: Table) -> Any:
    """The rule's own result, with these entries counted the other way."""

    def count_entries(rows: Table) -> dict[str, Any]:
        result = count(rows)
        return {key: result[key] for key in keys if key in result}

    return {**count(table), **recount(count_entries, table)}
