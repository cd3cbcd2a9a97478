"""Traits: things in a ledger on which two reasonable ways of counting part.

A `Table` (table.py) holds rows as columns, and `roles` says which columns people count by. A
`Trait` (trait.py) knows its sentence, the groups of rows that show it, the tallies that must
differ, and its `Reading`s (reading.py): the other ways of reading the ledger for `challenge`.

Each kind of trait is a class in `kinds`, listed in `catalogue`, which finds them in a table.
`stored` puts them into a shape and takes them out again.
"""
