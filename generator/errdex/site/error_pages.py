"""Builds the errors' own pages on every core, once MkDocs has built the rest of the site."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple, cast

from jinja2 import Environment
from mkdocs.commands import build as steps
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import File, Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page

from errdex.site.dirty_builds import leave_out
from errdex.system.parallel import spread

_SEARCH = "material/search"
_LogLine = tuple[str, int, str]


class _BuiltPage(NamedTuple):
    """What a page leaves behind in the process that builds it."""

    search_entries: list[object]
    log: list[_LogLine]


def can_build_apart(config: MkDocsConfig) -> bool:
    """Any other plugin or hook may keep something of each page."""
    return set(config.plugins) == {_SEARCH}


class ErrorPages(BasePlugin):  # type: ignore[type-arg, no-untyped-call]
    """For a dirty build. The menu has the titles of its pages, so those stay with MkDocs."""

    def __init__(self, folder: Path, report_progress: Callable[[int, int], None]) -> None:
        self._folder, self._report_progress = folder.resolve(), report_progress

    def on_nav(self, nav: Navigation, /, *, files: Files, **_: Any) -> None:
        self._nav, self._files, self._pages = nav, files, files.documentation_pages()
        in_menu = {page.file.src_uri for page in nav.pages}
        unlisted = (file for file in self._pages if file.src_uri not in in_menu and file.abs_src_path)
        self._ours = [file for file in unlisted if Path(str(file.abs_src_path)).parent == self._folder]
        for file in self._ours:
            leave_out(file)

    def on_env(self, env: Environment, /, **_: Any) -> None:
        self._env = env

    # Before the theme writes its search index.
    @event_priority(100)
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        plugin: Any = config.plugins[_SEARCH]
        entries = plugin.search_index.entries if plugin.config.enabled else []
        others = entries[:]

        def build(file: File) -> _BuiltPage:
            entries.clear()
            log.clear()
            self._build(file, config)
            return _BuiltPage(entries[:], log[:])

        with _log_kept_back() as log:
            built = spread(build, self._ours, is_worth_it=True, report_progress=self._report_progress)
            log[:] = [line for page in built for line in page.log]
        entries[:] = [*others, *(entry for page in built for entry in page.search_entries)]

    def _build(self, file: File, config: MkDocsConfig) -> None:
        # MkDocs has no public way to build one page. It is pinned to a major version, which has these two steps.
        page = cast(Page, file.page)
        steps._populate_page(page, config, self._files)
        steps._build_page(page, config, self._pages, self._nav, self._env)
        page.validate_anchor_links(files=self._files, log_level=config.validation.links.anchors)


class _LogKeeper(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[_LogLine] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.lines.append((record.name, record.levelno, record.getMessage()))


@contextmanager
def _log_kept_back() -> Iterator[list[_LogLine]]:
    """Logs what the list holds at the end. A strict build counts warnings, and would miss another process's."""
    logger, keeper = logging.getLogger("mkdocs"), _LogKeeper()
    handlers, logger.handlers = logger.handlers, [keeper]
    try:
        yield keeper.lines
    finally:
        logger.handlers = handlers
        for name, level, message in keeper.lines:
            logging.getLogger(name).log(level, "%s", message)
