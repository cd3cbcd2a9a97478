"""The shape: what it holds, its file, and what follows from it alone."""
