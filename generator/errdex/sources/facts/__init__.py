"""What one file says, read without any other."""
