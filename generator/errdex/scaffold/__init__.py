"""The files that `errdex init` starts a project with."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from errdex.diagnostics import short_path
from errdex.editing.new_file import create
from errdex.model.catalog import Project
from errdex.model.site import DEFAULT_FOLDER, ZENSICAL_CONFIG, SiteLayout, site_url_of
from errdex.reading import Accepted
from errdex.reading.schema import schema_text
from errdex.scaffold.editor_schema import SCHEMA_FILE
from errdex.scaffold.hosts import DocsHost
from errdex.scaffold.ignore_files import append_missing, lines_to_ignore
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
    pages = accepted.catalog.output_paths.get("site") if accepted else None
    if accepted is None:
        yield "The catalog has faults. Mend what `errdex validate` reports, then run `errdex init` again for the rest."
    # Without `outputs.site`, the site needs no settings of the user's.
    if site and pages and accepted:
        yield _created(site.config, _mkdocs_config(folder, site, pages, accepted.catalog.project))
    for path, text in workflows(folder, root, site).items():
        yield (workflow := _created(path, text))
        if workflow.action == "kept" and folder != root and path.read_bytes() != text.encode():
            yield f"{short_path(path)} may not cover {short_path(folder)}. A repository has only one Pages site."
    if pages or accepted is None:
        yield from _gitignore(folder, site)
    for file, lines in lines_to_ignore(folder, root, accepted, site) if accepted else ():
        yield from _extended(file, lines)
    if site and pages:
        yield from _site_notes(pages, site)


def new_site(folder: Path, pages: Path | None) -> SiteLayout:
    pages, usual = pages or folder / "site", folder / "build/site"
    overlaps = usual.is_relative_to(pages) or pages.is_relative_to(usual)
    return SiteLayout(folder / "mkdocs.yml", pages, folder / "_site" if overlaps else usual)


def _mkdocs_config(folder: Path, site: SiteLayout, pages: Path, project: Project) -> str:
    return filled(
        "mkdocs.yml",
        site_name=quoted(f"{re.sub('[^A-Za-z0-9 ._-]', '', project_name(folder))} errors".strip()),
        address_settings=address_settings(site_url_of(project.docs_url, pages, site.docs_dir), project.page_suffix),
        docs_dir=_scalar(relative(site.docs_dir, folder)),
        site_dir=_scalar(relative(site.site_dir, folder)),
    )


def _site_notes(pages: Path, site: SiteLayout) -> Iterator[str]:
    if not pages.resolve().is_relative_to(site.docs_dir.resolve()):
        yield f"To publish the errors, set the catalog's `outputs.site` to a folder within {short_path(site.docs_dir)}."
    if site.config.name == ZENSICAL_CONFIG:
        yield "`errdex build` and `errdex serve` need MkDocs. Run `errdex generate`, then `zensical build`."


def _gitignore(folder: Path, site: SiteLayout | None) -> Iterator[Scaffolded | str]:
    file = folder / ".gitignore"
    built = relative(site.site_dir if site and folder in site.site_dir.parents else folder / "build/site", folder)
    yield _created(file, filled("gitignore", site_dir=built))
    patterns = {line.strip(b"/ ") for line in file.read_bytes().splitlines()} if file.is_file() else set()
    if site and patterns.isdisjoint(map(os.fsencode, (built, built.partition("/")[0]))):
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
