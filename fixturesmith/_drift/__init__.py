"""Comparing a ledger as it is now with its committed shape.

`run` learns the ledger afresh, and `proof` says what that leaves in doubt. `scan` reads the ledger
for it, on all cores: it splits rows into `columns`, which feed the traces that `stretches` tests.
`values` has the judge test keys, order and relations, once `repeats` has cleared the keys it can.
`wording` turns the result into masked `changes`, less the `false_alarms`, and `fixtures` asks
`_check` which fake rows the ledger has left behind.
"""
