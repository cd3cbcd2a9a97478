"""The one package that loads, feeds, calls and compares a user's rule.

Load     loading.py turns a function or the text of a RULE into a `Rule` (rule.py), and hints.py
         reads the constants that it mentions. fixed_path.py wraps (wrapping.py) a function that
         takes no ledger, and project_loaders.py finds a loader to suggest for `--via`.
Feed     feeder.py gives it a ledger in the form that it takes: rows, a file, a DataFrame
         (frames.py), objects (objects.py, row_classes.py) or a SQL table (sql*.py).
Call     The `Caller` (caller.py) keeps a rule's output and folder to itself (isolation.py),
         awaits it (awaiting.py), and stops one that hangs (watchdog.py) or has effects (guard.py).
Compare  The `Comparer` (comparer.py) calls two rules, and compares snapshots (snapshots.py).
         whole.py does that on all of a ledger.

pytest_file.py writes the same call as a test, with values as Python source (literals.py).
errors.py has the one error that ends a run even from inside a call.
"""
