"""The name by which a module is imported, going by how its project's own code imports it."""

import ast
import os
import sys
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import takewhile
from pathlib import Path

from errdex.system.import_paths import likely_import_parts, project_root


def import_name(module: Path, catalog: Path) -> str:
    """The module's own imports count first, then its neighbours', then the layout."""
    location = module.parent if module.name == "__init__.py" else module.with_suffix("")
    by_layout = likely_import_parts(module)
    top = project_root(module) or Path(os.path.commonpath([module, catalog]))
    for files in ([module], _neighbours(module, top)):
        depths = Counter(depth for imported in _absolute_imports(files) for depth in _depths(location, imported))
        if len(by_layout) in depths:
            break
        if depths:
            return ".".join(location.parts[-depths.most_common(1)[0][0] :])
    return ".".join(by_layout)


def _neighbours(module: Path, top: Path) -> Iterator[Path]:
    """The files in each folder from the module's up to `top`, and in the folders directly inside those."""
    for folder in takewhile(lambda folder: folder.is_relative_to(top), module.parents):
        yield from sorted([*folder.glob("*.py"), *folder.glob("*/*.py")])


def _absolute_imports(files: Iterable[Path]) -> Iterator[list[str]]:
    for file in filter(os.path.isfile, dict.fromkeys(files)):
        try:
            with warnings.catch_warnings(action="ignore"):
                tree = ast.parse(file.read_bytes())
        except (OSError, SyntaxError, ValueError, RecursionError):
            continue
        for node in ast.walk(tree):
            match node:
                case ast.Import(names):
                    yield from (alias.name.split(".") for alias in names)
                case ast.ImportFrom(str(origin), names, 0):
                    yield from ([*origin.split("."), alias.name] for alias in names)


def _depths(location: Path, imported: list[str]) -> Iterator[int]:
    """How many parts the module's name has, if this import starts at one of the folders above it."""
    if len(imported) < 2 or imported[0] in sys.stdlib_module_names:
        return
    for depth, folder in enumerate(takewhile(lambda folder: folder.name.isidentifier(), location.parents), 2):
        member = folder / imported[1]
        if folder.name == imported[0] and (member.is_dir() or member.with_name(f"{member.name}.py").is_file()):
            yield depth
            return
    if imported[0] == location.name and not (location.parent / "__init__.py").exists():
        yield 1
