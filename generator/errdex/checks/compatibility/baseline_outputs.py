"""Where the outputs of a baseline that is given as a file stood in this project."""

import os
from dataclasses import replace
from pathlib import Path

from errdex.model import Catalog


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
