"""`init`: the files around a catalog."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from errdex import errors, scaffold
from errdex.api.catalogs import USUAL_PLACES, find_catalog, read
from errdex.diagnostics import short_path
from errdex.model import Catalog
from errdex.model.site import DEFAULT_FOLDER, SiteLayout
from errdex.scaffold import Scaffolded
from errdex.scaffold.hosts import DocsHost, builds, find_hosts
from errdex.scaffold.placement import free_folder
from errdex.site.site_layout import existing_site
from errdex.system.paths import relative


class HostSetup(NamedTuple):
    """How the catalog's pages get into docs that the project builds and publishes itself."""

    host: DocsHost
    catalog: Catalog
    folder: str
    options: dict[str, str]


def init(folder: Path, *, full: bool = False) -> Iterator[Scaffolded | HostSetup | str]:
    """Each file of a new project with what was done to it, and what is left to the user."""
    folder = folder.resolve()
    hosts = find_hosts(folder)
    hosts_in_use = [host for host in hosts if host.has_errdex]
    places = [folder / name for name in USUAL_PLACES]
    path = next(filter(Path.exists, places), places[0])
    pages = _first_pages(folder, hosts) if full and not (hosts_in_use or path.exists()) else None
    yield from scaffold.start_catalog(folder, path, pages, hosts, full=full)
    try:
        accepted = read(path)
    except errors.InvalidCatalogError:
        yield from scaffold.surround(folder, None, None if hosts else existing_site(folder))
        return
    catalog = accepted.catalog
    if pages := catalog.output_paths.get("site"):
        yield from scaffold.surround(folder, accepted, _own_site(folder, pages, hosts))
        yield from (_note_on(host, pages) for host in hosts)
    else:
        yield from scaffold.surround(folder, accepted, None if hosts else scaffold.new_site(folder, None))
        yield from (_setup(host, catalog) for host in hosts_in_use or hosts)


def _first_pages(folder: Path, hosts: list[DocsHost]) -> Path | None:
    """`errdex build` builds a site that is configured at the top. Other docs make the pages themselves."""
    site = existing_site(folder)
    return None if hosts and not site else scaffold.place_for_pages(folder, site)


def _own_site(folder: Path, pages: Path, hosts: list[DocsHost]) -> SiteLayout | None:
    """The site that errdex builds and publishes. None if the project's docs build the pages."""
    if site := existing_site(folder):
        return site
    return None if any(builds(host, pages) for host in hosts) else scaffold.new_site(folder, pages)


def _note_on(host: DocsHost, pages: Path) -> str:
    config = short_path(host.config)
    if builds(host, pages):
        return f"The pages in {short_path(pages)} are part of the site that {config} configures."
    return (
        f"{config} configures {host.tool} docs, but the catalog's `outputs.site` puts the pages in another site, and a "
        "repository has only one Pages site. To have the errors in those docs, remove `outputs.site` and any "
        "mkdocs.yml and errdex-pages.yml that `init` wrote. Then run `errdex init` again."
    )


def _setup(host: DocsHost, catalog: Catalog) -> HostSetup:
    start, options = host.config.parent, {}
    # A file of a usual name that is nearer to the configuration would be taken for the catalog.
    if find_catalog(None, also_from=start) != catalog.path:
        options["catalog"] = relative(catalog.path, start)
    if (folder := free_folder(host.docs_dir, DEFAULT_FOLDER)) != DEFAULT_FOLDER:
        options["folder"] = folder
    return HostSetup(host, catalog, folder, options)
