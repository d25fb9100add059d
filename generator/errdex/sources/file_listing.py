"""Lists the files under a source path, less those that git ignores, each with the name that imports it."""

import glob
import os
import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from errdex.model.globs import fits
from errdex.system.git import GitRefused, git
from errdex.system.import_paths import import_parts

_SUFFIXES = (".py", ".md", ".markdown")
_NOT_OWN = re.compile(
    r"(?:^|/)(?:_?(?:tests?|vendor(?:ed)?|third_?party|extern)/|(?:test_[^/]*|[^/]*_test|tests|conftest)\.py$)"
)
# A folder without `__init__.py` may still be a namespace package, so a module may have a longer name.
NAMESPACE_LEVELS = 3


class SourceFile(NamedTuple):
    path: Path
    # Empty for a file that is not Python.
    module: str
    # False for tests and vendored code.
    is_own: bool
    # The package or module, named by the source path or found right under it, that holds this one.
    top: str


def source_files(path: Path) -> list[SourceFile]:
    """A folder gives its Python and Markdown. A file counts whatever it is. A path that does not exist is a glob."""
    if not os.path.exists(path):
        return _matched(path)
    return _described(path, [file for file in _files_under(path) if file.suffix in _SUFFIXES or file == path])


def _matched(pattern: Path) -> list[SourceFile]:
    root = next(folder for folder in pattern.parents if os.path.isdir(folder))
    depth, wanted = len(root.parts), pattern.relative_to(root).parts
    # `glob` would search what git ignores too, and the links in node_modules go round in circles.
    kept = _files_under(root) if any(glob.escape(name) != name for name in wanted) else []
    folders = {parent for folder in {file.parent for file in kept} for parent in (folder, *folder.parents)}
    matches = {path for path in (*kept, *folders) if fits(path.parts[depth:], wanted)}
    if not matches:
        return []
    # Python modules are named by all the files around them, matched or not.
    described = _described(root, [file for file in kept if file.suffix == ".py" or file in matches])
    files = {file.path: file for file in described if file.path in matches}
    holders = {folder for file in files for folder in file.parents}
    for folder in sorted((matches & folders) - holders):
        files = {file.path: file for file in source_files(folder)} | files
    return sorted(files.values())


def _described(root: Path, listed: list[Path]) -> list[SourceFile]:
    paths = sorted(filter(os.path.isfile, listed))
    python = [path for path in paths if path.suffix == ".py"]
    modules = dict(_modules(root, python)) if root.is_dir() else {path: import_parts(path) for path in python}
    files = []
    for path in paths:
        inside, parts = path.parts[len(root.parts) :], modules.get(path, [])
        depth = len(parts) + (path.name == "__init__.py") - len(inside)
        is_own = not _NOT_OWN.search("/".join(inside))
        files.append(SourceFile(path, ".".join(parts), is_own, ".".join(parts[: max(1, depth)])))
    return files


def _modules(folder: Path, paths: list[Path]) -> Iterator[tuple[Path, list[str]]]:
    depth = len(folder.parts)
    package = _package_of(folder, paths)
    for name, group in groupby(paths, lambda path: path.parts[depth]):
        members = list(group)
        if package or members[0].parent == folder:
            for path in members:
                parts = [*package, *path.parts[depth:-1], path.stem]
                yield path, parts[:-1] if path.stem == "__init__" and len(parts) > 1 else parts
        else:
            yield from _modules(folder / name, members)


def _package_of(folder: Path, paths: list[Path]) -> list[str]:
    """Empty if the folder only holds packages. Its layout may not show a namespace that its own imports do."""
    known = import_parts(folder / "__init__.py")
    if any(path.parent == folder and path.name == "__init__.py" for path in paths) and not known:
        known = [folder.name]
    children = {path.parts[len(folder.parts)].removesuffix(".py") for path in paths}
    longer = [folder.parts[-length:] for length in range(len(known) + NAMESPACE_LEVELS, len(known), -1)]
    guesses = [".".join(parts) for parts in longer if all(part.isidentifier() for part in parts)]
    if guesses and folder.name not in children:
        statement = re.compile(
            rf"(?:from|import) ({'|'.join(map(re.escape, guesses))})(?:\.| import \(?\s*)(\w+)".encode()
        )
        for path in paths[:: len(paths) // 40 + 1]:
            for guess, child in statement.findall(_bytes_of(path)):
                if child.decode() in children:
                    return [*guess.decode().split(".")]
    return known or ([folder.name] if folder.parent.name == "src" and folder.name.isidentifier() else [])


def _bytes_of(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError:
        # It is reported when its turn comes.
        return b""


def _files_under(root: Path) -> list[Path]:
    if not root.is_dir():
        return [root]
    try:
        names = git(root, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
    except GitRefused:
        return _walked(root)
    paths = [root / os.fsdecode(name) for name in dict.fromkeys(names.split(b"\0")) if name]
    # Git lists a submodule, or any repository inside this one, as a single folder.
    return [file for path in paths for file in (_files_under(path) if os.path.exists(f"{path}/.git") else [path])]


def _walked(root: Path) -> list[Path]:
    """Outside a repository, what a repository would ignore is told by its looks."""
    found: list[Path] = []
    for parent, folders, names in os.walk(root):
        if "pyvenv.cfg" in names:
            folders.clear()
        folders[:] = [name for name in folders if not name.startswith(".") and name != "node_modules"]
        found += (Path(parent, name) for name in names)
    return found
