"""The MkDocs plugin: adds the reference to a project's own site, from memory."""

import html
import logging
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mkdocs.config import Config, config_options
from mkdocs.config.base import ValidationError
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority, get_plugin_logger
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url

from errdex import errors
from errdex.api.hosting import analyse_for_host, checked_folder, pages_in_memory
from errdex.api.missed_links import missed_links
from errdex.diagnostics import Finding
from errdex.model import Catalog
from errdex.model.site import DEFAULT_FOLDER
from errdex.reading import Accepted
from errdex.site.config import SITE_SCRIPT, add_stylesheet, page_suffix, pages_url
from errdex.site.virtual_pages import add_to_site
from errdex.site.watcher import Watched, Watcher
from errdex.system.garbage_collection import without_collections

if TYPE_CHECKING:
    from mkdocs.livereload import LiveReloadServer

# The words of MkDocs's `validation` settings.
_LEVELS = {"warn": logging.WARNING, "info": logging.INFO, "ignore": logging.DEBUG}
_TYPOGRAPHY = ("smarty", "smartsymbols")

_log = get_plugin_logger(__name__)


class _FolderOption(config_options.Type[str]):
    def run_validation(self, value: object) -> str:
        try:
            return checked_folder(value)
        except errors.SiteSetupError as failure:
            raise ValidationError(f"{failure.reason}. {failure.hint}") from None


class ErrdexConfig(Config):  # type: ignore[no-untyped-call]
    catalog = config_options.Optional(config_options.Type(str))
    folder = _FolderOption(str, default=DEFAULT_FOLDER)
    missed_links = config_options.Choice(tuple(_LEVELS), default="warn")


class ErrdexPlugin(BasePlugin[ErrdexConfig]):  # type: ignore[no-untyped-call]
    supports_multiple_instances = True

    def __init__(self) -> None:
        self._catalog_files = Watched()
        self._watcher = Watcher(self._catalog_files)
        self._is_serving = False
        self._last_good: Catalog | None = None
        self._pages: set[str] = set()
        self._extensions: list[str] = []

    def on_startup(self, *, command: str, dirty: bool) -> None:
        """MkDocs keeps a plugin that has this event from one build to the next."""
        self._is_serving = command == "serve"

    def _add_early(self, files: Files, /, *, config: MkDocsConfig) -> None:
        """Plugins that make the navigation must see the pages."""
        if "i18n" not in config.plugins:
            self._add_pages(files, config)

    @event_priority(-101)
    def _add_late(self, files: Files, /, *, config: MkDocsConfig) -> None:
        """mkdocs-static-i18n fails on a file that is not on the disk."""
        if "i18n" in config.plugins:
            self._add_pages(files, config)

    on_files = CombinedEvent(_add_early, _add_late)

    @without_collections()
    def _add_pages(self, files: Files, config: MkDocsConfig) -> None:
        if accepted := self._read(config):
            self._last_good = accepted.catalog
            self._check_links(accepted, config)
        if catalog := self._last_good:
            generated = [
                File.generated(config, f"{self.config.folder}/{name}", content=render())
                for name, render in pages_in_memory(catalog, self.config.folder).items()
            ]
            self._pages = {file.src_uri for file in generated}
            add_to_site(generated, files, config, self.config.folder, catalog.path)
            add_stylesheet(config, self.config.folder)

    @event_priority(100)
    def on_page_markdown(self, markdown: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> None:
        """The catalog's text is no template for mkdocs-macros, and its `--force` is no dash."""
        if page.file.src_uri in self._pages:
            page.meta["render_macros"] = False
            self._extensions = config.markdown_extensions
            config.markdown_extensions = [item for item in self._extensions if not str(item).endswith(_TYPOGRAPHY)]

    def on_page_content(self, content: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> None:
        if page.file.src_uri in self._pages:
            config.markdown_extensions = self._extensions

    def on_post_page(self, output: str, /, *, page: Page, config: MkDocsConfig) -> str:
        """The site's other pages keep their search as it is, unless `extra_javascript` names the script."""
        script = f"{self.config.folder}/{SITE_SCRIPT}"
        if page.file.src_uri not in self._pages or script in map(str, config.extra_javascript):
            return output
        # Material's instant navigation would run a script within the content again and again.
        tag = f'<script src="{html.escape(get_relative_url(script, page.url))}"></script>'
        return f"{tag}</body>".join(output.rsplit("</body>", 1))

    def on_serve(self, server: "LiveReloadServer", /, **_: Any) -> None:
        self._watcher.start(server)

    def on_shutdown(self) -> None:
        self._watcher.stop()
        self._last_good = None

    def _read(self, config: MkDocsConfig) -> Accepted | None:
        """None for a broken catalog under `serve`, which goes on with the last good pages."""
        config_folder = Path(config.config_file_path).absolute().parent
        try:
            with self._watcher.paused:
                self._catalog_files.catch_up()
                analysis = analyse_for_host(self.config.catalog, config_folder, self._catalog_files)
        except errors.Failure as failure:
            if isinstance(failure, errors.CatalogNotFoundError):
                failure.hint = "Give its path, relative to mkdocs.yml, as the plugin's option `catalog`."
            text = _described(Finding.of(failure))
            if not (self._is_serving and self._last_good):
                raise PluginError(f"errdex: {text}") from None
            _log.error(text)
            return None
        for finding in analysis.findings:
            _log.log(logging.ERROR if finding.is_error else logging.WARNING, _described(finding))
        if not (analysis.accepted or self._is_serving):
            raise PluginError("errdex: the catalog is invalid.")
        return analysis.accepted

    def _check_links(self, accepted: Accepted, config: MkDocsConfig) -> None:
        # `serve` puts its own address in `site_url`, which is no use in a hint.
        url = None if self._is_serving else pages_url(config, self.config.folder)
        for finding in missed_links(accepted, suffix=page_suffix(config), pages_url=url, folder=self.config.folder):
            way_out = "If the links are for another site, give the plugin `missed_links: ignore`."
            _log.log(_LEVELS[self.config.missed_links], f"{_described(finding)}\n  → {way_out}")


def _described(finding: Finding) -> str:
    return f"{finding}\n  → {finding.hint}" if finding.hint else str(finding)
