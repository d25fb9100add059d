"""Where the links that errors carry would miss the pages of a build."""

from urllib.parse import quote, unquote

from errdex import errors
from errdex.diagnostics import Finding, KeyPath
from errdex.model import Catalog
from errdex.reading import Accepted


def missed_links(
    accepted: Accepted, *, suffix: str, site_url: str | None, folder: str, is_own_site: bool = False
) -> list[Finding]:
    """`suffix` ends the build's page addresses, and `folder` is the pages' path within the site."""
    address, site = _address(accepted.catalog), (site_url or "").rstrip("/")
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
        stated = member.project.page_suffix
        if stated != suffix and _address(member) and _address(member) == _address(catalog):
            whose = "" if member is catalog else f" of the catalog for {member.import_name}"
            problem = errors.MissedLinks(
                reason=f"the links{whose} end in `{stated}` and this build's addresses in `{suffix}`",
                hint=f"Set `page_suffix: {suffix}` under `project`{whose}.",
            )
            key: KeyPath = ("project", "page_suffix") if member is catalog else ("uses",)
            findings.append(accepted.finding(problem, key))
    return findings


def _address(catalog: Catalog) -> str:
    return (catalog.project.docs_url or "").rstrip("/")
