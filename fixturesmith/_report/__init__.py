"""Turning results into text. No step before this one prints."""
