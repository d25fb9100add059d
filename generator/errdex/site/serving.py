"""Serves the site on loopback, and follows the catalog, mkdocs.yml and the pages as they are saved."""

import logging
import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from logging.handlers import BufferingHandler
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from urllib.parse import quote, unquote, urlsplit

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import Abort
from mkdocs.plugins import PluginCollection

from errdex import errors
from errdex.model import Catalog
from errdex.reading.files import Files, Stamp, Watched, stamp_of
from errdex.site.config import load
from errdex.site.preview import Preview, advance
from errdex.site.server import PreviewServer

_POLL_SECONDS = 0.2
_USUAL_PORT = 8000
# Pages that nobody has open are built so many at a time, so that a save or a click need not wait for them all.
_BATCH = 200


class Announcer(NamedTuple):
    serving: Callable[[str], None]
    # Returns the text that the browser is to show.
    failure: Callable[[errors.Failure], str]


class _CatalogFollower:
    """Polls, because editors save in many ways and a catalog is a few files."""

    def __init__(self, regenerate: Callable[[Files], Catalog], announcer: Announcer) -> None:
        self._regenerate, self._announcer = regenerate, announcer
        self._files: Watched | None = None
        self.catalog: Catalog | None = None
        self.findings = ""

    def poll(self) -> bool:
        """Regenerates if something was saved, and says whether it was."""
        if self._files and not self._files.has_changed():
            return False
        self._files = Watched()
        try:
            self.catalog, self.findings = self._regenerate(self._files), ""
        except errors.Failure as failure:
            self.findings = self._announcer.failure(failure)
        for path in self.catalog.outputs.templates if self.catalog else ():
            self._files.stamps[path] = stamp_of(path)
        return True


class _SiteFollower:
    """Rebuilds what a save has outdated, open pages first. After a failure, the last good pages stay up."""

    def __init__(
        self, config_path: Path, source: _CatalogFollower, server: PreviewServer, announcer: Announcer
    ) -> None:
        self._config_path, self._source, self._server, self._announcer = config_path, source, server, announcer
        self._preview = Preview()
        self._mount = "/"
        self._watched = [str(config_path)]
        self._stamps: dict[str, Stamp] = {}
        self._plugins: PluginCollection | None = None

    def run(self) -> None:
        try:
            self._update(is_saved=True)
            self._announcer.serving(self._server.origin + quote(self._mount))
            while True:
                is_saved = self._source.poll() or _stamps_under(self._watched) != self._stamps
                if is_saved or self._preview.pending:
                    self._update(is_saved=is_saved)
                else:
                    time.sleep(_POLL_SECONDS)
        finally:
            if self._plugins:
                self._plugins.on_shutdown()

    def _update(self, *, is_saved: bool) -> None:
        last, findings = self._preview, self._source.findings
        try:
            with _explaining_failures():
                config = self._load_config(is_saved=is_saved)
                self._preview = advance(self._preview, config, self._server.open_pages(), 0 if is_saved else _BATCH)
            must_reload = is_saved or self._preview.menu != last.menu
        except errors.Failure as failure:
            # A broken catalog is the likelier cause, as when it has never made its pages.
            findings = findings or self._announcer.failure(failure)
            self._preview, must_reload = replace(self._preview, pending=frozenset()), True
        self._server.show(self._preview, self._mount, findings, reload=must_reload)

    def _load_config(self, *, is_saved: bool) -> MkDocsConfig:
        # The stamps come first, so that a save during the load is noticed.
        if is_saved:
            self._take_stamps()
        config = load(self._source.catalog, self._config_path, strict=False)
        watched = [*filter(None, [str(self._config_path), config.docs_dir, config.theme.custom_dir, *config.watch])]
        if watched != self._watched:
            self._watched = watched
            self._take_stamps()
        self._mount = unquote(urlsplit(config.site_url or "").path).rstrip("/") + "/"
        config.site_url = self._server.origin + quote(self._mount)
        if self._plugins is None:
            self._plugins = config.plugins
            self._plugins.on_startup(command="serve", dirty=False)
        return config

    def _take_stamps(self) -> None:
        """An edit among the generated files outdates only its own page. Any other change may show on every page."""
        last, self._stamps = self._stamps, _stamps_under(self._watched)
        pages = self._source.catalog and self._source.catalog.outputs.site
        changed = {path for path, _ in last.items() ^ self._stamps.items()}
        if last.keys() != self._stamps.keys() or not all(
            pages and Path(path).resolve().is_relative_to(pages.resolve()) for path in changed
        ):
            self._preview = replace(self._preview, built={})


def serve_site(
    config_path: Path, port: int | None, regenerate: Callable[[Files], Catalog], announcer: Announcer
) -> None:
    """Runs until it is interrupted."""
    source = _CatalogFollower(regenerate, announcer)
    source.poll()
    # A project that has no site to serve is refused at once.
    config = load(source.catalog, config_path, strict=False) if source.catalog else None
    try:
        server = PreviewServer(port or (config.dev_addr.port if config else _port_without_pages(config_path)))
    except OSError as error:
        raise errors.SiteBuildError(
            reason=str(error).strip(), hint="If the port is taken, choose another with `--port`."
        ) from None
    with server, suppress(KeyboardInterrupt):
        threading.Thread(target=server.serve_forever, args=(_POLL_SECONDS,), daemon=True).start()
        try:
            _SiteFollower(config_path, source, server, announcer).run()
        finally:
            server.shutdown()


def _port_without_pages(config_path: Path) -> int:
    """MkDocs refuses a configuration whose docs_dir is not there yet."""
    with TemporaryDirectory(prefix="errdex-") as empty, suppress(errors.SiteSetupError):
        return int(load(None, config_path, docs_dir=empty, strict=False).dev_addr.port)
    return _USUAL_PORT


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
