"""Realistic rows and ledgers, made by varying real rows.

`realism` labels how real a ledger is, and `unseen` makes the changes that step outside the real
one. The rest is for the strategies: `drawing` draws plans (`choices`) for the templates that meet
`where`, and `plans` turns them into rows.
"""
