"""What can be told from one text or one field's name, without knowing the ledger.

`patterns.py` finds the `Span`s (`spans.py`) that are private by their form, or by a label before
them (`labels.py`). `hints.py` reads a field's name. `words.py`, `names.py` and `quantities.py` say
what a text looks like. The word lists are in `lexicon.py` and `hint_words.py`.
"""
