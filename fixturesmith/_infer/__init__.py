"""From a ledger's rows to fields and invariants.

`survey` looks at the first rows to fix a `plan` (with `maps`), and has each part of the ledger
summarised under it (`passes`). In a pass, the `walk` counts and the `recorder` writes into a
`summary`. That has a `node` for each field, made of pieces that merge exactly: its `cooccurrence`,
`values`, `span`, `formats` and `distinct` keys.

`describe` then reads the merged summary: each field's `meaning`, the invariants among `groups` of
fields (`relations`, `tags`), those `across_rows`, and which of them could be `chance`.
"""
