"""The import path that a file or folder has, going by the `__init__.py` files above it."""

import os
from pathlib import Path


def import_parts(path: Path) -> list[str]:
    parts = [] if path.name == "__init__.py" else [path.name.removesuffix(".py")]
    for folder in path.parents:
        if not folder.name.isidentifier() or not os.path.isfile(folder / "__init__.py"):
            break
        parts.insert(0, folder.name)
    return parts
