"""The files that `errdex init` starts a project with."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from errdex.diagnostics import short_path
from errdex.editing.new_file import create
from errdex.model.site import DEFAULT_FOLDER, ZENSICAL_CONFIG, SiteLayout, site_url_of
from errdex.reading import Accepted
from errdex.reading.schema import schema_text
from errdex.scaffold.editor_schema import SCHEMA_FILE
from errdex.scaffold.hosts.host import DocsHost
from errdex.scaffold.ignore_files import append_missing, attribute_lines, gitignore_lines, prettier_lines, uses_prettier
from errdex.scaffold.placement import module_path, package_path, project_name, reference_path
from errdex.scaffold.templates import address_settings, filled, quoted
from errdex.scaffold.workflows import workflows
from errdex.system.git import repository_roots
from errdex.system.paths import relative


class Scaffolded(NamedTuple):
    path: Path
    action: Literal["created", "extended", "kept"]


def place_for_pages(folder: Path, site: SiteLayout | None) -> Path:
    """The pages join a site that the project already has."""
    is_shared = site is not None and site[1:] != (folder / "site", folder / "build/site")
    return site.docs_dir / DEFAULT_FOLDER if site and is_shared else folder / "site"


def first_outputs(folder: Path, catalog: Path, *, full: bool) -> dict[str, Path]:
    """Those of a new catalog, less its pages."""
    if not full:
        return {"python": module_path(folder, catalog), "markdown": reference_path(folder, catalog)}
    generated = folder / "generated"
    return {
        "python": package_path(folder, catalog),
        "markdown": generated / "error-reference.md",
        "json": generated / "errors.json",
    }


def start_catalog(
    folder: Path, catalog: Path, pages: Path | None, hosts: list[DocsHost], *, full: bool
) -> Iterator[Scaffolded]:
    outputs = first_outputs(folder, catalog, full=full)
    # Where the whole project is a host's source, any place would make the reference a stray page.
    if any(outputs["markdown"].is_relative_to(host.docs_dir) for host in hosts):
        del outputs["markdown"]
    if pages:
        outputs["site"] = pages
    text = filled(
        "errors.yaml",
        name=quoted(project_name(folder)),
        outputs="\n".join(f"  {key}: {_scalar(relative(path, catalog.parent))}" for key, path in outputs.items()),
        # Only a folder starts with the helpers that follow `match` rules.
        match="\n    match:\n      - status: 429" if full else "",
    )
    yield _created(catalog, text)
    yield _created(catalog.with_name(SCHEMA_FILE), schema_text())


def surround(folder: Path, accepted: Accepted | None, site: SiteLayout | None) -> Iterator[Scaffolded | str]:
    """The files that fit the catalog, and notes on what is left to the user. `accepted` is None for a faulty one."""
    root = next(iter(repository_roots(folder)), folder)
    if accepted is None:
        yield "The catalog has faults. Mend what `errdex validate` reports, then run `errdex init` again for the rest."
    if site:
        yield _created(site.config, _mkdocs_config(folder, site, accepted))
    yield from _workflows(folder, root, site)
    built = relative(site.site_dir if site and folder in site.site_dir.parents else folder / "build/site", folder)
    yield _created(folder / ".gitignore", filled("gitignore", site_dir=built))
    if site:
        yield from _ignoring_notes(folder / ".gitignore", built)
    if accepted:
        pages = accepted.catalog.output_paths.get("site")
        yield from _extended(folder / ".gitattributes", attribute_lines(folder, accepted.manifest, pages))
        schema = accepted.catalog.path.with_name(SCHEMA_FILE)
        # prettier reads only the ignore files of the folder that it runs in.
        for place in dict.fromkeys([folder, root]):
            yield from _extended(place / ".prettierignore", prettier_lines(place, accepted.manifest, schema))
        if site:
            yield from _site_notes(pages, site)


def surround_minimal(folder: Path, accepted: Accepted, *, publishes: bool) -> Iterator[Scaffolded | str]:
    """For a catalog without `outputs.site`, whose site needs no settings of the user's."""
    root = next(iter(repository_roots(folder)), folder)
    site = new_site(folder, None) if publishes else None
    yield from _workflows(folder, root, site)
    schema = accepted.catalog.path.with_name(SCHEMA_FILE)
    yield from _extended(folder / ".gitignore", gitignore_lines(folder, schema, site.site_dir if site else None))
    for place in filter(uses_prettier, dict.fromkeys([folder, root])):
        # In the project's own folder, prettier learns of the schema from .gitignore.
        others = [] if place == folder else [schema]
        lines = [line for line in prettier_lines(place, accepted.manifest, *others) if not line.endswith(".py")]
        yield from _extended(place / ".prettierignore", lines)


def _workflows(folder: Path, root: Path, site: SiteLayout | None) -> Iterator[Scaffolded | str]:
    for path, text in workflows(folder, root, site).items():
        yield (workflow := _created(path, text))
        if workflow.action == "kept" and folder != root and path.read_bytes() != text.encode():
            yield f"{short_path(path)} may not cover {short_path(folder)}. A repository has only one Pages site."


def new_site(folder: Path, pages: Path | None) -> SiteLayout:
    pages, usual = pages or folder / "site", folder / "build/site"
    overlaps = usual.is_relative_to(pages) or pages.is_relative_to(usual)
    return SiteLayout(folder / "mkdocs.yml", pages, folder / "_site" if overlaps else usual)


def _mkdocs_config(folder: Path, site: SiteLayout, accepted: Accepted | None) -> str:
    url, page_suffix = None, "/"
    if accepted:
        project, pages = accepted.catalog.project, accepted.catalog.output_paths.get("site")
        url, page_suffix = site_url_of(project.docs_url, pages, site.docs_dir), project.page_suffix
    return filled(
        "mkdocs.yml",
        site_name=quoted(f"{re.sub('[^A-Za-z0-9 ._-]', '', project_name(folder))} errors".strip()),
        address_settings=address_settings(url, page_suffix),
        docs_dir=_scalar(relative(site.docs_dir, folder)),
        site_dir=_scalar(relative(site.site_dir, folder)),
    )


def _site_notes(pages: Path | None, site: SiteLayout) -> Iterator[str]:
    if pages is None or not pages.resolve().is_relative_to(site.docs_dir.resolve()):
        yield f"To publish the errors, set the catalog's `outputs.site` to a folder within {short_path(site.docs_dir)}."
    if site.config.name == ZENSICAL_CONFIG:
        yield "`errdex build` and `errdex serve` need MkDocs. Run `errdex generate`, then `zensical build`."


def _ignoring_notes(file: Path, built: str) -> Iterator[str]:
    patterns = {line.strip(b"/ ") for line in file.read_bytes().splitlines()} if file.is_file() else set()
    if patterns.isdisjoint(map(os.fsencode, (built, built.partition("/")[0]))):
        yield f"Add `/{built}/` to {short_path(file)}, to keep the built site out of git."


def _extended(file: Path, lines: list[str]) -> Iterator[Scaffolded]:
    existed = file.exists()
    if append_missing(file, lines):
        yield Scaffolded(file, "extended" if existed else "created")
    elif existed:
        yield Scaffolded(file, "kept")


def _created(path: Path, text: str) -> Scaffolded:
    return Scaffolded(path, "created" if create(path, text) else "kept")


def _scalar(path: str) -> str:
    """The path in YAML, quoted unless it plainly is text."""
    return path if re.fullmatch(r"site|[\w.-]+(/[\w.-]+)+", path) else quoted(path)
