"""The shape of a ledger, and all that follows from it without the ledger.

`model` is the Shape that every step works on, made of `fields` and `invariants`; `public` is the
part that users see. `file` reads and writes it, with `validation` for an edited file, and
`discovery` finds a project's.

`violations` says what a row breaks, less what the `allow` setting permits. `builder` makes whole
rows from `wishes` with `edit`, and `arrange` makes a ledger of them with fresh `keys`.

`overview`, `schema` and `frames` present a shape to people, validators and pandas.
"""
