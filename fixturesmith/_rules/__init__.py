"""The user's rules. Nothing here knows about the search.

loading.py turns a function or a RULE into a `Rule` (rule.py), and hints.py reads its constants.
calling.py gives each the form that it takes. The `Comparer` (comparer.py) calls the two under a
watchdog (watchdog.py), and compares snapshots (snapshots.py) of what they return.
"""
