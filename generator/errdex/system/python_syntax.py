"""Parses the user's Python."""

import ast
import warnings


def syntax_tree(source: str | bytes) -> ast.Module:
    """Its warnings, as of an invalid escape, are for whoever runs it."""
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(source)
