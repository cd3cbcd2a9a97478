"""CSV to `batches` (`rows`), and back (`writing`).

`table` works out a file's form from its first lines: the `dialect`, and the titles and header at
its `top`. Like the search for a `footer`, that goes by what the `cells` look like.
"""
