"""Why a mutant survived. Start at explain.py.

site.py says where in its file a mutant stands, reach.py which tests and calls get there, and
overwritten.py whether a test goes round it. focus.py picks the source that guides the search.
evidence.py puts what a replay found into words, and call_site.py reads the test's own source, to
quote its assertion and to write a better one.
"""
