"""`init`: the files around a catalog."""

from collections.abc import Iterator
from pathlib import Path

from errdex import errors, scaffold
from errdex.api.catalogs import USUAL_PLACES, read
from errdex.model import Catalog
from errdex.scaffold import Scaffolded
from errdex.site.site_layout import existing_site


def init(folder: Path, *, minimal: bool = False) -> Iterator[Scaffolded | str]:
    """Each file of a new project with what was done to it, and notes for the user."""
    folder = folder.resolve()
    site = existing_site(folder)
    places = [folder / name for name in USUAL_PLACES]
    catalog = next(filter(Path.exists, places), places[0])
    yield from scaffold.start_catalog(folder, catalog, site, minimal=minimal)
    try:
        accepted = read(catalog)
    except errors.InvalidCatalogError:
        accepted = None
    if accepted and _takes_minimal_files(accepted.catalog, is_asked=minimal):
        yield from scaffold.surround_minimal(folder, accepted)
    else:
        yield from scaffold.surround(folder, accepted, site)


def _takes_minimal_files(catalog: Catalog, *, is_asked: bool) -> bool:
    """A catalog that `--minimal` wrote stays minimal without the option, until it gains pages or a package."""
    has_outputs = bool(catalog.output_paths or catalog.output_templates)
    return "site" not in catalog.output_paths and (is_asked or catalog.is_one_module or not has_outputs)
