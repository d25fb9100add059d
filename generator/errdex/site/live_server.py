"""MkDocs's live server, with the findings added to each page."""

import threading
from collections.abc import Callable, Iterable
from importlib.resources import files
from pathlib import Path
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from jinja2 import Environment
from mkdocs.livereload import LiveReloadServer

from errdex.diagnostics import short_path
from errdex.site.rebuilder import Rebuilder

HOST = "127.0.0.1"
_POLL_SECONDS = 0.2

_FINDINGS = Environment(autoescape=True).from_string((files("errdex.site") / "findings.html.jinja").read_text("utf-8"))
_BARE_PAGE = (files("errdex.site") / "no_page.html").read_bytes()


class LiveServer(LiveReloadServer):
    """MkDocs's watcher gives up on a file that is gone for a moment, and would answer errdex's own writes.

    So it watches only the file `trigger`, which is touched when the rebuilder sees a change.
    """

    request_queue_size = 64

    def __init__(self, rebuilder: Rebuilder, port: int, trigger: Path, on_serving: Callable[[str], None]) -> None:
        super().__init__(self._rebuild, HOST, port, str(rebuilder.folder), polling_interval=_POLL_SECONDS / 4)
        self.build_delay = 0
        self._rebuilder, self._trigger, self._on_serving = rebuilder, trigger, on_serving
        self._building = threading.Lock()
        self._closed = threading.Event()
        trigger.touch()
        self.watch(str(trigger))

    def server_activate(self) -> None:
        """The first build waits until here, so that a taken port is refused at once."""
        super().server_activate()
        self._rebuild()
        self._on_serving(self._rebuilder.site_url)
        threading.Thread(target=self._poll, daemon=True).start()

    def server_close(self) -> None:
        with self._building:
            self._closed.set()
        super().server_close()

    def _poll(self) -> None:
        while not self._closed.wait(_POLL_SECONDS):
            with self._building:
                if not self._closed.is_set() and self._rebuilder.has_changes():
                    self._trigger.touch()

    def _rebuild(self) -> None:
        with self._building:
            self._rebuilder.rebuild()
            self.mount_path = self._rebuilder.mount_path
            not_found = Path(self.root, "404.html")
            if not not_found.exists():
                not_found.write_bytes(_BARE_PAGE)

    def serve_request(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        status, headers, body = self._response(environ)
        if status.startswith("404"):
            # Only a page that is asked for by its name gets the script that reloads it.
            path = f"{self.mount_path}404.html".encode().decode("latin-1")
            _, headers, body = self._response(environ | {"PATH_INFO": path})
        findings, warnings = self._rebuilder.findings, self._rebuilder.warnings
        if (findings or warnings) and headers.get("Content-Type") == "text/html":
            panel = _FINDINGS.render(findings=findings, warnings=warnings, short_path=short_path)
            # A browser puts whatever follows the page at the end of its body.
            body += panel.encode("ascii", "xmlcharrefreplace")
        headers["Content-Length"] = str(len(body))
        start_response(status, list(headers.items()))
        return [body]

    def _response(self, environ: WSGIEnvironment) -> tuple[str, dict[str, str], bytes]:
        started: list[Any] = []
        chunks = super().serve_request(environ, lambda *arguments: started.extend(arguments))
        status, headers = started
        return status, dict(headers), b"".join(chunks)
