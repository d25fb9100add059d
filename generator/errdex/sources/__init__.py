"""Reads the user's own code and docs. Python is parsed, never imported."""
