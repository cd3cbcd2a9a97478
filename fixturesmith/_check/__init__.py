"""Finding thin fixtures by reading them. The code that holds them is never run."""
