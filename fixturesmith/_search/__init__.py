"""The search for a witness: the smallest realistic ledger on which two rules disagree."""
