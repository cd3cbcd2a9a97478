"""Ledgers worth trying, the most promising first.

The `Focus` (focus.py) is the fields and constants that the rules name or ask for (keys_asked.py).
real.py enumerates ledgers of real rows. The `Editor` (editor.py) changes rows, with the values of
values.py and times.py, for recombined.py, unseen.py, thresholds.py and at_random.py. drawn.py lets
Hypothesis draw. turns.py shares the tries among these sources.
"""
