"""The kinds of trait. Each is a general test on the values, never on a field's name alone."""
