# These run from the development environment, so that the hook is the code in this checkout.
repos:
  - repo: local
    hooks:
      - id: ruff-check
        name: ruff check
        entry: ruff check --fix --force-exclude
        language: system
        types: [python]
      - id: ruff-format
        name: ruff format
        entry: ruff format --force-exclude
        language: system
        types: [python]
      - id: fixturesmith-check
        name: fixturesmith check
        # Only tests/, because samples/test_judge.py is thin on purpose.
        entry: fixturesmith check tests
        language: system
        files: ^(tests/|fixturesmith/|pyproject\.toml$)
        pass_filenames: false
