"""What the Sphinx extension and the MkDocs plugin share. A host is the tool that builds a project's own docs."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from pathlib import Path, PurePosixPath
from urllib.parse import quote, unquote

from errdex import errors
from errdex.api.catalogs import find_catalog, project_folder
from errdex.diagnostics import Finding, KeyPath
from errdex.model import Catalog
from errdex.model.site import DEFAULT_FOLDER
from errdex.model.target import Manifest
from errdex.reading import Accepted
from errdex.reading.manifest import manifest_of
from errdex.targets import TARGETS


def catalog_for_host(setting: str | None, config_folder: Path) -> Path:
    """`setting` is the catalog's path as the host's configuration gives it."""
    return find_catalog(config_folder / setting if setting else None, also_from=config_folder)


def checked_folder(setting: object) -> str:
    """The folder as it stands in addresses."""
    folder = PurePosixPath(str(setting))
    if not (setting and folder.parts and all(re.fullmatch(r"\w[\w .-]*", part) for part in folder.parts)):
        raise errors.SiteSetupError(
            reason=f"the pages' folder is given as {setting!r}",
            hint=f"Name a folder inside the docs, such as {DEFAULT_FOLDER}.",
        )
    return str(folder)


def site_manifest(catalog: Catalog, folder: Path) -> Manifest:
    """The site's pages and assets in `folder`, whether or not the catalog has `outputs.site`."""
    return manifest_of(replace(catalog, output_paths={**catalog.output_paths, "site": folder}), [TARGETS["site"]()])


def pages_in_memory(catalog: Catalog, folder: str) -> dict[str, Callable[[], str]]:
    """What renders each page and asset, by its path within `folder`."""
    # Banners give the way from a page to the catalog. From `docs_dir`, it could lead through this machine's folders.
    top = project_folder(catalog.path) / folder
    return {page.path.relative_to(top).as_posix(): cache(page.render) for page in site_manifest(catalog, top).outputs}


def missed_links(
    accepted: Accepted, *, suffix: str, site_url: str | None, folder: str, is_own_site: bool = False
) -> list[Finding]:
    """Where errors' links would miss a build, whose addresses end in `suffix` and whose pages are in `folder`."""
    address, site = accepted.catalog.project.docs_address, (site_url or "").rstrip("/")
    # Only the end is compared: what comes before differs between versions, previews and mirrors.
    if not (address and folder) or unquote(address).endswith(f"/{folder}"):
        return _wrong_suffixes(accepted, suffix)
    leads_elsewhere = site and not f"{address}/".startswith(f"{site}/")
    if leads_elsewhere and "site" in accepted.catalog.output_paths and not is_own_site:
        # The links are for the catalog's own site.
        return []
    problem = errors.MissedLinks(
        reason=f"`docs_url` does not end in their folder, {folder}",
        hint=f"Set `docs_url` to the address of that folder, such as {site or address}/{quote(folder)}/",
    )
    return [accepted.finding(problem, ("project", "docs_url")), *_wrong_suffixes(accepted, suffix)]


def _wrong_suffixes(accepted: Accepted, suffix: str) -> list[Finding]:
    """A used catalog counts if it links to the same pages."""
    catalog, findings = accepted.catalog, []
    for member in (catalog, *catalog.all_used):
        stated, address = member.project.page_suffix, member.project.docs_address
        if stated != suffix and address and address == catalog.project.docs_address:
            whose = "" if member is catalog else f" of the catalog for {member.import_name}"
            problem = errors.MissedLinks(
                reason=f"the links{whose} end in `{stated}` and this build's addresses in `{suffix}`",
                hint=f"Set `page_suffix: {suffix}` under `project`{whose}.",
            )
            key: KeyPath = ("project", "page_suffix") if member is catalog else ("uses",)
            findings.append(accepted.finding(problem, key))
    return findings
