"""The error reference of one Sphinx build: its pages, and the catalog's findings."""

from contextlib import suppress
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util import logging

from errdex import errors
from errdex.api.hosting import analyse_for_host, checked_folder, site_manifest
from errdex.api.missed_links import missed_links
from errdex.diagnostics import Finding
from errdex.model import Catalog
from errdex.model.merging import merged
from errdex.reading import Accepted
from errdex.reading.files import Files
from errdex.sphinx.sources import SUFFIX, write_sources
from errdex.sphinx.web import WEB_BUILDERS, write_assets

_logger = logging.getLogger(__name__)


def complete_settings(app: Sphinx, config: Config) -> None:
    """Changed any later, a setting would differ from that of the last build, and Sphinx would read all again."""
    config.include_patterns = [*config.include_patterns, f"**{SUFFIX}"]
    # Making the pages reports a bad folder.
    with suppress(errors.SiteSetupError):
        config.errdex_folder = checked_folder(config.errdex_folder)


class ReferencePages:
    def __init__(self) -> None:
        # The Sphinx document for each code and name. None if the pages could not be made.
        self.pages_by_name: dict[str, str] | None = None

    def make_pages(self, app: Sphinx) -> None:
        try:
            analysis = analyse_for_host(app.config.errdex_catalog, Path(app.confdir), Files())
            _report(analysis.findings)
            if analysis.accepted:
                self._write(app, analysis.accepted)
        except errors.Failure as failure:
            if isinstance(failure, errors.CatalogNotFoundError):
                failure.hint = "Give its path, relative to conf.py, as `errdex_catalog`."
            _report([Finding.of(failure)])
        if self.pages_by_name is None:
            # For an exception, Sphinx would print a traceback and ask for a bug report.
            app.statuscode = 1

    def _write(self, app: Sphinx, accepted: Accepted) -> None:
        folder = checked_folder(app.config.errdex_folder)
        site, documented = site_manifest(accepted.catalog, Path(app.srcdir, folder)), merged(accepted.catalog)
        write_sources(documented, site, Path(app.srcdir, folder), set(app.config.source_suffix) - {SUFFIX})
        if app.builder.name in WEB_BUILDERS:
            write_assets(documented, site, Path(app.outdir, folder, "assets"))
            # With an empty `html_link_suffix`, the files still have theirs.
            suffix = app.builder.get_target_uri("page").removeprefix("page") or ".html"
            url = app.config.html_baseurl and f"{app.config.html_baseurl.rstrip('/')}/{folder}"
            _report(missed_links(accepted, suffix=suffix, pages_url=url, folder=folder))
        self.pages_by_name = {name: f"{folder}/errors/{slug}" for name, slug in _slugs(documented).items()}


def _slugs(catalog: Catalog) -> dict[str, str]:
    retired = {name: entry.slug for name, entry in catalog.retired.items()}
    classes = {path: first for path, (first, *_) in catalog.by_class.items()}
    return retired | {name: error.slug for name, error in {**classes, **catalog.by_any_name, **catalog.by_code}.items()}


def _report(findings: list[Finding]) -> None:
    """`suppress_warnings` knows a finding by a name such as `errdex.EDX326`."""
    for finding in findings:
        log = _logger.warning if finding.severity == "warning" else _logger.error
        location = f"{finding.path}:{finding.line}" if finding.place else None
        message = f"{finding.message} → {finding.hint}" if finding.hint else finding.message
        log(message, location=location, type="errdex", subtype=finding.code)
