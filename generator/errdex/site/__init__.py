"""Builds and serves the generated pages with MkDocs."""
