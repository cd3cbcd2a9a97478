"""What every step needs, with no knowledge of ledgers or shapes.

Values: `rows`, the `paths` into them, the words in `names`, and `times` and `numbers` as text.
The project: its `settings`, its `project_files`, and atomic writes in `files`.
Reading `python_code`, and editing a file's text: `source_text` and `brackets`.
Messages: `errors` and `words`. Speed: the `collector`.
"""
