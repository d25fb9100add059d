"""Answers the browser: the preview's files, with the findings and a script that reloads added to each page."""

import mimetypes
import threading
import time
from collections.abc import Iterable
from http import HTTPStatus
from importlib.resources import files
from socketserver import ThreadingMixIn
from typing import Any
from urllib.parse import quote
from wsgiref.simple_server import WSGIRequestHandler, WSGIServer
from wsgiref.types import StartResponse, WSGIEnvironment

from jinja2 import Environment

from errdex.site.preview import SEARCH_INDEX, Preview

# A tab asks for the version at this address, followed by its own.
_VERSION_PATH = "/.errdex-version"
# A page counts as open for so long after its tab last asked.
_OPEN_SECONDS = 3.0

_LIVE = Environment(autoescape=True).from_string((files("errdex.site") / "live.html.jinja").read_text("utf-8"))
_BARE_PAGE = (files("errdex.site") / "no_page.html").read_bytes()


class _QuietHandler(WSGIRequestHandler):
    def log_message(self, *_: Any) -> None:
        pass


class PreviewServer(ThreadingMixIn, WSGIServer):
    daemon_threads = True
    request_queue_size = 64

    def __init__(self, port: int) -> None:
        super().__init__(("127.0.0.1", port), _QuietHandler)
        self.set_app(self._respond)
        self.origin = f"http://127.0.0.1:{port}"
        self._changed = threading.Condition()
        self._preview = Preview()
        self._mount = "/"
        self._findings = ""
        self._version = ""
        self._last_asked: dict[str, float] = {}

    def show(self, preview: Preview, mount: str, findings: str, *, reload: bool) -> None:
        with self._changed:
            self._preview, self._mount, self._findings = preview, mount, findings
            if reload:
                # Not a count, so that a tab left from an earlier run reloads too.
                self._version = str(time.time_ns())
            self._changed.notify_all()

    def open_pages(self) -> set[str]:
        with self._changed:
            return {name for name, asked in self._last_asked.items() if time.monotonic() - asked < _OPEN_SECONDS}

    def _respond(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        path = environ["PATH_INFO"].encode("latin-1").decode(errors="replace")
        with self._changed:
            self._changed.wait_for(lambda: self._version)
            status, headers, body = self._answer(path)
        start_response(f"{status.value} {status.phrase}", [*headers.items(), ("Cache-Control", "no-cache")])
        return [body]

    def _answer(self, path: str) -> tuple[HTTPStatus, dict[str, str], bytes]:
        if path.startswith(_VERSION_PATH):
            self._last_asked[self._file_name(path.removeprefix(_VERSION_PATH))] = time.monotonic()
            return HTTPStatus.OK, {"Content-Type": "text/plain"}, self._version.encode()
        if not path.startswith(self._mount):
            rest = "" if f"{path}/" == self._mount else path.lstrip("/")
            return HTTPStatus.FOUND, {"Location": self.origin + quote(self._mount + rest)}, b""
        name = self._file_name(path)
        while self._is_outdated(name):
            self._last_asked[name] = time.monotonic()
            self._changed.wait(_OPEN_SECONDS / 2)
        site = self._preview.files
        if name in site:
            kind = mimetypes.guess_type(name)[0] or "application/octet-stream"
            body = self._made_live(site[name]) if kind == "text/html" else site[name]
            return HTTPStatus.OK, {"Content-Type": kind}, body
        if (index := f"{name}/index.html") in site or index in self._preview.pending:
            return HTTPStatus.FOUND, {"Location": self.origin + quote(f"{path}/")}, b""
        return HTTPStatus.NOT_FOUND, {"Content-Type": "text/html"}, self._made_live(site.get("404.html", _BARE_PAGE))

    def _file_name(self, path: str) -> str:
        return path.removeprefix(self._mount) + ("index.html" if path.endswith("/") else "")

    def _is_outdated(self, name: str) -> bool:
        pending = self._preview.pending
        return bool(pending) if name == SEARCH_INDEX else name in pending

    def _made_live(self, page: bytes) -> bytes:
        addition = _LIVE.render(findings=self._findings, version=self._version, version_path=_VERSION_PATH)
        at = page.rfind(b"</body>") if b"</body>" in page else len(page)
        return page[:at] + addition.encode("ascii", "xmlcharrefreplace") + page[at:]
