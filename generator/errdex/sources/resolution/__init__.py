"""What a name, a class or a constant means across files."""
