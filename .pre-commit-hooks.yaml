- id: fixturesmith-check
  name: fixturesmith check
  description: Catch fake ledger rows that are thinner than the real ones.
  entry: fixturesmith check
  language: python
  # pre-commit has no file type for JSONL. A shape file, the baseline or pyproject.toml rechecks
  # every fixture.
  files: &files |
    (?x)
      (^|/)(tests?|testing|fixtures?|test_?data)/.*\.(py|json|jsonl|ndjson|csv|tsv|tab|psv)$
    | (^|/)(test_[^/]*|[^/]*_test|tests|conftest)\.(py|json|jsonl|ndjson|csv|tsv|tab|psv)$
    | \.shape\.json$
    | (^|/)(pyproject\.toml|\.fixturesmith-baseline\.json)$
  # One run at a time, so that two never fix the same file.
  require_serial: true

- id: fixturesmith-check-system
  name: fixturesmith check
  description: The same, with the fixturesmith that the project has installed.
  entry: fixturesmith check
  language: system
  files: *files
  require_serial: true
