"""Finding a witness: a small ledger on which two rules return different values.

Start at search.py, which sets the order of the search. It takes ledgers from `candidates/` and
offers each to the `Tracker` (tracker.py), which calls the rules (`rules/`), shrinks a ledger that
separates them (shrink.py) and keeps the best. finding.py then describes that witness.

Around it, ledger.py searches a real ledger and masking.py keeps its private values in. public.py
and assertion.py are the public functions; disagreements.py, sample.py and pytest_file.py serve
that strategy, `sample --separate` and `separate --test`.
"""
