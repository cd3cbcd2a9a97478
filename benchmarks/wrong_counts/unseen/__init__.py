"""More mistakes modelled on public reports, which were written after the ranking was settled.

They say how it does on a new project. A case that the ranking is changed for moves to `reported`.
"""
