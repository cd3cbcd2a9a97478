"""Changing rows, and making a ledger consistent again.

An `edited_row` is a real row with changes that can be taken back. `templates` indexes the real rows
and what may change in them; `values`, `times` and `keys` make other values for a field.

`consistency` makes rows into a ledger: `columns` restores keys and order, and `repair` restores
relations with `derived` values.

`builder` makes a whole row that meets a caller's `constraints`, changing it `in_place`, and
`requested` makes such rows consistent for `Shape.row` and `Shape.ledger`.
"""
