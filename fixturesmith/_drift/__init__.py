"""Comparing a ledger as it is now with its committed shape.

`run` learns the ledger afresh and has `scan` read it against the old shape, on all cores. A scan
splits rows into `columns`, which feed the `watches` on keys, order and formats and the traces that
`stretches` tests. `wording` turns the result into masked `changes`, and `fixtures` asks `_check`
which fake rows the ledger has left behind.
"""
