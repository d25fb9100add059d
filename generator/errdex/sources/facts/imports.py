"""Resolves an import statement to the names that it binds, and the absolute dotted name that each stands for."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

from errdex.system.import_paths import import_parts


def imported_names(node: ast.Import | ast.ImportFrom, path: Path, module: str) -> Iterator[tuple[ast.alias, str, str]]:
    """Each alias, with its local name and its target. The target of `*` is the module that it comes from."""
    origin = _origin(node, path, module) if isinstance(node, ast.ImportFrom) else None
    for alias in node.names:
        if origin is None:
            top = alias.name.partition(".")[0]
            yield alias, alias.asname or top, alias.name if alias.asname else top
        elif alias.name == "*":
            yield alias, "*", origin
        else:
            yield alias, alias.asname or alias.name, f"{origin}.{alias.name}".lstrip(".")


def may_import_from_above(text: str, path: Path, module: str) -> bool:
    """Whether resolving the file's imports may have to look at the folders around it."""
    levels = module.count(".") + 1 + (path.name == "__init__.py")
    return bool(module and re.search(rf"from[\s\\]*(?:\.[\s\\]*){{{levels}}}", text))


def _origin(node: ast.ImportFrom, path: Path, module: str) -> str:
    if not node.level:
        return node.module or ""
    parts = module.split(".") + [""] * (path.name == "__init__.py")
    package = parts[: -node.level] or import_parts(path.parents[min(node.level, len(path.parents)) - 1] / "__init__.py")
    return ".".join(filter(None, [*package, node.module]))
