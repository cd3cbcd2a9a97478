"""Realistic rows and ledgers, made by varying real rows.

A `Draft` (drafts.py) is a real row with a few changes. The `Stock` (stock.py) holds the rows to
start from and knows what may change in them. values.py and times.py make the changes, unseen.py
those that step outside the ledger, and settle.py mends keys and order across rows. The `Labeller`
(realism.py) says how real the result is. The search is built on all of these.

The rest is for the strategies: drawing.py draws `Plan`s (choices.py) for the templates that meet
`where=` (where.py), plans.py turns them into rows, and frames.py into a DataFrame.
"""
