"""The error reference of one Sphinx build: its pages, and the catalog's findings."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.util import logging

from errdex import errors
from errdex.api.catalogs import find_catalog, project_folder
from errdex.api.hosting import catalog_for_host, checked_folder, missed_links, site_manifest
from errdex.diagnostics import Finding
from errdex.model import Catalog
from errdex.model.merging import merged
from errdex.model.target import Manifest
from errdex.reading import Accepted, analyse_file
from errdex.reading.files import Files
from errdex.sphinx.builders import WEB_BUILDERS
from errdex.sphinx.sources import SUFFIX, has_pages, write_changed, write_sources
from errdex.targets import TARGETS

_logger = logging.getLogger(__name__)


class ReferencePages:
    def __init__(self) -> None:
        # The Sphinx document for each code and name. None if the pages could not be made.
        self.pages_by_name: dict[str, str] | None = None
        self._accepted: Accepted | None = None
        self._site = Manifest([], folders=[])

    def make_pages(self, app: Sphinx, config: Config) -> None:
        """Changed any later, a setting would differ from that of the last build, and Sphinx would read all again."""
        config.include_patterns = [*config.include_patterns, f"**{SUFFIX}"]
        with _reporting_failure(app):
            config.errdex_folder = folder = checked_folder(config.errdex_folder)
            if not (path := _catalog_of_sources(config.errdex_catalog, Path(app.confdir), Path(app.srcdir))):
                return
            analysis = analyse_file(path, TARGETS, Files())
            _report(analysis.findings)
            if not analysis.accepted:
                app.statuscode = 1
                return
            catalog, top = analysis.accepted.catalog, Path(app.srcdir, folder)
            documented, self._site = merged(catalog), site_manifest(catalog, top)
            # The menu and the "next" links name other pages, so a change to this list has every page written again.
            config.errdex_pages = write_sources(documented, self._site, top, set(config.source_suffix) - {SUFFIX})
            self.pages_by_name = {name: f"{folder}/errors/{slug}" for name, slug in _slugs(documented).items()}
            self._accepted = analysis.accepted

    def publish(self, app: Sphinx, env: BuildEnvironment) -> None:
        """The lookup's index has every error, so it stays out if `exclude_patterns` keeps the pages out."""
        if not (self._accepted and app.builder.name in WEB_BUILDERS and has_pages(app)):
            return
        config, folder = app.config, app.config.errdex_folder
        assets = [output for output in self._site.outputs if output.path.suffix != ".md"]
        built = [output._replace(path=Path(app.outdir, folder, "assets", output.path.name)) for output in assets]
        with _reporting_failure(app):
            write_changed(self._accepted.catalog, built)
        # With an empty `html_link_suffix`, the files still have theirs.
        suffix = app.builder.get_target_uri("page").removeprefix("page") or config.html_file_suffix or ".html"
        way_out = f'\nIf the links are for another site, add "errdex.{errors.MissedLinks.code}" to `suppress_warnings`.'
        _report(missed_links(self._accepted, suffix=suffix, site_url=config.html_baseurl, folder=folder), way_out)


def _catalog_of_sources(setting: str | None, config_folder: Path, sources: Path) -> Path | None:
    """sphinx-multiversion builds a copy of an old tree with today's conf.py. None if that tree has no catalog."""
    today = catalog_for_host(setting, config_folder)
    own = next((folder for folder in (sources, *sources.parents) if (folder / "conf.py").is_file()), config_folder)
    # In a copy, conf.py stands where today's does: in a folder of the same name, or at the top.
    if own == config_folder or not (own.name == config_folder.name or (config_folder / ".git").exists()):
        return today
    try:
        return find_catalog(own / os.path.relpath(today if setting else project_folder(today), config_folder))
    except errors.CatalogNotFoundError:
        return None


def _slugs(catalog: Catalog) -> dict[str, str]:
    retired = {name: entry.slug for name, entry in catalog.retired.items()}
    classes = {path: first for path, (first, *_) in catalog.by_class.items()}
    return retired | {name: error.slug for name, error in {**classes, **catalog.by_any_name, **catalog.by_code}.items()}


@contextmanager
def _reporting_failure(app: Sphinx) -> Iterator[None]:
    """For an exception, Sphinx would print a traceback and ask for a bug report."""
    try:
        yield
    except errors.Failure as failure:
        if isinstance(failure, errors.CatalogNotFoundError):
            failure.hint = "Give its path, relative to conf.py, as `errdex_catalog`."
        _report([Finding.of(failure)])
        app.statuscode = 1


def _report(findings: list[Finding], way_out: str = "") -> None:
    """`suppress_warnings` knows a finding by a name such as `errdex.EDX326`."""
    for finding in findings:
        log = _logger.warning if finding.severity == "warning" else _logger.error
        location = f"{finding.path}:{finding.line}" if finding.place else None
        message = f"{finding.message} → {finding.hint}" if finding.hint else finding.message
        log(message + way_out, location=location, type="errdex", subtype=finding.code)
