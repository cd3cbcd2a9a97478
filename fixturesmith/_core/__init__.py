"""What every step needs, with no knowledge of ledgers or shapes.

Values: `rows`, the `paths` into them, and `times` and `numbers` as ledgers write them.
The project: its `settings`, its `project_files`, and atomic writes in `files`.
Editing a file's text: `source_text` and `brackets`.
Messages: `errors` and `words`. Speed: the `collector`.
"""
