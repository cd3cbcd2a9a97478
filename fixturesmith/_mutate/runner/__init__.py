"""Running pytest and replays without touching the user's project.

The `Suite` (suite.py) proves that the tests can be trusted, and runs them through `Workers`
(workers.py). Each worker has a copy of the project (copy.py), an environment that leads there
(environment.py) and a server process (server.py), which runs each job in a fresh process. In a
test job, plugin.py is pytest's plugin. windows.py ends a job's children there.
"""
