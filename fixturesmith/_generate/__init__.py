"""Realistic rows and ledgers, made by varying real rows.

unseen.py makes the changes that step outside the ledger, and the `Labeller` (realism.py) says how
real a result is. The rest is for the strategies: drawing.py draws `RowPlan`s (choices.py) for the
templates that meet `where=` (where.py), and plans.py turns them into rows.
"""
