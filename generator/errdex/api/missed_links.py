"""Where the links that errors carry would miss the pages of a build."""

from urllib.parse import quote, unquote

from errdex import errors
from errdex.diagnostics import Finding, KeyPath
from errdex.model import Catalog
from errdex.reading import Accepted


def links_elsewhere(catalog: Catalog, folder: str) -> bool:
    """Only the end of `docs_url` is compared: what comes before differs between versions, previews and mirrors."""
    address = _address(catalog)
    return bool(address and folder) and not unquote(address).endswith(f"/{folder}")


def wrong_folder(accepted: Accepted, folder: str, pages_url: str | None) -> list[Finding]:
    if not links_elsewhere(accepted.catalog, folder):
        return []
    right = (pages_url or f"{_address(accepted.catalog)}/{quote(folder)}").rstrip("/")
    problem = errors.MissedLinks(
        reason=f"`docs_url` does not end in their folder, {folder}",
        hint=f"Set `docs_url` to the address of that folder, such as {right}/",
    )
    return [accepted.finding(problem, ("project", "docs_url"))]


def wrong_suffixes(accepted: Accepted, suffix: str) -> list[Finding]:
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
