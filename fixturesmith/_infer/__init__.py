"""From a ledger's rows to fields and invariants.

`survey` looks at the first rows to fix a `plan` (with `maps`), and has each part of the ledger
summarised under it (`passes`). In a pass, the `walk` counts and the `recorder` writes into a
`summary`, which has a node for each field.

`describe` then turns the merged summary into fields, and has `_invariants` find what holds.
"""
