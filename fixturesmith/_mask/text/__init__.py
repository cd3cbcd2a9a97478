"""What can be told from one text or one field's name, without knowing the ledger.

`patterns.py` finds the `Span`s (`spans.py`) that are plainly private. `field_names.py` reads a
field's name. `words.py` and `quantities.py` say what a text looks like. The word lists are in
`lexicon.py` and `field_words.py`.
"""
