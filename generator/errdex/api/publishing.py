"""`build` and `serve`: generate, then hand the pages to MkDocs."""

import html
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from errdex import errors
from errdex.api.catalogs import CatalogPath, find_catalog, project_folder, read
from errdex.api.generating import Generated, write_outputs
from errdex.api.hosting import missed_links, pages_in_memory
from errdex.diagnostics import Finding
from errdex.model import Catalog
from errdex.model.site import site_url_of
from errdex.reading.files import Files
from errdex.scaffold.templates import address_settings, filled, quoted
from errdex.site.building import build_site
from errdex.site.config import NO_DOCS, Site, find_config, load, page_suffix, pages_folder
from errdex.site.rebuilder import Rebuilder
from errdex.site.serving import serve_site
from errdex.site.site_dir import hide_from_git


def build(
    path: CatalogPath,
    config: Path | None,
    on_generated: Callable[[Generated], None],
    on_warnings: Callable[[Sequence[Finding]], None],
) -> Path:
    """Returns the folder of the built site."""
    accepted = read(path)
    on_generated(write_outputs(accepted))
    site = _site_of(accepted.catalog.path, config, accepted.catalog)
    accepted, settings = accepted._replace(catalog=site.catalog or accepted.catalog), load(site)
    folder = pages_folder(settings, accepted.catalog.output_paths["site"])
    url, suffix = settings.site_url, page_suffix(settings)
    on_warnings(missed_links(accepted, suffix=suffix, site_url=url, folder=folder, is_own_site=True))
    site_dir = build_site(accepted, settings)
    if site.pages:
        hide_from_git(site_dir)
    return site_dir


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

    def regenerate(files: Files) -> tuple[Catalog, Sequence[Finding]]:
        generated = write_outputs(read(catalog_path, files))
        on_generated(generated)
        return generated.catalog, generated.findings

    # A configuration that is named and missing is refused at once, even if the catalog is broken.
    site_of = partial(_site_of, catalog_path, config and find_config(catalog_path, config))
    serve_site(partial(Rebuilder, regenerate, site_of, on_failure), port, on_serving)


def _site_of(catalog_path: Path, config: Path | None, catalog: Catalog | None) -> Site:
    """Without `outputs.site`, a mkdocs.yml that merely stands near the catalog is for the project's other docs."""
    if catalog is None or config or "site" in catalog.output_paths:
        return Site(catalog, find_config(catalog_path, config), pages={})
    project = catalog.project
    settings = filled(
        "mkdocs.yml",
        # Themes take the name for HTML, in attributes too.
        site_name=quoted(html.escape(f"{project.name} errors")),
        address_settings=address_settings(site_url_of(project.docs_url, NO_DOCS, NO_DOCS), project.page_suffix),
        docs_dir=quoted(str(NO_DOCS)),
        site_dir=quoted(str(project_folder(catalog_path) / "build/site")),
    )
    with_site = replace(catalog, output_paths={**catalog.output_paths, "site": NO_DOCS})
    return Site(with_site, settings, pages_in_memory(catalog, "site"))
