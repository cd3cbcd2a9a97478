"""Finding a ledger's private values, and replacing them with stand-ins.

Three layers, none of which imports a later one:

- `text/` judges one text or one field's name, and knows no ledger.
- `policy/` decides what is private in one ledger.
- `stand_ins/` makes what replaces a value.

`masker.py` puts them together and is the only way out of a ledger. It has a module for each thing
that leaves: `rows.py`, `shapes.py`, `titles.py` and `messages.py`. `audit.py` asks the same policy,
and looks for the values in other files (`haystack.py`).
"""
