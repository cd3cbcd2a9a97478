"""Reading ledgers exactly, and writing rows back in their own form.

Start at `ledger`. Opening a file takes a snapshot (`files`) and guesses its `layout` (`guessing`).
A pass reads `spans` of it through the `json` or `csv` parser into batches (`records`), and notes
in the `log` what it set aside. `memory` makes the same batches from Python objects.

`parallel` runs a function over the parts that `splitting` cuts, on `workers` or a `cluster`.
`writing` tries `drafts` of a fixture until one reads back as the same rows.
"""
