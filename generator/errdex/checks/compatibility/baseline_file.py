"""Guesses for a baseline that is given as a file: where its outputs stood, and what its package was called."""

import os
from dataclasses import replace
from pathlib import Path

from errdex.model import Catalog
from errdex.model.names import importable_path
from errdex.system.import_paths import import_parts


def with_outputs_in_project(old: Catalog, new: Catalog) -> Catalog:
    """The file may be a copy, so its paths are read from the likely folder that leaves most outputs in place."""
    readings = [_read_from(folder, old) for folder in (new.path.parent, old.path.parent)]
    if package := old.output_paths.get("python"):
        # If the catalog itself has moved, the way to its package shows from where.
        climb = [old.path.parent.name] * Path(os.path.relpath(package, old.path.parent)).parts.count(os.pardir)
        nearby = (_read_from(parent.joinpath(*climb), old) for parent in new.path.parents)
        readings += [each for each in nearby if each.output_paths["python"] == new.output_paths.get("python")]
    return max(readings, key=lambda reading: len(_paths(reading) & _paths(new)))


def _read_from(folder: Path, catalog: Catalog) -> Catalog:
    def moved(path: Path) -> Path:
        return Path(os.path.normpath(folder / os.path.relpath(path, catalog.path.parent)))

    return replace(
        catalog,
        output_paths={key: moved(path) for key, path in catalog.output_paths.items()},
        output_templates={source: moved(path) for source, path in catalog.output_templates.items()},
    )


def _paths(catalog: Catalog) -> set[Path]:
    return {*catalog.output_paths.values(), *catalog.output_templates.values()}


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
            return ".".join(import_parts(place))
    # Nothing is left of the package, so its path is all that tells.
    return ".".join(descent[descent.index("src") + 1 :] if "src" in descent[:-1] else descent)
