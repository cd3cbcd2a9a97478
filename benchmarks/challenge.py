"""How often `challenge` finds the mistake from the wrong rule alone, and what it asks a right one.

Usage: python benchmarks/challenge.py [--batch NAME] [--seeds N] [--only TEXT]

The cases are those of wrong_counts/. A question shows the mistake if the right and the wrong rule
differ on its rows. Almost any rows show some mistakes, so the right total is the stricter test.
"""

import time
from collections import Counter
from statistics import median
from types import ModuleType

from wrong_counts import trials

import fixturesmith

FIRST = 5


def outcomes(case: ModuleType, rows: list[dict], rivals: list) -> dict[str, bool]:
    shows = [case.right(rival.rows) != case.wrong(rival.rows) for rival in rivals[:FIRST]]
    exact = [rival.value == case.right(rows) for rival in rivals[:FIRST]]
    return {
        "the first question shows the mistake": any(shows[:1]),
        "one of the first five does": any(shows),
        "the first has the right total": any(exact[:1]),
        "one of the first five has": any(exact),
    }


def main() -> None:
    found: Counter[str] = Counter()
    asked, seconds = [], []
    for name, seed, case, ledger, rows in trials(__doc__):
        start = time.process_time()
        rivals = fixturesmith.challenge(ledger, case.wrong, no_mask=True).rivals
        seconds.append(time.process_time() - start)
        asked.append(len(fixturesmith.challenge(ledger, case.right, no_mask=True).rivals))
        outcome = outcomes(case, rows, rivals)
        found.update(outcome)
        if not outcome["one of the first five has"]:
            print(f"no right total: {name}, seed {seed}")
    print(f"{len(asked)} ledgers, {median(seconds):.2f} CPU seconds each")
    for outcome, count in found.items():
        print(f"  {outcome:38} {count:4}  {count / len(asked):4.0%}")
    print(f"A right rule gets {median(asked):g} questions, {max(asked)} at most.")


if __name__ == "__main__":
    main()
