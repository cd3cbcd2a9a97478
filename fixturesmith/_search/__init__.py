"""Finding a witness: a small ledger on which two rules return different values.

Start at search.py, which sets the order of the search. It takes ledgers from `candidates/` and
offers each to the `Tracker` (tracker.py), which calls the rules (`rules/`), shrinks a ledger that
separates them (shrink.py) and keeps the best. result.py then explains that witness.

source.py is the way in. For a real ledger it goes through ledger.py, and masking.py keeps private
values from leaving. The other modules each serve one caller:

    public.py, separation.py    `fixturesmith.separate`
    assertion.py                `fixturesmith.assert_separates`
    disagreements.py            the strategy
    output.py, pytest_file.py   `separate -o` and `--test`
    sample.py                   `sample --separate`
"""
