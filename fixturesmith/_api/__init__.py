"""The public functions and classes, one module for each. `fixturesmith/__init__.py` lists them.

They check their arguments, call a step, and wrap its result in what users may rely on.
"""
