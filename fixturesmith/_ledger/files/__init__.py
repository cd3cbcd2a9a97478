"""From a path to `lines` of UTF-8: a `snapshot`, its `unpacking`, and its `encodings`.

`text_file` puts these together. `sharing` opens a file so that its writer can still rotate it.
"""
