"""Choosing the rows of a fixture, and writing it with its shape file."""
