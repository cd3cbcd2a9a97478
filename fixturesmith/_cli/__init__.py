"""The command line.

`main` lists the commands and turns each way of ending into an exit code. Each command has a module,
which imports its step only when it runs, so that start-up stays cheap. `options`, `reading` and
`rules` hold the flags, the SOURCE and the RULE that several share, `wildcards` expands file names,
and `help` lays out `--help`.
"""
