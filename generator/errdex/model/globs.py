"""Matches a path against a glob, each cut into its names, without a look at the disk."""

from collections.abc import Sequence
from fnmatch import fnmatchcase


def fits(names: Sequence[str], patterns: Sequence[str]) -> bool:
    """As `glob` has it: `**` is any number of folders, and only a dot matches a name's leading dot."""
    if not names or not patterns:
        return not names and not patterns
    is_hidden = names[0].startswith(".") and not patterns[0].startswith(".")
    if patterns[0] == "**":
        return fits(names, patterns[1:] or ["*"]) or (not is_hidden and fits(names[1:], patterns))
    return not is_hidden and fnmatchcase(names[0], patterns[0]) and fits(names[1:], patterns[1:])
