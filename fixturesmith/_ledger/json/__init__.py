"""JSON: one row on each line, an array of rows, or such an array inside a `wrapper` object.

Start at `codec`, which picks one of the `layouts`. The `parser` turns texts into batches, with
exact `values`; a `stream` first cuts out the rows that are not one to a line. The `writer` goes
back, and the `scanner` reads fixtures.
"""
