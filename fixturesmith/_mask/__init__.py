"""Masking a ledger's text, unless there is a reason to keep it.

Three layers, none of which imports a later one:

- `text/` judges one text or one field's name, and knows no ledger.
- `policy/` decides what is masked in one ledger, and why the rest stays.
- `stand_ins/` makes what replaces a value.

`masker.py` puts them together and is the only way out of a ledger. It has a module for each thing
that leaves: `rows.py`, `shapes.py`, `titles.py` and `messages.py`; `report.py` records what was
done. `audit.py` looks for the ledger's values in other files (`haystack.py`): those that the policy
masks, and the `suspects.py` that it keeps but that may identify someone.
"""
