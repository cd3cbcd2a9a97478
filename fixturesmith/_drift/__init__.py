"""Comparing a ledger as it is now with its committed shape.

`run` learns the ledger afresh and has `scan` read it against the old shape, on all cores. A scan
splits rows into `columns`, which feed the traces that `stretches` tests. `values` has the judge
test keys, order and relations. `wording` turns the result into masked `changes`, less the
`false_alarms`, and `fixtures` asks `_check` which fake rows the ledger has left behind.
"""
