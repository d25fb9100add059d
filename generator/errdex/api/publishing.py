"""`build` and `serve`: generate, then hand the pages to MkDocs."""

from collections.abc import Callable, Sequence
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig

from errdex import errors
from errdex.api.catalogs import CatalogPath, find_catalog, read
from errdex.api.generating import Generated, write_outputs
from errdex.api.missed_links import wrong_folder, wrong_suffixes
from errdex.api.temporary_pages import temporary_pages
from errdex.diagnostics import Finding
from errdex.model import Catalog
from errdex.reading import Accepted
from errdex.reading.files import Files
from errdex.site.building import build_site
from errdex.site.config import find_config, load, page_suffix, pages_folder, pages_url
from errdex.site.serving import serve_site
from errdex.site.site_dir import hide_from_git


def build(
    path: CatalogPath,
    config: Path | None,
    on_generated: Callable[[Generated], None],
    on_warnings: Callable[[Sequence[Finding]], None],
    on_progress: Callable[[int, int], None],
) -> Path:
    """Returns the folder of the built site."""

    def build_with(accepted: Accepted, config_path: Path) -> Path:
        settings = load(accepted.catalog, config_path)
        on_warnings(_missed_links(accepted, settings))
        return build_site(accepted, settings, on_progress)

    accepted = read(path)
    on_generated(write_outputs(accepted))
    if _has_own_site(accepted.catalog, config):
        return build_with(accepted, find_config(accepted.catalog.path, config))
    with temporary_pages(accepted.catalog.path) as pages:
        site_dir = build_with(accepted._replace(catalog=pages.write(accepted.catalog)), pages.config)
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
        catalog = generated.catalog
        return (catalog if _has_own_site(catalog, config) else pages.write(catalog)), generated.findings

    def config_of(catalog: Catalog | None) -> Path:
        if catalog and catalog.output_paths.get("site") == pages.folder:
            return pages.config
        try:
            return find_config(catalog_path, config)
        except errors.SiteSetupError:
            if catalog or config:
                raise
            # A catalog that is broken from the start may need no mkdocs.yml, and its findings need a page.
            return pages.config

    with temporary_pages(catalog_path) as pages:
        serve_site(config_of, port, regenerate, on_serving, on_failure)


def _missed_links(accepted: Accepted, config: MkDocsConfig) -> list[Finding]:
    folder = pages_folder(config, accepted.catalog.output_paths["site"])
    return [*wrong_folder(accepted, folder, pages_url(config, folder)), *wrong_suffixes(accepted, page_suffix(config))]


def _has_own_site(catalog: Catalog, config: Path | None) -> bool:
    """Without `outputs.site`, a mkdocs.yml that merely stands near the catalog is for the project's other docs."""
    return "site" in catalog.output_paths or config is not None
