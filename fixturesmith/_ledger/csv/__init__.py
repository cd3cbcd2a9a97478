"""CSV: one table or several, in any `dialect`, with the lines that people put around them.

Start at `codec`. `guessing` finds each `table` and its `layout`, with the help of `titles`,
`sections` and `footer`, which all go by the patterns of `cells`. The `parser` cuts lines into
records (`syntax`) and `batches`. The `writer` goes back, and the `scanner` reads fixtures.
"""
