"""Finds and reads a catalog."""

import os
from pathlib import Path

from errdex import errors
from errdex.model import Catalog
from errdex.reading import Accepted, analyse_file
from errdex.reading.files import Files
from errdex.targets import TARGETS

CatalogPath = str | os.PathLike[str] | None

USUAL_PLACES = ("catalog/errors.yaml", "errors.yaml")


def find_catalog(path: CatalogPath, *, also_from: Path | None = None) -> Path:
    """Without a path, it looks upward from `also_from` and then from the working folder."""
    if path is None:
        starts = filter(None, [also_from, Path.cwd()])
        candidates = [folder / name for start in starts for folder in (start, *start.parents) for name in USUAL_PLACES]
        where = f"at {' or '.join(USUAL_PLACES)}, here or in a folder above"
    else:
        given = Path(path)
        candidates = [given / name for name in USUAL_PLACES] if given.is_dir() else [given]
        where = f"at {given}"
    for candidate in candidates:
        if candidate.exists():
            return candidate.parent.resolve() / candidate.name
    raise errors.CatalogNotFoundError(where=where)


def project_folder(catalog: Path) -> Path:
    return catalog.parent.parent if catalog.parent.name == "catalog" else catalog.parent


def read(path: CatalogPath, files: Files | None = None) -> Accepted:
    return analyse_file(find_catalog(path), TARGETS, files or Files()).or_raise()


def load(path: CatalogPath = None) -> Catalog:
    """Read and validate a catalog: by default `catalog/errors.yaml` or `errors.yaml`, here or above.

    Raises `InvalidCatalogError`, whose `findings` are all the faults, or another `ErrdexError`.
    """
    return read(path).catalog
