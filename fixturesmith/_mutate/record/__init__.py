"""Recording the calls that tests make into the project's code. Start at recorder.py.

instrument.py makes the code report to the `Recorder`, which has calls.py write each call down. A
call is pickled (packing.py), with references in place of the project's functions (wrappers.py), of
its rows (slots.py) and of what earlier calls made (origins.py), and with what the test patched in
the project (state.py, defaults.py) or in a library (patches.py). markers.py sees which functions
run in other processes.
"""
