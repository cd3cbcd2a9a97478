"""Realistic rows and ledgers, made by varying real rows."""
