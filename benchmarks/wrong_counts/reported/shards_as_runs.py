"""A test that runs in four shards is counted four times for each run.

Modelled on https://github.com/open-telemetry/opentelemetry-ebpf-instrumentation/pull/2127
"""

from collections import Counter

from .ledgers import results

ledger = results


def right(rows):
    ran = {(row["test"], row["run_id"]) for row in rows if row["outcome"] != "skipped"}
    return dict(Counter(test for test, _ in ran))


def wrong(rows):
    return dict(Counter(row["test"] for row in rows if row["outcome"] != "skipped"))
