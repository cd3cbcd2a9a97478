"""Changing real rows, and making a ledger of them consistent again."""
