"""What replaces a private value.

`issuer.py` gives each value a serial number, and `forms.py` writes that in the value's format.
Times are moved instead (`shift.py`). With a key (`key.py`), both are the same in every run.
"""
