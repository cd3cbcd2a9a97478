"""The kinds of invariant. Each has its search, its sentence and its test in one module.

`invariant` is the base of all, and `kinds` lists them.

On which fields a row has: `presence` and `tags`, found among `groups` of fields.

On values (`on_values`): `keys`, `order`, and each `relation` in `relations/`. These read a row as
`entries`, can be repaired, and are run over a stream of rows by the `checker`. `mining` proposes
relations from a `table` of some rows, and keeps those that `chance` would not give.

`of_fields` has the facts that follow from a field alone, such as its range.
"""
