"""The kinds of invariant, and the `judge` that says what a row breaks."""
