"""The real import path of a file or folder, namespace packages included.

It depends on the files on disk alone, and is the same before and after the path itself is made.
"""

import os
from collections.abc import Sequence
from pathlib import Path

from errdex.system.build_settings import SETTINGS_FILES, package_folders

_INSTALL_FOLDERS = ("site-packages", "dist-packages")
# These mark the top of a project, without saying that it is installed from there.
_LANDMARKS = (".git", "manage.py", "requirements.txt", "Pipfile")
# Every file that an import path depends on.
LAYOUT_FILES = ("__init__.py", *SETTINGS_FILES, *_LANDMARKS[1:])
# By custom these hold packages or whole projects, and are no part of an import path.
_CONTAINERS = frozenset(
    "app apps backend bin build client code dist doc docs example examples external gen generated lib libs main "  # noqa: SIM905
    "out output packages pkg plugins projects py python scripts sdk server services source src test tests "
    "third_party tools vendor".split()
)


def import_parts(path: Path) -> list[str]:
    """`src/ns/sub/errors.py` gives `ns`, `sub` and `errors`."""
    return _import_parts(path, SETTINGS_FILES)


def likely_import_parts(path: Path) -> list[str]:
    """Also takes a repository's top for the start of imports. A copy may lack `.git`, so write the answer down."""
    return _import_parts(path, (*SETTINGS_FILES, ".git"))


def project_root(path: Path) -> Path | None:
    """The nearest folder above the path that is the top of a project, or holds installed packages."""
    folders = _folders_above(path)
    return Path(folders[-1]) if _is_root(folders[-1]) else None


def _import_parts(path: Path, flat_layout_signs: Sequence[str]) -> list[str]:
    *inside, root = _folders_above(path)
    own = [] if path.name == "__init__.py" else [path.name.removesuffix(".py")]
    names = [os.path.basename(folder) for folder in reversed(inside)]
    if os.path.basename(root) in _INSTALL_FOLDERS:
        return _nameable(names) + own
    for folder, package in package_folders(root):
        if tuple((names + own)[: len(folder)]) == folder and len(folder) < len(names + own) + len(package):
            return [*package, *_nameable(names[len(folder) :]), *own[len(folder) > len(names) :]]
    # A folder without `__init__.py` inside a regular package is a part of it.
    nameable = inside[: len(_nameable(names))]
    depth = max((at for at, folder in enumerate(nameable, 1) if _is_package(folder)), default=0)
    above, regular = names[: len(names) - depth], names[len(names) - depth :]
    if not above and _is_package(root) and os.path.basename(root).isidentifier():
        return _import_parts(Path(root), flat_layout_signs) + regular + own
    in_src = above[:1] == ["src"]
    namespace = above[in_src:]
    is_namespace = (
        (in_src or _holds(root, flat_layout_signs))
        and _nameable(namespace) == namespace
        and _CONTAINERS.isdisjoint(namespace[:1])
        and "src" not in namespace
        # In `shop/shop/`, the outer folder is the project.
        and namespace[-1:] != (regular + own)[:1]
    )
    return (namespace if is_namespace else []) + regular + own


def _folders_above(path: Path) -> list[str]:
    """Nearest first, up to the project's root or else the disk's."""
    folders = [os.path.dirname(os.path.abspath(path))]
    while not _is_root(folders[-1]) and (parent := os.path.dirname(folders[-1])) != folders[-1]:
        folders.append(parent)
    return folders


def _is_root(folder: str) -> bool:
    return os.path.basename(folder) in _INSTALL_FOLDERS or _holds(folder, (*SETTINGS_FILES, *_LANDMARKS))


def _is_package(folder: str) -> bool:
    return os.path.isfile(os.path.join(folder, "__init__.py"))


def _holds(folder: str, names: Sequence[str]) -> bool:
    return any(os.access(f"{folder}{os.sep}{name}", os.F_OK) for name in names)


def _nameable(names: list[str]) -> list[str]:
    """The names after the last one that an import statement could not spell."""
    return names[max((at for at, name in enumerate(names, 1) if not name.isidentifier()), default=0) :]
