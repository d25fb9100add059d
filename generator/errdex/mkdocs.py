"""The MkDocs plugin: adds the reference to a project's own site, from memory."""

import html
import logging
import re
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mkdocs.config import Config, config_options
from mkdocs.config.base import ValidationError
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority, get_plugin_logger
from mkdocs.structure.files import File, Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page

from errdex import errors
from errdex.api.hosting import catalog_for_host, checked_folder, missed_links, pages_in_memory
from errdex.diagnostics import Finding
from errdex.model import Catalog
from errdex.model.site import DEFAULT_FOLDER
from errdex.reading import Accepted, analyse_file
from errdex.site.config import SITE_SCRIPT, add_stylesheet, page_suffix
from errdex.site.virtual_pages import UNPUBLISHED, add_to_site, shown_in_menu
from errdex.site.watcher import Watched, Watcher
from errdex.system.garbage_collection import without_collections
from errdex.targets import TARGETS

if TYPE_CHECKING:
    from mkdocs.livereload import LiveReloadServer

# The words of MkDocs's `validation` settings.
_LEVELS = {"warn": logging.WARNING, "info": logging.INFO, "ignore": logging.DEBUG}
# Markdown extensions that would change a catalog's text, such as `--force` or `{--force--}`.
_REWRITES_TEXT = re.compile("smarty|smartsymbols|critic|inlinehilite|snippets")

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
        self._pages: dict[str, File] = {}
        self._extensions: list[str] = []
        self._menu_entry = ExitStack()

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
            # `serve` puts its own address in `site_url`.
            if not self._is_serving:
                self._check_links(accepted, config)
        if catalog := self._last_good:
            generated = [
                File.generated(config, f"{self.config.folder}/{name}", content=render())
                for name, render in pages_in_memory(catalog, self.config.folder).items()
            ]
            if i18n := config.plugins.get("i18n"):
                _move_to_language(generated, i18n)
            self._pages = {file.src_uri: file for file in generated}
            add_to_site(generated, files, config, self.config.folder, catalog.path)
            if self._is_serving or any(file.inclusion not in UNPUBLISHED for file in generated):
                add_stylesheet(config, self.config.folder)

    @event_priority(-101)
    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        """With a folder for each language and no `nav`, mkdocs-static-i18n drops every other section."""
        home = files.src_uris.get(f"{self.config.folder}/index.md")
        if "i18n" in config.plugins and not config.nav and home and home.page:
            nav.items += [top for top in list(home.page.ancestors)[-1:] if top not in nav.items]

    @event_priority(100)
    def on_page_markdown(self, markdown: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> None:
        """The catalog's text is no template for mkdocs-macros, and its `--force` is no dash."""
        if page.file.src_uri in self._pages:
            page.meta["render_macros"] = False
            self._extensions = config.markdown_extensions
            config.markdown_extensions = [item for item in self._extensions if not _REWRITES_TEXT.search(str(item))]

    def on_page_content(self, content: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> None:
        if page.file.src_uri in self._pages:
            config.markdown_extensions = self._extensions

    def on_page_context(self, context: object, /, *, page: Page, config: MkDocsConfig, nav: Navigation) -> None:
        if page.file.src_uri in self._pages and page not in nav.pages:
            listings = (self._pages[f"{self.config.folder}/{name}"].page for name in ("errors/index.md", "index.md"))
            if listing := next((listing for listing in listings if listing in nav.pages), None):
                self._menu_entry.enter_context(shown_in_menu(page, listing))

    @event_priority(100)
    def on_post_page(self, output: str, /, *, page: Page, config: MkDocsConfig) -> str:
        """The site's other pages keep their search as it is, unless `extra_javascript` names the script."""
        self._menu_entry.close()
        script = f"{self.config.folder}/{SITE_SCRIPT}"
        if page.file.src_uri not in self._pages or script in map(str, config.extra_javascript):
            return output
        # Material's instant navigation would run a script within the content again and again.
        tag = f'<script src="{html.escape(self._pages[script].url_relative_to(page.file))}"></script>'
        # HTML lets a minifier, or a theme, leave the end tag out.
        body, *rest = output.rsplit("</body>", 1)
        return "</body>".join([body + tag, *rest])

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
                path = catalog_for_host(self.config.catalog, config_folder)
                analysis = analyse_file(path, TARGETS, self._catalog_files)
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
        suffix, folder = page_suffix(config), self.config.folder
        for finding in missed_links(accepted, suffix=suffix, site_url=config.site_url, folder=folder):
            way_out = "If the links are for another site, give the plugin `missed_links: ignore`."
            _log.log(_LEVELS[self.config.missed_links], f"{_described(finding)}\n  → {way_out}")


def _move_to_language(generated: list[File], i18n: Any) -> None:
    """mkdocs-static-i18n builds the site once for each language, and all but the default in a folder of their own."""
    folders = {name: "" if name == i18n.default_language else f"{name}/" for name in i18n.build_languages}
    for file in generated:
        alternates = {
            name: File(file.src_uri, None, file.dest_dir, file.use_directory_urls, dest_uri=folder + file.dest_uri)
            for name, folder in folders.items()
        }
        file.dest_uri = alternates[i18n.current_language].dest_uri
        # Its language switcher reads these.
        vars(file).update(
            alternates=alternates, locale=i18n.default_language, locale_alternate_of=i18n.current_language
        )


def _described(finding: Finding) -> str:
    return f"{finding}\n  → {finding.hint}" if finding.hint else str(finding)
