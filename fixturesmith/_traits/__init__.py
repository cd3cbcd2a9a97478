"""Traits: things in a ledger on which two reasonable ways of counting disagree.

A `Table` (table.py) holds rows as columns, `roles` says which columns people count by, and `runs`
groups the rows by a key. A `Trait` (trait.py) knows its sentence, the groups of rows that show it,
the tallies that must differ, and its `Reading`s (reading.py): the other ways of reading the ledger
for `challenge`. `vocabulary` and `sorts` help to rank those.

A relation in `_invariants` must hold in every row, and is tested in exact arithmetic. A trait need
only occur, and a user's rule is called on edited copies of its rows. So each has its own table.

Each kind of trait is a class in `kinds`, listed in `catalogue`, which finds them in a table.
`stored` puts them into a shape and takes them out again.
"""
