"""From a ledger to its masked shape and a fixture.

`learn` is the whole pipeline: it surveys the ledger, chooses rows, and keeps them as the shape's
examples.

`choose` picks among `candidates`: `cover` shows every field and value, and a `selection` adds rows
until every trait shows.

For the `sample` command, `fixture` applies `where`, the size and the masker, and `output` writes.
`verify` runs the project's parser first; `unmasking` finds the fields that it needs unmasked.
"""
