"""Lists the files under a source path, less those that git ignores, each with the name that imports it."""

import glob
import os
import re
import stat
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import groupby, zip_longest
from pathlib import Path
from typing import NamedTuple

from errdex.diagnostics import short_path
from errdex.model.globs import fits
from errdex.system.git import GitRefused, git
from errdex.system.import_paths import import_parts, package_parts

_SUFFIXES = (".py", ".md", ".markdown")
_MAY_BE_SOURCE = re.compile(r"\.(py|md|markdown)$|(^|/)[^./]*$")
_ANY_NAME = re.compile("")
_SHEBANG = re.compile(rb"#!.*\bpython")
_NOT_OWN = re.compile(
    r"(?:^|/)(?:_?(?:tests?|vendor(?:ed)?|third_?party|extern)/|(?:test_[^/]*|[^/]*_test|tests|conftest)\.py$)"
)
# A folder without `__init__.py` may still be a namespace package, so a module may have a longer name.
NAMESPACE_LEVELS = 3
# So many of a folder's files show by which name it is imported.
_SAMPLED_FILES = 40
_LONGEST_SHEBANG = 256
_SUBMODULE_MODE = b" 160000 "
# It stands for all that a folder holds, where the folder's files cannot be listed.
_STAND_IN = "__init__.py"

# Each file, with the reason why it is absent if it is.
_Listing = dict[Path, str | None]


class SourceFile(NamedTuple):
    path: Path
    # Empty for a file that is not Python.
    module: str
    # False for tests and vendored code.
    is_own: bool
    # The package or module, named by the source path or found right under it, that holds this one.
    top: str
    # Why a file that belongs to the project is not in this checkout.
    absence: str | None


def source_files(path: Path) -> list[SourceFile]:
    """A folder gives its Python and Markdown. A file counts whatever it is. A path that does not exist is a glob."""
    if not os.path.exists(path):
        return _matched(path)
    return _sources_in(path, _files_under(path, _MAY_BE_SOURCE))


def is_excluded(path: Path, excludes: Iterable[Path]) -> bool:
    """Each is a file, a folder or a glob of either. A name such as `[id]` may be meant as it stands."""
    return any(
        path.is_relative_to(pattern)
        or any(fits(above.parts, _glob_of(pattern, path)) for above in (path, *path.parents))
        for pattern in excludes
    )


def _glob_of(pattern: Path, path: Path) -> list[str]:
    """The folders that lead to the project are no part of the glob, whatever their names hold."""
    return [
        glob.escape(name) if name == real else name for name, real in zip_longest(pattern.parts, path.parts) if name
    ]


def _sources_in(root: Path, listed: _Listing) -> list[SourceFile]:
    sources = (file for file in listed if file.suffix in _SUFFIXES or file == root or _is_python(file))
    return _described(root, {file: listed[file] for file in sources})


def _is_python(path: Path) -> bool:
    """A command may be a script without a suffix."""
    if not path.suffix and os.path.isfile(path):
        with suppress(OSError), path.open("rb") as file:
            return bool(_SHEBANG.match(file.readline(_LONGEST_SHEBANG)))
    return path.suffix == ".py"


def _matched(pattern: Path) -> list[SourceFile]:
    root = next(folder for folder in pattern.parents if os.path.isdir(folder))
    depth, wanted = len(root.parts), pattern.relative_to(root).parts
    # `glob` would search what git ignores too, and the links in node_modules go round in circles.
    kept = _files_under(root, _ANY_NAME) if any(glob.escape(name) != name for name in wanted) else {}
    folders = {parent for folder in {file.parent for file in kept} for parent in (folder, *folder.parents)}
    matches = {path for path in (*kept, *folders) if fits(path.parts[depth:], wanted)}
    for stand_in in (file for file in kept if kept[file] and file.name == _STAND_IN):
        if any(fits(stand_in.parts[depth:-1], wanted[:length]) for length in range(1, len(wanted))):
            matches.add(stand_in)
    if not matches:
        return []
    # Python modules are named by all the files around them, matched or not.
    described = _described(root, {file: kept[file] for file in kept if file.suffix == ".py" or file in matches})
    files = {file.path: file for file in described if file.path in matches}
    holders = {folder for file in files for folder in file.parents}
    for folder in sorted((matches & folders) - holders):
        inside = {file: kept[file] for file in kept if file.is_relative_to(folder)}
        files = {file.path: file for file in _sources_in(folder, inside)} | files
    return sorted(files.values())


def _described(root: Path, listed: _Listing) -> list[SourceFile]:
    paths = sorted(path for path, absence in listed.items() if absence or _may_be_file(path))
    python = [*filter(_is_python, paths)]
    modules = dict(_modules(root, python)) if root.is_dir() else {path: import_parts(path) for path in python}
    files = []
    for path in paths:
        inside, parts = path.parts[len(root.parts) :], modules.get(path, [])
        depth = len(parts) + (path.name == "__init__.py") - len(inside)
        is_own = not _NOT_OWN.search("/".join(inside))
        files.append(SourceFile(path, ".".join(parts), is_own, ".".join(parts[: max(1, depth)]), listed[path]))
    return files


def _may_be_file(path: Path) -> bool:
    """False for one that was deleted. One that is out of reach is kept, so that reading it names the cause."""
    try:
        return stat.S_ISREG(path.stat().st_mode)
    except (FileNotFoundError, NotADirectoryError):
        # An editor's lock file, such as `.#app.py`, is a link to nowhere too.
        return os.path.islink(path) and not path.name.startswith(".")
    except OSError:
        return True


def _modules(folder: Path, paths: list[Path]) -> Iterator[tuple[Path, list[str]]]:
    depth = len(folder.parts)
    sample = map(bytes_of, paths[:: len(paths) // _SAMPLED_FILES + 1])
    package = package_parts(folder, sample, has_init=folder / "__init__.py" in paths)
    for name, group in groupby(paths, lambda path: path.parts[depth]):
        members = list(group)
        if package or members[0].parent == folder:
            for path in members:
                parts = [*package, *path.parts[depth:-1], path.stem]
                yield path, parts[:-1] if path.stem == "__init__" and len(parts) > 1 else parts
        else:
            yield from _modules(folder / name, members)


def bytes_of(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except (OSError, MemoryError):
        # It is reported when its turn comes.
        return b""


def _files_under(root: Path, wanted: re.Pattern[str]) -> _Listing:
    if not root.is_dir():
        return {root: None}
    try:
        lines = git(root, "ls-files", "-z", "-t", "--stage", "--cached", "--others", "--exclude-standard")
    except GitRefused:
        return _walked(root, wanted)
    found: _Listing = {}
    for line in filter(None, lines.split(b"\0")):
        # An untracked file has only its tag. A tracked one has its tag, mode, hash and stage.
        state, _, name = line.partition(b" " if line.startswith(b"?") else b"\t")
        # Git lists a submodule, or any repository inside this one, as a single folder.
        if _SUBMODULE_MODE not in state and not wanted.search(os.fsdecode(name)):
            continue
        path = root / os.fsdecode(name)
        if os.path.exists(f"{path}/.git"):
            found |= _files_under(path, wanted)
        elif _SUBMODULE_MODE in state:
            absent: _Listing = {path / _STAND_IN: f"the submodule {short_path(path)} is not checked out"}
            found |= (os.path.isdir(path) and _walked(path, wanted)) or absent
        else:
            is_left_out = state.startswith(b"S") and not os.path.lexists(path)
            found[path] = "a sparse checkout leaves files out" if is_left_out else None
    return found


def _walked(root: Path, wanted: re.Pattern[str]) -> _Listing:
    """Outside a repository, what a repository would ignore is told by its looks."""
    found: _Listing = {}
    failures: list[OSError] = []
    for parent, folders, names in os.walk(root, onerror=failures.append):
        if "pyvenv.cfg" in names:
            folders.clear()
        folders[:] = [name for name in folders if not name.startswith(".") and name != "node_modules"]
        found |= dict.fromkeys(Path(parent, name) for name in names if wanted.search(name))
    for error in failures:
        folder = Path(error.filename)
        found[folder / _STAND_IN] = f"{short_path(folder)} cannot be listed ({error.strerror})"
    return found
