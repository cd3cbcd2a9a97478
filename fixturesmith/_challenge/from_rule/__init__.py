"""The readings that the rule itself suggests, where no trait of the ledger would.

code.py changes the rule's code. names.py finds a name that is nearly one of the ledger's.
periods.py finds a period that lacks its last day, and sums.py a sum that rounds or merges rows.
"""
