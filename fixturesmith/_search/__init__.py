"""Finding a witness: a small ledger on which two rules return different values.

Start at search.py, which sets the order of the search. It takes ledgers from `candidates/` and
offers each to the `Tracker` (tracker.py), which calls the rules, repairs and shrinks a ledger that
separates them (shrink.py) and keeps the best (witness.py). result.py then explains that witness.

run.py is the way in. For a real ledger it goes through ledger.py, and masking.py and withholding.py
keep private values from leaving. fixture.py places rows among a caller's own. The other modules
each serve one caller:

    separation.py               `fixturesmith.separate`
    disagreements.py            the strategy
    output.py, pytest_file.py   `separate -o` and `--test`
    sample.py                   `sample --separate`
"""
