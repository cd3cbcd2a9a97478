"""The shape of a ledger, and its file.

`model` is the Shape that every step works on. `file` reads and writes it, with its `traits`, and
with `validation` for a file that was edited. `discovery` finds a project's shapes, and `allow`
reads the setting that overrules an invariant.

`overview`, `schema` and `frames` present a shape to people, validators and pandas.
"""
