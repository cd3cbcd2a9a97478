"""Mutants: making them, running the tests on them, and saying why some survive."""
