"""What rows break."""
