"""Finds the catalog that belongs to the sources, which may be those of an old version."""

import os
from pathlib import Path

from errdex import errors
from errdex.api.catalogs import find_catalog, project_folder
from errdex.api.hosting import catalog_for_host


def catalog_of_sources(setting: str | None, config_folder: Path, sources: Path) -> Path | None:
    """sphinx-multiversion builds a copy of an old tree with today's conf.py. None if that tree has no catalog."""
    today = catalog_for_host(setting, config_folder)
    own = next((folder for folder in (sources, *sources.parents) if (folder / "conf.py").is_file()), config_folder)
    # In a copy, conf.py stands where today's does: in a folder of the same name, or at the top.
    if own == config_folder or not (own.name == config_folder.name or (config_folder / ".git").exists()):
        return today
    try:
        return find_catalog(own / os.path.relpath(today if setting else project_folder(today), config_folder))
    except errors.CatalogNotFoundError:
        return None
