"""What every step needs, with no knowledge of ledgers or shapes.

Values: `rows`, the `paths` into them, and `times` and `numbers` as ledgers write them.
The project: its `settings`, its `project_files`, and atomic writes in `files`.
Messages: `errors` and `words`. Speed: the `collector`.
"""
