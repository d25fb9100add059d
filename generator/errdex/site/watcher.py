"""Makes a server of MkDocs rebuild when a file is saved: that of `errdex serve`, or that of `mkdocs serve`."""

import threading
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from errdex.reading.files import Files

if TYPE_CHECKING:
    from mkdocs.livereload import LiveReloadServer

POLL_SECONDS = 0.2

# A file's time and size, which are quicker to poll than its content. None if it is gone.
Stamp = tuple[int, int] | None


class Watched(Files):
    """The disk, with each file that was asked for. A reading that fails early still watches those of the last."""

    def __init__(self) -> None:
        self.stamps: dict[Path, Stamp] = {}
        self._patterns: set[tuple[Path, str]] = set()

    def read(self, path: Path) -> bytes:
        self.watch(path)
        return super().read(path)

    def matching(self, folder: Path, pattern: str) -> list[Path]:
        self._patterns.add((folder, pattern))
        paths = super().matching(folder, pattern)
        self.watch(*paths)
        return paths

    def watch(self, *paths: Path) -> None:
        self.stamps |= {path: _stamp(path) for path in paths if path not in self.stamps}

    def changes(self) -> dict[Path, Stamp]:
        matches = (path for search in self._patterns for path in Files().matching(*search))
        stamps = {path: _stamp(path) for path in {*self.stamps, *matches}}
        return {path: stamp for path, stamp in stamps.items() if stamp != self.stamps.get(path)}

    def catch_up(self) -> None:
        """Call it before the files are read, so that a save during the reading is noticed."""
        self.stamps |= self.changes()


def _stamp(path: Path) -> Stamp:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


class Watcher:
    """MkDocs's watcher knows no globs, gives up on a file that is gone for a moment, and would answer our own writes.

    So it watches a file of ours, which is touched once for each change.
    """

    def __init__(self, *watched: Watched) -> None:
        # Whoever reads or writes the watched files holds it.
        self.paused = threading.Lock()
        self._watched = watched
        self._cleanup = ExitStack()

    def start(self, server: "LiveReloadServer") -> None:
        trigger = Path(self._cleanup.enter_context(TemporaryDirectory(prefix="errdex-")), "changed")
        trigger.touch()
        server.watch(str(trigger))
        stopped = threading.Event()
        thread = threading.Thread(target=self._poll, args=(server, trigger, stopped), daemon=True)
        thread.start()
        self._cleanup.callback(thread.join)
        self._cleanup.callback(stopped.set)

    def stop(self) -> None:
        self._cleanup.close()

    def _poll(self, server: "LiveReloadServer", trigger: Path, stopped: threading.Event) -> None:
        announced = None
        while not stopped.wait(POLL_SECONDS):
            # Until its observer runs, the server would miss the touch.
            if server.observer.is_alive():
                with self.paused:
                    changes = [files.changes() for files in self._watched]
                if any(changes) and changes != announced:
                    trigger.touch()
                announced = changes
