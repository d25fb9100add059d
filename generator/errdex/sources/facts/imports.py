"""Resolves an import statement to the names that it binds, and the absolute dotted name that each stands for."""

import ast
from collections.abc import Iterator
from pathlib import Path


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


def _origin(node: ast.ImportFrom, path: Path, module: str) -> str:
    if not node.level:
        return node.module or ""
    parts = module.split(".") + [""] * (path.name == "__init__.py")
    return ".".join(filter(None, [*parts[: -node.level], node.module]))
