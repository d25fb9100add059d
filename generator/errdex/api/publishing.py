"""`build` and `serve`: generate, then hand the pages to MkDocs."""

from collections.abc import Callable
from pathlib import Path

from errdex import errors
from errdex.api.catalogs import CatalogPath, find_catalog, read
from errdex.api.generating import Generated, write_outputs
from errdex.model import Catalog
from errdex.reading.files import Files
from errdex.site.building import build_site
from errdex.site.config import find_config
from errdex.site.serving import serve_site


def build(
    path: CatalogPath,
    config: Path | None,
    on_generated: Callable[[Generated], None],
    on_progress: Callable[[int, int], None],
) -> Path:
    """Returns the folder of the built site."""
    accepted = read(path)
    on_generated(write_outputs(accepted))
    return build_site(accepted, find_config(accepted.catalog.path, config), on_progress)


def serve(
    path: CatalogPath,
    config: Path | None,
    port: int | None,
    on_generated: Callable[[Generated], None],
    on_serving: Callable[[str], None],
    on_failure: Callable[[errors.Failure], str],
) -> None:
    """`on_serving` gets the site's address. `on_failure` returns the text that the browser is to show."""
    catalog_path = find_catalog(path)

    def regenerate(files: Files) -> Catalog:
        generated = write_outputs(read(catalog_path, files))
        on_generated(generated)
        return generated.catalog

    serve_site(find_config(catalog_path, config), port, regenerate, on_serving, on_failure)
