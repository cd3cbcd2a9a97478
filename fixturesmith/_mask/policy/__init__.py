"""What is masked in one ledger, and why the rest stays. Start at `policy.py`.

Rows are read as `columns.py`. Each column gets a `Treatment` (`treatment.py`) from its name and its
values (`judging.py`, `numbers.py`), unless the user has chosen (`choices.py`). `values.py` carries
what one field says about a value to the others, and `mentions.py` has the strings of the project's
source. `pieces.py` cuts a masked text into what is replaced and what stays, and `keys.py` tells the
keys that are data from the names of fields.
"""
