"""What replaces a private value.

`issuer.py` gives each piece of a text a serial number, and `forms.py` writes that in the piece's
form. Times are moved instead (`shift.py`). With a key (`key.py`), both are the same in every run.
"""
