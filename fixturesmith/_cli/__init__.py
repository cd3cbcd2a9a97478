"""The command line: one module per command, each importing its step only when run."""
