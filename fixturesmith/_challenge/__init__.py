"""From one rule to the few questions on which the real ledger would give another answer.

Start at run.py. A `Probe` (probe.py) calls the rule and learns which fields it reads, and
vetting.py makes sure that it has a value to question. proposals.py gathers the other ways of
counting, from the ledger's traits and from the rule itself (from_rule/). contest.py keeps those
that give another answer, each with a few rows (witness.py), and totals.py works them out on a long
ledger. values.py compares what rules return. summary.py narrows a question to some entries of a
rule that returns several counts.

disclosure.py masks all that is shown, as a `Challenge` (result.py). outputs.py makes the test file
and the fixture.
"""
