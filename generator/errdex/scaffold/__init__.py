"""The files that `errdex init` starts a project with. Each comes with a line that says what was done to it."""

import re
from collections.abc import Iterator
from pathlib import Path

from errdex.diagnostics import short_path
from errdex.editing.new_file import create
from errdex.editing.yaml_writer import Style
from errdex.model.catalog import Project
from errdex.model.site import ZENSICAL_CONFIG, SiteLayout, site_url_of
from errdex.reading import Accepted
from errdex.reading.schema import schema_text
from errdex.scaffold.editor_schema import SCHEMA_FILE
from errdex.scaffold.hosts import DocsHost
from errdex.scaffold.ignore_files import append_missing, lines_to_ignore
from errdex.scaffold.placement import first_outputs, project_name
from errdex.scaffold.templates import address_settings, filled, quoted
from errdex.scaffold.workflows import workflows
from errdex.system.git import repository_roots
from errdex.system.paths import relative


def start_catalog(
    folder: Path, catalog: Path, pages: Path | None, hosts: list[DocsHost], *, full: bool
) -> Iterator[str]:
    outputs = first_outputs(folder, catalog, full=full)
    # Where the whole project is a host's source, any place would make the reference a stray page.
    if any(outputs["markdown"].is_relative_to(host.docs_dir) for host in hosts):
        del outputs["markdown"]
    if pages:
        outputs["site"] = pages
    text = filled(
        "errors.yaml",
        name=quoted(project_name(folder)),
        outputs="\n".join(f"  {key}: {_in_yaml(path, catalog.parent)}" for key, path in outputs.items()),
        # Only a folder starts with the helpers that follow `match` rules.
        match="\n    match:\n      - status: 429" if full else "",
    )
    yield _created(catalog, text)
    yield _created(catalog.with_name(SCHEMA_FILE), schema_text())


def surround(folder: Path, accepted: Accepted, site: SiteLayout | None) -> Iterator[str]:
    """The files that fit the catalog."""
    # Without `outputs.site`, the site needs no settings of the user's.
    if site and (pages := accepted.catalog.output_paths.get("site")):
        yield _created(site.config, _mkdocs_config(folder, site, pages, accepted.catalog.project))
    for path, text in workflows(folder, _root(folder), site).items():
        yield _created(path, text)
    for file, lines in lines_to_ignore(folder, _root(folder), accepted, site):
        existed = file.exists()
        if append_missing(file, lines):
            yield f"{'extended' if existed else 'created'} {short_path(file)}"
        elif existed:
            yield _kept(file)


def notes(folder: Path, pages: Path | None, site: SiteLayout | None) -> Iterator[str]:
    """What those files leave to the user."""
    for path, text in workflows(folder, _root(folder), site).items() if folder != _root(folder) else ():
        if path.read_bytes() != text.encode():
            yield f"{short_path(path)} may not cover {short_path(folder)}. A repository has only one Pages site."
    if site and pages and not pages.resolve().is_relative_to(site.docs_dir.resolve()):
        yield f"To publish the errors, set the catalog's `outputs.site` to a folder within {short_path(site.docs_dir)}."
    if site and pages and site.config.name == ZENSICAL_CONFIG:
        yield "`errdex build` and `errdex serve` need MkDocs. Run `errdex generate`, then `zensical build`."


def _root(folder: Path) -> Path:
    return next(iter(repository_roots(folder)), folder)


def _mkdocs_config(folder: Path, site: SiteLayout, pages: Path, project: Project) -> str:
    return filled(
        "mkdocs.yml",
        site_name=quoted(f"{re.sub('[^A-Za-z0-9 ._-]', '', project_name(folder))} errors".strip()),
        address_settings=address_settings(site_url_of(project.docs_url, pages, site.docs_dir), project.page_suffix),
        docs_dir=_in_yaml(site.docs_dir, folder),
        site_dir=_in_yaml(site.site_dir, folder),
    )


def _created(path: Path, text: str) -> str:
    return f"created {short_path(path)}" if create(path, text) else _kept(path)


def _kept(path: Path) -> str:
    return f"kept    {short_path(path)} (it exists already)"


def _in_yaml(path: Path, start: Path) -> str:
    return Style().inline(relative(path, start), in_flow=False)
