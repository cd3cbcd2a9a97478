"""What is known about each field."""
