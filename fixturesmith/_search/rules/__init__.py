"""The user's rules. Nothing here knows about the search.

loading.py turns a function or a RULE into a `Rule` (rule.py), and hints.py reads its constants.
The `Comparer` (comparer.py) calls two rules under a watchdog (watchdog.py), and compares
snapshots (snapshots.py) of what they return.
"""
