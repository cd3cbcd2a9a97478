"""Reading ledgers exactly, and writing rows back in their own form. Only this knows formats.

Other packages use these:

- `ledger` opens files or `folders`, or rows in `memory`, and gives batches of `records`.
- `parallel` runs a function over the parts that `splitting` cuts, in one of the `pools`.
- `writing` turns rows into a ledger's form, and `documents` does so for a small text.
- `positions` finds the rows in a fixture, and where fields can be added to them.
- `formats` lists the formats, and says what a new one has to provide.

Behind them, `files` turns a path into lines of text, and a format (`json`, `csv`) guesses the
`layout` of those lines, parses them and has a `writer`. What a pass sets aside goes in the `log`.
"""
