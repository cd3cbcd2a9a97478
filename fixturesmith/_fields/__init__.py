"""What is known about each field.

A `field` is what a shape stores. While a ledger is read, each path has a `node` instead, made of
counts that merge exactly: its `cooccurrence` with other fields, its `values`, their `span` and
`formats`, its `distinct` keys and its `landmarks`. `positions` says where a row stands, and
`meaning` what a field's name and values make it: a time, a number or a key.
"""
