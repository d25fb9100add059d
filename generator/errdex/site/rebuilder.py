"""Regenerates and rebuilds when the catalog, mkdocs.yml or a page is saved."""

import logging
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from logging.handlers import BufferingHandler
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import Abort
from mkdocs.plugins import PluginCollection

from errdex import errors
from errdex.diagnostics import Finding
from errdex.model import Catalog
from errdex.reading.files import Files, Stamp, Watched, stamp_of
from errdex.site.config import load, supply_defaults
from errdex.site.preview import Preview

# Writes the outputs, and returns the catalog with the findings that did not stop it.
Generate = Callable[[Files], tuple[Catalog, Sequence[Finding]]]
# Reports a failure, and returns the text that the browser is to show.
ReportFailure = Callable[[errors.Failure], str]
# Finds the mkdocs.yml for the last good catalog, if there is one. An edit of `outputs.site` may change the answer.
ConfigOf = Callable[[Catalog | None], Path]


class CatalogWatcher:
    """Generates at once, and again on `refresh` if a file of the catalog was saved."""

    def __init__(self, generate: Generate, report_failure: ReportFailure) -> None:
        self._generate, self._report_failure = generate, report_failure
        self.catalog: Catalog | None = None
        self.warnings: list[Finding] = []
        self._files = Watched()
        self._regenerate()

    def has_changes(self) -> bool:
        return self._files.has_changed()

    def refresh(self) -> None:
        if self.has_changes():
            self._regenerate()

    def _regenerate(self) -> None:
        self._files = self._files.renewed()
        try:
            self.catalog, findings = self._generate(self._files)
            self.findings, self.warnings = "", [finding for finding in findings if finding.severity == "warning"]
        except errors.Failure as failure:
            self.findings = self._report_failure(failure)
        for path in self.catalog.output_templates if self.catalog else ():
            self._files.stamps[path] = stamp_of(path)


class Rebuilder:
    """Chooses between a dirty build and a full one. After a failure, the last good pages stay up."""

    def __init__(
        self, config_of: ConfigOf, watcher: CatalogWatcher, scratch: Path, origin: str, report_failure: ReportFailure
    ) -> None:
        self._config_of, self._watcher, self._report_failure = config_of, watcher, report_failure
        self._origin = origin
        self._preview = Preview(scratch)
        self._watched: list[str] = []
        self._stamps: dict[str, Stamp] = {}
        # The stamps at the last good build.
        self._built: dict[str, Stamp] = {}
        self._plugins: PluginCollection | None = None
        self.folder = self._preview.folder
        self.mount_path = "/"
        self.findings = ""

    @property
    def site_url(self) -> str:
        return self._origin + quote(self.mount_path)

    @property
    def warnings(self) -> list[Finding]:
        return self._watcher.warnings

    def has_changes(self) -> bool:
        return self._watcher.has_changes() or _stamps_under(self._watched) != self._stamps

    def rebuild(self) -> None:
        self._watcher.refresh()
        try:
            with _explaining_failures():
                self._build()
            self.findings = self._watcher.findings
        except errors.Failure as failure:
            # A broken catalog is the likelier cause, as when it has never made its pages.
            self.findings = self._watcher.findings or self._report_failure(failure)

    def close(self) -> None:
        if self._plugins:
            self._plugins.on_shutdown()

    def _build(self) -> None:
        # If this build fails, the next one is a full one.
        built, self._built = self._built, {}
        # The stamps come first, so that a save during the build is noticed.
        self._stamps = _stamps_under(self._watched)
        config = self._load_config()
        changed = {path for path, _ in built.items() ^ self._stamps.items()}
        is_small_edit = built.keys() == self._stamps.keys() and all(map(self._is_in_pages, changed))
        if not is_small_edit:
            self._preview.build_all(config)
        elif changed and not self._preview.build_changed(config, changed):
            # A build uses up its configuration.
            self._preview.build_all(self._load_config())
        self._built = self._stamps

    def _is_in_pages(self, path: str) -> bool:
        """A change anywhere else, as in mkdocs.yml or the theme, may show on every page."""
        pages = self._watcher.catalog.output_paths.get("site") if self._watcher.catalog else None
        return pages is not None and Path(path).resolve().is_relative_to(pages.resolve())

    def _load_config(self) -> MkDocsConfig:
        path = self._config_of(self._watcher.catalog)
        if str(path) not in self._watched:
            # It is watched before it is loaded, so that the mending of a broken one is noticed.
            self._watch([str(path)])
        config = load(self._watcher.catalog, path, strict=False)
        self._watch([*filter(None, [str(path), config.docs_dir, config.theme.custom_dir, *config.watch])])
        self.mount_path = unquote(urlsplit(config.site_url or "").path).rstrip("/") + "/"
        config.site_url = self.site_url
        if self._watcher.catalog:
            supply_defaults(config, self._watcher.catalog)
        if self._plugins is None:
            self._plugins = config.plugins
            self._plugins.on_startup(command="serve", dirty=False)
        return config

    def _watch(self, roots: list[str]) -> None:
        if roots != self._watched:
            self._watched, self._stamps = roots, _stamps_under(roots)


def _stamps_under(roots: list[str]) -> dict[str, Stamp]:
    """Hidden files and backups are left out, because editors write them as one types."""
    paths = list(filter(os.path.isfile, roots))
    for root in roots:
        for folder, subfolders, names in os.walk(root, followlinks=True):
            subfolders[:] = [name for name in subfolders if not name.startswith(".")]
            paths += [os.path.join(folder, name) for name in names if not name.startswith(".") and name[-1] != "~"]
    return {path: stamp_of(Path(path)) for path in paths}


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
