"""The command line.

`main` turns each way of ending into an exit code. It hands a command line to `hook`, which runs
`check` without Typer, or to `commands`, which lists them all. Each command has a module,
which imports its step only when it runs, so that start-up stays cheap. `options`, `reading` and
`rules` hold the flags, the SOURCE and the RULE that several share, `wildcards` expands file names,
and `help` lays out `--help`.
"""
