"""What `check` and `diff` look for: drift of files, of the user's sources, of examples, and between catalogs."""
