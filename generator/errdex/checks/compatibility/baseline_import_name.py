"""The name by which the baseline's package was imported. Today's folders may no longer show it."""

import os
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from errdex.checks.compatibility.git_history import Commit
from errdex.model import Catalog
from errdex.model.names import importable_path
from errdex.reading import Accepted
from errdex.system.import_paths import LAYOUT_FILES, import_parts


def old_import_name(old: Accepted, new: Accepted, name_of: Callable[[Path], str]) -> str | None:
    """`name_of` gives the name that the baseline's own layout gave a folder."""
    folder, name = old.catalog.output_paths.get("python"), new.catalog.import_name
    if folder is None or name is None or _states_package(old):
        return old.catalog.import_name
    found = name_of(folder)
    folder = importable_path(folder)
    # Stating the folders above a package, which errdex could not see, moves nothing.
    is_only_stated = name.endswith(f".{found}") and folder.as_posix().endswith("/" + name.replace(".", "/"))
    return name if is_only_stated and _states_package(new) else found


def name_at_commit(commit: Commit, folder: Path) -> str:
    """Lays out the commit's folders above the package again, and reads the name from those."""
    if not folder.is_relative_to(commit.root):
        return _name_of(folder)
    with TemporaryDirectory() as scratch:
        root = Path(scratch).resolve() / commit.root.name
        copy = root / folder.relative_to(commit.root)
        (root / ".git").mkdir(parents=True)
        copy.mkdir(parents=True, exist_ok=True)
        for parent in folder.relative_to(commit.root).parents:
            for name in LAYOUT_FILES:
                if commit.has(commit.root / parent / name):
                    (root / parent / name).write_bytes(commit.content(commit.root / parent / name))
        return _name_of(copy)


def name_from_file(old: Catalog, new: Catalog, folder: Path) -> str:
    """The file lies in a checkout of its own, or is a copy from where the catalog is, or from a folder near that."""
    written = Path(os.path.relpath(folder, old.path.parent))
    descent = [part for part in importable_path(written).parts if part != os.pardir]
    in_place = Path(os.path.normpath(new.path.parent / written))
    current = new.output_paths.get("python")
    for place in map(importable_path, (folder, in_place, *(parent.joinpath(*descent) for parent in new.path.parents))):
        is_on_disk = (
            os.path.isdir(place) or os.path.isfile(f"{place}.py") or os.path.isfile(place.parent / "__init__.py")
        )
        if is_on_disk or (current and place == importable_path(current)):
            return _name_of(place)
    # Nothing is left of the package, so its path is all that tells.
    return ".".join(descent[descent.index("src") + 1 :] if "src" in descent[:-1] else descent)


def _name_of(folder: Path) -> str:
    return ".".join(import_parts(folder))


def _states_package(accepted: Accepted) -> bool:
    return accepted.place_of(("project", "package")) != accepted.place_of(("project",))
