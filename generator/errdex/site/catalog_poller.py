"""Makes `mkdocs serve` rebuild when a file of the catalog is saved."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from errdex.reading.files import Watched

if TYPE_CHECKING:
    from mkdocs.livereload import LiveReloadServer

_POLL_SECONDS = 0.2


class CatalogPoller:
    """MkDocs's watcher knows no globs, and gives up on a file that is gone for a moment.

    So it watches a file of ours, which is touched when the catalog's files change.
    """

    def __init__(self) -> None:
        self._files = Watched()
        self._cleanup = ExitStack()

    @contextmanager
    def reading(self) -> Iterator[Watched]:
        """What is read within is watched from then on."""
        files = self._files.renewed()
        try:
            yield files
        finally:
            self._files = files

    def start(self, server: "LiveReloadServer") -> None:
        trigger = Path(self._cleanup.enter_context(TemporaryDirectory(prefix="errdex-")), "catalog-changed")
        trigger.touch()
        server.watch(str(trigger))
        stopped = threading.Event()
        thread = threading.Thread(target=self._poll, args=(trigger, stopped), daemon=True)
        thread.start()
        self._cleanup.callback(thread.join)
        self._cleanup.callback(stopped.set)

    def stop(self) -> None:
        self._cleanup.close()

    def _poll(self, trigger: Path, stopped: threading.Event) -> None:
        while not stopped.wait(_POLL_SECONDS):
            if self._files.has_changed():
                self._files = self._files.renewed()
                trigger.touch()
