"""Paths as they are written into files, which is the same on every system."""

import os
from pathlib import Path


def relative(path: Path, start: Path | str) -> str:
    return os.path.relpath(path, start).replace(os.sep, "/")
