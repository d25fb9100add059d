"""Writes the files that belong to the user, as opposed to generated ones."""
