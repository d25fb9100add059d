"""Follows symbolic links."""

import os
from collections.abc import Iterable
from functools import cache
from pathlib import Path


def real_paths(paths: Iterable[Path]) -> list[str]:
    """Where each path leads. Thousands of pages share a folder, so each folder is followed once."""
    real_folder = cache(os.path.realpath)
    return [
        os.path.realpath(path) if os.path.islink(path) else os.path.join(real_folder(os.path.dirname(path)), path.name)
        for path in paths
    ]
