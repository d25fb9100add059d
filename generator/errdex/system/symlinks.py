"""Follows symbolic links."""

import os
from collections.abc import Iterable
from functools import cache
from pathlib import Path


def real_paths(paths: Iterable[Path | str]) -> list[str]:
    """Where each path leads. Thousands of pages share a folder, so each folder is followed once."""
    real_folder = cache(os.path.realpath)

    def real_path(path: Path | str) -> str:
        folder, name = os.path.split(path)
        return os.path.realpath(path) if os.path.islink(path) else os.path.join(real_folder(folder), name)

    return [*map(real_path, paths)]
