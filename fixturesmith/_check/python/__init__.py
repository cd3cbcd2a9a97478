"""Finding the rows in Python source by following its values, without running it."""
