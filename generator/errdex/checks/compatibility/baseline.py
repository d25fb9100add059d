"""Reads the catalog that `diff` compares with."""

import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from errdex import errors
from errdex.checks.compatibility.git_history import Commit
from errdex.model import Catalog
from errdex.model.names import importable_path
from errdex.reading import Accepted, analyse, analyse_file
from errdex.system.git import GitRefused
from errdex.system.import_paths import LAYOUT_FILES, import_parts
from errdex.targets import TARGETS


def read_baseline(against: str, new: Accepted) -> Catalog | None:
    """A file, or the catalog as a git ref has it. None if the ref is older than the catalog."""
    if os.path.isfile(against):
        given = Path(against)
        old = analyse_file(given.parent.resolve() / given.name, TARGETS).or_raise()
        name = _old_import_name(old, new, partial(_name_from_file, old.catalog, new.catalog))
        return replace(_outputs_in_project(old.catalog, new.catalog), import_name=name)
    try:
        commit = Commit(against, new.catalog.path.parent)
        earlier = _catalog_at(commit, against, new.catalog)
        if earlier is None:
            return None
        name = _old_import_name(earlier, new, partial(_name_at_commit, commit))
    except GitRefused as refusal:
        raise errors.UnknownBaselineError(against=against, reason=str(refusal)) from None
    return replace(earlier.catalog, import_name=name)


def _catalog_at(commit: Commit, against: str, new: Catalog) -> Accepted | None:
    if path := commit.earlier_path(new.path):
        return _read(commit, path)
    # Git loses track of a file that is moved and much edited, or whose new place is not yet added.
    gone = commit.deleted_catalogs()
    if not gone:
        return None
    related = [old for old in (_read(commit, path) for path in gone) if _are_related(old.catalog, new)]
    if len(related) == 1:
        return related[0]
    names = [path.relative_to(commit.root).as_posix() for path in gone]
    raise errors.UnknownBaselineError(
        f"{against} does not have this catalog, which may have been moved from {' or '.join(names)}",
        against=against,
        reason="it is not clear which catalog to compare with",
        hint="Save the earlier catalog to a file with `git show`, and give that to `--against`. "
        "If this catalog is new, add it and delete the other in separate changes.",
    )


def _read(commit: Commit, path: Path) -> Accepted:
    return analyse(path, commit.content(path), TARGETS, commit).or_raise()


def _are_related(old: Catalog, new: Catalog) -> bool:
    package = old.output_paths.get("python")
    is_same_package = package is not None and package == new.output_paths.get("python")
    return is_same_package or old.project.name == new.project.name


def _old_import_name(old: Accepted, new: Accepted, name_of: Callable[[Path], str]) -> str | None:
    """Today's folders may no longer show it. `name_of` gives the name that the baseline's layout gave a folder."""
    folder, name = old.catalog.output_paths.get("python"), new.catalog.import_name
    if folder is None or name is None or _states_package(old):
        return old.catalog.import_name
    found = name_of(folder)
    folder = importable_path(folder)
    # Stating the folders above a package, which errdex could not see, moves nothing.
    is_only_stated = name.endswith(f".{found}") and folder.as_posix().endswith("/" + name.replace(".", "/"))
    return name if is_only_stated and _states_package(new) else found


def _name_at_commit(commit: Commit, folder: Path) -> str:
    """Lays out the commit's folders above the package again, and reads the name from those."""
    if not folder.is_relative_to(commit.root):
        return ".".join(import_parts(folder))
    with TemporaryDirectory() as scratch:
        root = Path(scratch).resolve() / commit.root.name
        copy = root / folder.relative_to(commit.root)
        (root / ".git").mkdir(parents=True)
        copy.mkdir(parents=True, exist_ok=True)
        for parent in folder.relative_to(commit.root).parents:
            for name in LAYOUT_FILES:
                if commit.has(commit.root / parent / name):
                    (root / parent / name).write_bytes(commit.content(commit.root / parent / name))
        return ".".join(import_parts(copy))


def _states_package(accepted: Accepted) -> bool:
    return accepted.place_of(("project", "package")) != accepted.place_of(("project",))


def _outputs_in_project(old: Catalog, new: Catalog) -> Catalog:
    """A file may be a copy, so its paths are read from the likely folder that leaves most outputs in place."""
    readings = [_read_from(folder, old) for folder in (new.path.parent, old.path.parent)]
    if package := old.output_paths.get("python"):
        # If the catalog itself has moved, the way to its package shows from where.
        climb = [old.path.parent.name] * Path(os.path.relpath(package, old.path.parent)).parts.count(os.pardir)
        nearby = (_read_from(parent.joinpath(*climb), old) for parent in new.path.parents)
        readings += [each for each in nearby if each.output_paths["python"] == new.output_paths.get("python")]
    today = {*new.output_paths.values(), *new.output_templates.values()}
    return max(readings, key=lambda each: len(today & {*each.output_paths.values(), *each.output_templates.values()}))


def _read_from(folder: Path, catalog: Catalog) -> Catalog:
    def moved(path: Path) -> Path:
        return Path(os.path.normpath(folder / os.path.relpath(path, catalog.path.parent)))

    return replace(
        catalog,
        output_paths={key: moved(path) for key, path in catalog.output_paths.items()},
        output_templates={source: moved(path) for source, path in catalog.output_templates.items()},
    )


def _name_from_file(old: Catalog, new: Catalog, folder: Path) -> str:
    """The file lies in a checkout of its own, or is a copy from where the catalog is, or from a folder near that."""
    written = Path(os.path.relpath(folder, old.path.parent))
    descent = [part for part in importable_path(written).parts if part != os.pardir]
    in_place = Path(os.path.normpath(new.path.parent / written))
    current = new.output_paths.get("python")
    for place in map(importable_path, (folder, in_place, *(parent.joinpath(*descent) for parent in new.path.parents))):
        is_on_disk = any(map(os.path.exists, (place, Path(f"{place}.py"), place.parent / "__init__.py")))
        if is_on_disk or (current and place == importable_path(current)):
            return ".".join(import_parts(place))
    # Nothing is left of the package, so its path is all that tells.
    return ".".join(descent[descent.index("src") + 1 :] if "src" in descent[:-1] else descent)
