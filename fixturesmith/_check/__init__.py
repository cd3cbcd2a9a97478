"""Finding thin fixtures by reading them. The code that holds them is never run.

`run` takes each file that `selection` gives through these steps:

1. `reading` has the file's format, or `python`, find `candidates`. The `scope` gives its shapes.
2. `recognise` keeps the candidates that are fake rows of some shape, and not `other_records`.
3. `faults` asks the judge what each row breaks, less `false_alarms` and `recordings`; `strict`
   judges whole fixtures. `messages` words the `findings`, less those that `ignores` or the
   `baseline` covers.
4. `fixing` edits the source in rounds: `completion` says what a row lacks, `patches` where it goes.
   Either `verifying` runs the tests, or `readers` tells from the project's `definitions` and the
   `flow` of a row through them, with its `depths`, which fixes could turn them red.

`strict` also asks `traits` and `relations`. `identifiers` and `common_words` say which keys tell
rows apart, and which turn up in any program.
"""
