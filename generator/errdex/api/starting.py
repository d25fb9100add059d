"""`init`: the files around a catalog."""

from collections.abc import Iterator
from pathlib import Path

from errdex import errors, scaffold
from errdex.api.catalogs import USUAL_PLACES, read
from errdex.scaffold import Scaffolded
from errdex.site.site_layout import existing_site


def init(folder: Path) -> Iterator[Scaffolded | str]:
    """Each file of a new project with what was done to it, and notes for the user."""
    folder = folder.resolve()
    site = existing_site(folder)
    places = [folder / name for name in USUAL_PLACES]
    catalog = next(filter(Path.exists, places), places[0])
    yield from scaffold.start_catalog(folder, catalog, site)
    try:
        accepted = read(catalog)
    except errors.InvalidCatalogError:
        accepted = None
    yield from scaffold.surround(folder, accepted, site)
