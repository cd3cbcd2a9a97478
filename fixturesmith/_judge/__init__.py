"""The judge: what rows break. `check`, `drift`, the search and `Shape.row` all ask here.

`rows` judges which fields one row has, and their types. `ledgers` judges the values of a stream of
rows: keys, order and relations. Both leave out what the `allow` setting permits, and give the line
that would permit the rest. `novelty` says what is new in a made row that breaks nothing.
"""
