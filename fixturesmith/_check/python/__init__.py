"""Finding the rows in Python source by following its values, without running it.

`prefilter` rules out most files from their text. For the others, `runner` goes through it as
pytest would, with an `interpreter` for statements and `expressions`. Calls that leave the file go
to `library`, which knows the common ones and takes `names` as hints for the rest. All this fills a
`heap` with `values` and `texts`, each marked with what the code does with it.

`rows` then turns the values that stand alone into candidates, with `json_strings`, `csv_strings`
and `csv_lists`, and the `context` that each stands in. `positions` and `layout` write the fixes.
"""
