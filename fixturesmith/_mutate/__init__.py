"""Running the user's tests on mutants, and saying why some survive. Start at run.py.

    tester.py  one mutant's verdict, from the parts below
    runner/    running pytest in throwaway copies of the project
    record/    during the first test run: each call from a test into the project's code
    replay/    those calls made again on the original and a mutant, also with other rows
    causes/    from the recording and the replay to one cause

record/ and replay/ run in child processes, inside a `Workspace` (workspace.py). messages.py is
all that passes between those and the command, and results.py is what the command reports.
To say which part of two results differs, differences.py compares their outlines (outline.py).
"""
