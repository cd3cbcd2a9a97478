"""Making recorded calls again, on the original and on a mutant. Start at run.py.

The `Replayer` (replayer.py) unpacks a call (unpacking.py) and makes it on one `Version` of the
project (version.py), kept inside the copy by a `Guard`. If the two results are the same, inputs.py
finds where rows enter the call, forms.py writes other rows there, and search.py looks for a witness
within a budget (cost.py), last of all among rows like the test's own (variations.py). script.py
writes the calls out for a new test. real_ledger.py puts a whole real ledger there instead, through
the project's own loader (loader.py) if the call takes objects.
"""
