"""`init`: the files around a catalog."""

from collections.abc import Iterator
from pathlib import Path

from errdex import errors, scaffold
from errdex.api.catalogs import USUAL_PLACES, find_catalog, read
from errdex.diagnostics import short_path
from errdex.model import Catalog
from errdex.model.site import DEFAULT_FOLDER
from errdex.scaffold.hosts import DocsHost, builds, find_hosts
from errdex.scaffold.placement import free_folder, new_site, place_for_pages
from errdex.scaffold.workflows import install_source
from errdex.site.config import existing_site
from errdex.system.paths import relative


def init(folder: Path, *, full: bool = False) -> Iterator[str]:
    """Writes a new project. Gives a line for each file as it comes, then paragraphs on what is left to the user."""
    folder = folder.resolve()
    hosts = find_hosts(folder)
    hosts_in_use = [host for host in hosts if host.has_errdex]
    places = [folder / name for name in USUAL_PLACES]
    path = next(filter(Path.exists, places), places[0])
    pages = None
    if full and not (hosts_in_use or path.exists()):
        # `errdex build` builds a site that is configured at the top. Other docs make the pages themselves.
        site = existing_site(folder)
        pages = None if hosts and not site else place_for_pages(folder, site)
    yield from scaffold.start_catalog(folder, path, pages, hosts, full=full)
    try:
        accepted = read(path)
    except errors.InvalidCatalogError:
        yield "\nThe catalog has faults. Mend what `errdex validate` reports, then run `errdex init` again."
        return
    catalog = accepted.catalog
    # The site that errdex builds and publishes. There is none if the project's docs build the pages.
    if pages := catalog.output_paths.get("site"):
        is_hosted = any(builds(host, pages) for host in hosts)
        site = existing_site(folder) or (None if is_hosted else new_site(folder, pages))
        notes, offered = [_note_on(host, pages) for host in hosts], []
    else:
        site = None if hosts else new_site(folder, folder / "site")
        notes, offered = [], hosts_in_use or hosts
    yield from scaffold.surround(folder, accepted, site)
    notes = [f"Note: {note}" for note in (*scaffold.notes(folder, pages, site), *notes)]
    steps = [step for host in offered for step in _steps(host, catalog)]
    yield from (f"\n{paragraph}" for paragraph in (*notes, *steps, _next_step(offered, catalog)))


def _note_on(host: DocsHost, pages: Path) -> str:
    config = short_path(host.config)
    if builds(host, pages):
        return f"The pages in {short_path(pages)} are part of the site that {config} configures."
    return (
        f"{config} configures {host.tool} docs, but the catalog's `outputs.site` puts the pages in another site, and a "
        "repository has only one Pages site. To have the errors in those docs, remove `outputs.site` and any "
        "mkdocs.yml and errdex-pages.yml that `init` wrote. Then run `errdex init` again."
    )


def _steps(host: DocsHost, catalog: Catalog) -> Iterator[str]:
    """How the pages get into docs that the project builds itself. What is to be pasted has only its own indentation."""
    found = f"Found {host.tool} docs in {short_path(host.config)}"
    if host.has_errdex:
        yield f"{found}. They use errdex already."
        return
    start, options = host.config.parent, {}
    # A file of a usual name that is nearer to the configuration would be taken for the catalog.
    if find_catalog(None, also_from=start) != catalog.path:
        options["catalog"] = relative(catalog.path, start)
    if (folder := free_folder(host.docs_dir, DEFAULT_FOLDER)) != DEFAULT_FOLDER:
        options["folder"] = folder
    yield f"{found}. They can hold the errors, so those need no site of their own."
    yield "1. Install errdex wherever the docs are built. It is not on PyPI, so always name its source:"
    yield f'python -m pip install "{host.requirement} @ {install_source() or "git+URL"}"'
    for number, (instruction, lines) in enumerate(host.lines_to_add(folder, options), start=2):
        yield f"{number}. {instruction}:"
        yield lines
    if not catalog.project.docs_url:
        where = f"under `project` in {short_path(catalog.path)}"
        yield f"For each error to link to its page, {where}, set {host.link_advice(folder)}"


def _next_step(hosts: list[DocsHost], catalog: Catalog) -> str:
    if not hosts:
        return "Next: edit the catalog, then run `errdex generate` or `errdex serve`."
    steps = [] if hosts[0].has_errdex else [f"take the steps above{' for one of the two' * (len(hosts) > 1)}"]
    steps.append("edit the catalog")
    if catalog.output_paths or catalog.output_templates:
        steps.append("run `errdex generate`")
    return f"Next: {', '.join(steps)}, then build your docs as usual."
