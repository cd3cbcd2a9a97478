"""Finding thin fixtures by reading them. The code that holds them is never run.

`run` takes each file that `selection` gives through these steps:

1. `reading` has `json_text`, `csv_text` or `python` turn the `source` into `candidates`.
2. `recognise` keeps the candidates that are fake rows of some shape.
3. `faults` asks the shape what each row breaks, and `strict` judges whole fixtures. `messages`
   words the `findings`, less those that `ignores` covers.
4. `fixing` edits the source in rounds: `completion` says what a row lacks, `patches` where it goes.
"""
