"""Which files the sources are, and places in them."""
