"""Serves the site on loopback, and regenerates it whenever the catalog is saved."""

import threading
import time
from collections.abc import Callable
from pathlib import Path

from mkdocs.commands.serve import serve
from mkdocs.exceptions import MkDocsException

from errdex import errors
from errdex.model import Catalog
from errdex.reading.files import Files, Stamp, Watched, stamp_of
from errdex.site.config import load

_POLL_SECONDS = 0.2


class _Watcher:
    """Polls, because editors save in many ways and a catalog is a few files."""

    def __init__(self, regenerate: Callable[[Files], Catalog | None]) -> None:
        self._regenerate = regenerate
        self._files: Watched | None = None
        self._templates: dict[Path, Stamp] = {}
        self.catalog: Catalog | None = None

    def poll(self) -> None:
        has_template_changed = any(stamp_of(path) != stamp for path, stamp in self._templates.items())
        if self._files is None or self._files.has_changed() or has_template_changed:
            self._files = Watched()
            self.catalog = self._regenerate(self._files) or self.catalog
            self._templates = {path: stamp_of(path) for path in self.catalog.outputs.templates} if self.catalog else {}

    def run(self, *, until_valid: bool = False) -> None:
        while not (until_valid and self.catalog):
            time.sleep(_POLL_SECONDS)
            self.poll()


def serve_site(config_path: Path, port: int | None, regenerate: Callable[[Files], Catalog | None]) -> None:
    """`regenerate` reports a broken catalog itself and returns None; the last good pages stay up."""
    watcher = _Watcher(regenerate)
    watcher.poll()
    # With no pages from an earlier run, there is nothing to serve until the catalog is mended.
    if watcher.catalog is None and not _is_loadable(config_path):
        watcher.run(until_valid=True)
    config = load(watcher.catalog, config_path)
    threading.Thread(target=watcher.run, daemon=True).start()
    try:
        # MkDocs notices the regenerated pages by itself, and builds into a temporary folder.
        serve(
            str(config_path),
            livereload=True,
            dev_addr=f"127.0.0.1:{port or config.dev_addr.port}",
            strict=False,
        )
    except (MkDocsException, OSError) as error:
        raise errors.SiteBuildError(
            reason=str(error).strip(), hint="If the port is taken, choose another with `--port`."
        ) from None


def _is_loadable(config_path: Path) -> bool:
    try:
        load(None, config_path)
    except errors.SiteSetupError:
        return False
    return True
