"""The real import path of a file or folder, namespace packages included.

The layout gives a path, the same before and after the file is made. A project's own imports may correct it.
"""

import os
import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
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
_IMPORT = re.compile(rb"\n[ \t]*(?:import +([\w.]+)|from +(\w[\w.]*) +import[ (\s]+(\w*))")


def import_parts(path: Path, flat_layout_signs: Sequence[str] = SETTINGS_FILES) -> list[str]:
    """`src/ns/sub/errors.py` gives `ns`, `sub` and `errors`."""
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
        return import_parts(Path(root), flat_layout_signs) + regular + own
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


def module_parts(module: Path, sources: Iterable[bytes]) -> list[str]:
    """As the sources import the module or a package above it, or else as the layout suggests."""
    place, imports = module.parent if module.name == "__init__.py" else module.with_suffix(""), _imports_in(sources)
    spellings = (
        (*spelling, *place.parts[len(above.parts) :])
        for above in (place, *place.parents)
        for spelling in _spellings(above, imports)
    )
    # Here a repository's top may start imports too. A copy may lack `.git`, so the answer must be written down.
    return _likeliest(import_parts(module, (*SETTINGS_FILES, ".git")), spellings)


def package_parts(folder: Path, sources: Iterable[bytes], *, has_init: bool) -> list[str]:
    """As the sources import the folder, or else as the layout suggests. Empty if it only holds packages."""
    looks_like_one = has_init or (folder.parent.name == "src" and folder.name.isidentifier())
    by_layout = import_parts(folder / "__init__.py") or ([folder.name] if looks_like_one else [])
    return _likeliest(by_layout, _spellings(folder, _imports_in(sources)))


def project_root(path: Path) -> Path | None:
    """The nearest folder above the path that is the top of a project, or holds installed packages."""
    folders = _folders_above(path)
    return Path(folders[-1]) if _is_root(folders[-1]) else None


def _likeliest(by_layout: list[str], spellings: Iterable[tuple[str, ...]]) -> list[str]:
    """The imports overrule the layout only if none of them bears it out."""
    counts = Counter(spellings)
    return list(counts.most_common(1)[0][0]) if counts and tuple(by_layout) not in counts else by_layout


def _imports_in(sources: Iterable[bytes]) -> list[tuple[str, ...]]:
    """The absolute ones, less those of the standard library. Parsing for them would double the cost of a scan."""
    found = (b".".join(filter(None, match)) for source in sources for match in _IMPORT.findall(b"\n" + source))
    imports = (tuple(name.decode().split(".")) for name in found)
    return [parts for parts in imports if parts[0] not in sys.stdlib_module_names]


def _spellings(place: Path, imports: list[tuple[str, ...]]) -> Iterator[tuple[str, ...]]:
    """What each import calls a module, or a folder that it takes a module from. `place` has no suffix."""
    members = {entry.stem for entry in place.glob("*") if entry.suffix in ("", ".py")}
    # In `shop/shop/`, the imports mean the inner folder.
    for parts in imports if place.name not in members else ():
        for length in (at for at, name in enumerate(parts, 1) if name == place.name):
            is_reached = not members or not members.isdisjoint(parts[length : length + 1])
            if parts[:length] == place.parts[-length:] and is_reached and _may_start_imports(place.parents[length - 1]):
                yield parts[:length]


def _may_start_imports(folder: Path) -> bool:
    """In the package `shop`, `import redis.errors` does not mean `shop/redis/errors.py`."""
    return not _is_package(str(folder)) or folder.name == "src" or _is_root(str(folder))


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
