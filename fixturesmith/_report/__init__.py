"""Results as text, JSON and HTML.

Each command has a module that turns its result into lines or a JSON document. `reading`,
`masking`, `rows` and `shell` hold the parts that several share, and `page` is the shape as HTML.
Only `terminal` prints.
"""
