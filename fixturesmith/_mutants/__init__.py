"""Which mutants a run is about. Start at select.py.

A `Mutant` (mutant.py) is one edit of a `PythonFile` (source.py). The user spells some out
(given.py). The others come from applying each of mistakes/ to the code (catalogue.py), with the
fields and values that the shapes say are easy to confuse (lookalikes.py).
"""
