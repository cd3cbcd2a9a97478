"""What is private in one ledger. Start at `policy.py`.

Rows are read as `columns.py`. Each column gets a `Treatment` (`treatment.py`) from its name and its
values (`judging.py`), unless the user has chosen (`choices.py`). Two collections then span the
fields: the private values, which are followed into all other text (`known.py`), and what the ledger
says openly, which is not (`vocabulary.py`).
"""
