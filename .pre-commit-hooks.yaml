- id: fixturesmith-check
  name: fixturesmith check
  description: Catch fake ledger rows that are thinner than the real ones.
  entry: fixturesmith check
  language: python
  # pre-commit has no file type for JSONL. A shape file or pyproject.toml rechecks every fixture.
  files: |
    (?x)
      (^|/)(tests?|testing|fixtures?|test_?data)/.*\.(py|json|jsonl|ndjson|csv|tsv|tab|psv)$
    | (^|/)(test_[^/]*|[^/]*_test|tests|conftest)\.(py|json|jsonl|ndjson|csv|tsv|tab|psv)$
    | \.shape\.json$
    | (^|/)pyproject\.toml$
  # One run at a time, so that two never fix the same file.
  require_serial: true
