"""Regenerates and rebuilds when the catalog, mkdocs.yml or a page is saved."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from logging.handlers import BufferingHandler
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import Abort
from mkdocs.plugins import PluginCollection

from errdex import errors
from errdex.diagnostics import Finding
from errdex.model import Catalog
from errdex.reading.files import Files
from errdex.site.config import NO_DOCS, Site, load, supply_defaults
from errdex.site.preview import Preview
from errdex.site.watcher import Watched, Watcher
from errdex.system.progress import stage

# Writes the outputs, and returns the catalog with the findings that did not stop it.
Generate = Callable[[Files], tuple[Catalog, Sequence[Finding]]]
# The site of the last good catalog, if there is one. An edit of `outputs.site` may make it another.
SiteOf = Callable[[Catalog | None], Site]
# Reports a failure, and returns the text that the browser is to show.
ReportFailure = Callable[[errors.Failure], str]

_USUAL_PORT = 8000
# Hidden files and backups are left out, because editors write them as one types.
_SAVED_FILES = "**/*[!~]"


class Rebuilder:
    """Generates at once, then chooses between dirty builds and full ones. After a failure, the last pages stay up."""

    def __init__(self, generate: Generate, site_of: SiteOf, report_failure: ReportFailure, preview: Preview) -> None:
        self._generate, self._site_of, self._report_failure = generate, site_of, report_failure
        self._catalog: Catalog | None = None
        self._catalog_files, self._site_files = Watched(), Watched()
        # The stamp or the text of each source at the last good build.
        self._built: dict[Path, object] = {}
        self._plugins: PluginCollection | None = None
        self.preview = preview
        self.watcher = Watcher(self._catalog_files, self._site_files)
        self.mount_path = "/"
        self.findings = ""
        self.warnings: list[Finding] = []
        self._regenerate()

    def configured_port(self) -> int:
        """Refuses a valid catalog that has no site to serve."""
        if self._catalog:
            return int(load(self._site_of(self._catalog), strict=False).dev_addr.port)
        # MkDocs refuses a configuration whose docs_dir is not there yet.
        with suppress(errors.SiteSetupError):
            return int(load(self._site_of(None), docs_dir=str(NO_DOCS), strict=False).dev_addr.port)
        return _USUAL_PORT

    def rebuild(self, origin: str) -> None:
        with self.watcher.paused:
            if self._catalog_files.changes():
                self._regenerate()
            self._site_files.catch_up()
            try:
                with _explaining_failures():
                    self._build(origin)
                self.findings = self._catalog_findings
            except errors.Failure as failure:
                # A broken catalog is the likelier cause, as when it has never made its pages.
                self.findings = self._catalog_findings or self._report_failure(failure)

    def close(self) -> None:
        self.watcher.stop()
        if self._plugins:
            self._plugins.on_shutdown()

    def _regenerate(self) -> None:
        self._catalog_files.catch_up()
        try:
            self._catalog, findings = self._generate(self._catalog_files)
        except errors.Failure as failure:
            self._catalog_findings = self._report_failure(failure)
        else:
            self._catalog_findings = ""
            self.warnings = [finding for finding in findings if finding.severity == "warning"]
            self._catalog_files.watch(*self._catalog.output_templates)

    @stage("Building the site")
    def _build(self, origin: str) -> None:
        # If this build fails, the next one is a full one.
        built, self._built = self._built, {}
        site = self._site_of(self._catalog)
        config = self._load(site, origin)
        sources = self._sources(site)
        changed = {path for path, _ in built.items() ^ sources.items()}
        # A change outside the pages, as in mkdocs.yml or the theme, may show on every page.
        if built.keys() != sources.keys() or not all(_is_in_pages(path, site) for path in changed):
            self.preview.build_all(config)
        elif changed and not self.preview.build_changed(config, changed):
            # A build uses up its configuration.
            self.preview.build_all(self._load(site, origin))
        self._built = sources

    def _sources(self, site: Site) -> dict[Path, object]:
        if isinstance(site.config, Path):
            return {path: stamp for path, stamp in self._site_files.stamps.items() if stamp}
        pages = {NO_DOCS / name: render() for name, render in site.pages.items()}
        return {Path("mkdocs.yml"): site.config, **pages}

    def _load(self, site: Site, origin: str) -> MkDocsConfig:
        if isinstance(site.config, Path):
            # It is watched before it is loaded, so that the mending of a broken one is noticed.
            self._site_files.watch(site.config)
        config = load(site, strict=False)
        for root in map(Path, filter(None, [config.docs_dir, config.theme.custom_dir, *config.watch])):
            if root.is_dir():
                self._site_files.matching(root, _SAVED_FILES)
            else:
                self._site_files.watch(root)
        self.mount_path = unquote(urlsplit(config.site_url or "").path).rstrip("/") + "/"
        config.site_url = origin + quote(self.mount_path)
        if site.catalog:
            supply_defaults(config, site.catalog)
        if self._plugins is None:
            self._plugins = config.plugins
            self._plugins.on_startup(command="serve", dirty=False)
        return config


def _is_in_pages(path: Path, site: Site) -> bool:
    return site.catalog is not None and path.resolve().is_relative_to(site.catalog.output_paths["site"].resolve())


@contextmanager
def _explaining_failures() -> Iterator[None]:
    """MkDocs logs what is wrong and raises only that it gave up. A theme or plugin may raise anything."""
    logger, logged = logging.getLogger("mkdocs"), BufferingHandler(capacity=1000)
    logged.setLevel(logging.ERROR)
    logger.addHandler(logged)
    try:
        yield
    except (Exception, Abort) as error:
        causes = [record.getMessage() for record in logged.buffer]
        if isinstance(error, errors.Failure) and not causes:
            raise
        raise errors.SiteBuildError(reason=" ".join(causes) or str(error), hint="Mend what it reported.") from None
    finally:
        logger.removeHandler(logged)
