"""Comparing a ledger as it is now with its committed shape."""
