"""Serves the site on loopback with MkDocs's live server, and adds the findings to each page."""

import signal
import sys
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import quote
from wsgiref.types import StartResponse, WSGIEnvironment

from jinja2 import Environment
from mkdocs.livereload import LiveReloadServer

from errdex import errors
from errdex.site.preview import Preview
from errdex.site.rebuilder import Rebuilder
from errdex.site.watcher import POLL_SECONDS

_HOST = "127.0.0.1"
_FINDINGS = Environment(autoescape=True).from_string((files("errdex.site") / "findings.html.jinja").read_text("utf-8"))
_BARE_PAGE = b'<!doctype html><html lang="en"><title>No page here yet</title><h1>No page here yet</h1>'


def serve_site(start: Callable[[Preview], Rebuilder], port: int | None, on_serving: Callable[[str], None]) -> None:
    """Runs until it is interrupted."""
    # Python would otherwise end without removing the temporary site.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    with TemporaryDirectory(prefix="errdex-") as scratch:
        rebuilder = start(Preview(Path(scratch)))
        configured_port = rebuilder.configured_port()
        with closing(rebuilder), suppress(KeyboardInterrupt):
            _LiveServer(rebuilder, port or configured_port, on_serving).run()


class _LiveServer(LiveReloadServer):
    request_queue_size = 64

    def __init__(self, rebuilder: Rebuilder, port: int, on_serving: Callable[[str], None]) -> None:
        super().__init__(self._rebuild, _HOST, port, str(rebuilder.preview.folder), polling_interval=POLL_SECONDS / 4)
        self.build_delay = 0
        self._rebuilder, self._origin, self._on_serving = rebuilder, f"http://{_HOST}:{port}", on_serving

    def run(self) -> None:
        self._rebuilder.watcher.start(self)
        try:
            self.serve()  # type: ignore[no-untyped-call]
        except OSError as error:
            hint = "If the port is taken, choose another with `--port`."
            raise errors.SiteBuildError(reason=str(error).strip(), hint=hint) from None
        finally:
            self.shutdown()

    def server_activate(self) -> None:
        """The first build waits until here, so that a taken port is refused at once."""
        super().server_activate()
        self._rebuild()
        self._on_serving(self._origin + quote(self.mount_path))

    def _rebuild(self) -> None:
        self._rebuilder.rebuild(self._origin)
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
            panel = _FINDINGS.render(findings=findings, warnings=warnings)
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
