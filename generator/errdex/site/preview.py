"""Keeps a built site in a temporary folder, and after a small edit rebuilds only the changed pages."""

import logging
import shutil
from collections.abc import Set
from pathlib import Path
from typing import Any

from mkdocs.commands.build import build
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import BasePlugin
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation

# Any other plugin or hook may need to see every page in each build.
_DIRTY_SAFE_PLUGINS = {"search", "material/search", "errdex-pages"}

# The title and front matter of each page in the menu, by the path of its source.
_Menu = dict[str, tuple[Any, Any]]


class Preview:
    def __init__(self, scratch: Path) -> None:
        self.folder = scratch / "site"
        self.folder.mkdir()
        self._staging = scratch / "staging"
        self._menu: _Menu = {}
        # MkDocs warns of stale menus, which the plugin prevents.
        logging.getLogger(build.__module__).addFilter(lambda record: "A 'dirty' build" not in record.getMessage())

    def build_all(self, config: MkDocsConfig) -> None:
        """Builds into another folder first, so that a failure leaves the last good pages."""
        self._menu = _build(config, self._staging, _MenuPlugin({}, set()), is_dirty=False)
        shutil.rmtree(self.folder)
        self._staging.rename(self.folder)

    def build_changed(self, config: MkDocsConfig, changed: Set[Path]) -> bool:
        """Runs a dirty build for the `changed` source files. Returns False if only a full build will do."""
        if not set(config.plugins) <= _DIRTY_SAFE_PLUGINS:
            return False
        # A dirty build indexes only the pages that it makes. The last full index is of more use.
        indexes = {path: path.read_bytes() for path in self.folder.glob("search/search_index.*")}
        menu = _build(config, self.folder, _MenuPlugin(self._menu, changed), is_dirty=True)
        for path, content in indexes.items():
            path.write_bytes(content)
        # Every page carries the menu.
        return menu == self._menu


class _MenuPlugin(BasePlugin):  # type: ignore[type-arg, no-untyped-call]
    """A dirty build does not read unchanged pages, so the menu gets their titles from the last build."""

    def __init__(self, last_menu: _Menu, changed: Set[Path]) -> None:
        self._last_menu, self._changed = last_menu, changed

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        # MkDocs compares times, and would miss a page that was saved during the last build.
        for file in files:
            if Path(config.docs_dir, file.src_uri) in self._changed:
                Path(file.abs_dest_path).unlink(missing_ok=True)

    def on_nav(self, nav: Navigation, /, **_: Any) -> None:
        self.pages = nav.pages
        for page in nav.pages:
            if page.file.src_uri in self._last_menu and not page.file.is_modified():
                page.title, page.meta = self._last_menu[page.file.src_uri]


def _build(config: MkDocsConfig, folder: Path, plugin: _MenuPlugin, *, is_dirty: bool) -> _Menu:
    config.site_dir = str(folder)
    config.plugins["errdex-menu"] = plugin
    build(config, serve_url=config.site_url, dirty=is_dirty)
    return {page.file.src_uri: (page.title, page.meta) for page in plugin.pages}
