"""The kinds of relation, one module each. `kinds.py` above lists them."""
