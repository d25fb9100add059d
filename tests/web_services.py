"""One small service in each web framework. `GET /fail` raises its `failure`, and so does its middleware at `/early`."""

import json
import threading
import types
from contextlib import contextmanager
from importlib import import_module
from socketserver import ThreadingMixIn
from typing import NamedTuple
from wsgiref.simple_server import WSGIServer, make_server

import django
import fastapi
import fastapi.testclient
import flask
import httpx
import uvicorn
import werkzeug.exceptions
from django.conf import settings
from ports import free_port

settings.configure(
    SECRET_KEY="for tests",
    ALLOWED_HOSTS=["*"],
    INSTALLED_APPS=["django.contrib.contenttypes", "django.contrib.auth", "rest_framework", "drf_spectacular"],
    DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}},
    REST_FRAMEWORK={"DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema"},
    LOGGING_CONFIG=None,
)
django.setup()

# These read the settings as they are imported.
from django.core.wsgi import get_wsgi_application  # noqa: E402
from django.test import Client, override_settings  # noqa: E402
from django.urls import path  # noqa: E402
from rest_framework import exceptions  # noqa: E402
from rest_framework.decorators import api_view  # noqa: E402


class Answer(NamedTuple):
    status: int
    headers: dict
    body: object

    @classmethod
    def of(cls, status, headers, content):
        headers = {name.lower(): value for name, value in headers.items()}
        return cls(status, headers, json.loads(content) if "json" in headers.get("content-type", "") else content)


class ThreadedServer(ThreadingMixIn, WSGIServer):
    request_queue_size = 64


class Service:
    failure = None

    def __init__(self, package):
        self.errors = import_module(package)
        self.adapter = import_module(f"{package}.{self.name}")

    def fail(self):
        raise self.failure

    def answer(self, failure, path="/fail"):
        self.failure = failure
        return self.request("GET", path)

    @contextmanager
    def running(self):
        yield self

    @contextmanager
    def served(self):
        """Requests go through a real server."""
        with self.server() as port, httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False) as client:

            def request(method, path):
                response = client.request(method, path, headers={"Connection": "close"})
                return Answer.of(response.status_code, response.headers, response.content)

            self.request = request
            yield self

    @contextmanager
    def server(self):
        with make_server("127.0.0.1", 0, self.app, ThreadedServer) as server:
            thread = threading.Thread(target=server.serve_forever, args=[0.01])
            thread.start()
            try:
                yield server.server_port
            finally:
                server.shutdown()
                thread.join()


class FastApiService(Service):
    name = "fastapi"
    not_found, router_404, router_405 = "fastapi.HTTPException", *["starlette.exceptions.HTTPException"] * 2
    # Its own error for a status, with a text.
    refusal = staticmethod(fastapi.HTTPException)

    def __init__(self, package, **options):
        super().__init__(package)
        self.app = fastapi.FastAPI()
        self.adapter.install(self.app, **options)
        self.app.get("/fail")(lambda: self.fail())

        @self.app.middleware("http")
        async def early(request, call_next):
            return self.fail() if request.url.path == "/early" else await call_next(request)

    def throttled(self):
        return fastapi.HTTPException(429, "Slow down", {"Retry-After": "7"})

    def request(self, method, path, raises=False):
        response = fastapi.testclient.TestClient(self.app, raise_server_exceptions=raises).request(method, path)
        return Answer.of(response.status_code, response.headers, response.content)

    @contextmanager
    def server(self):
        server = uvicorn.Server(uvicorn.Config(self.app, port=(port := free_port()), log_config=None))
        thread = threading.Thread(target=server.run)
        thread.start()
        while not server.started:
            assert thread.is_alive()
            thread.join(0.01)
        try:
            yield port
        finally:
            server.should_exit = True
            thread.join()


class FlaskService(Service):
    name = "flask"
    not_found = router_404 = "werkzeug.exceptions.NotFound"
    router_405 = "werkzeug.exceptions.MethodNotAllowed"

    def __init__(self, package, **options):
        super().__init__(package)
        self.app = flask.Flask("service")
        self.adapter.install(self.app, **options)
        self.app.get("/fail")(lambda: self.fail())
        self.app.before_request(lambda: self.fail() if flask.request.path == "/early" else None)

    def refusal(self, status, text):
        return werkzeug.exceptions.default_exceptions[status](description=text)

    def throttled(self):
        return werkzeug.exceptions.TooManyRequests(retry_after=7)

    def request(self, method, path, raises=False):
        self.app.testing = raises
        response = self.app.test_client().open(path, method=method)
        return Answer.of(response.status_code, response.headers, response.data)


class DrfService(Service):
    name = "drf"
    not_found, router_404 = "rest_framework.exceptions.NotFound", "django.http.Http404"
    router_405 = "rest_framework.exceptions.MethodNotAllowed"
    current = None

    def __init__(self, package):
        super().__init__(package)
        self.urls = types.ModuleType("urls")
        self.urls.urlpatterns = [path("fail", api_view()(lambda request: self.fail()))]
        vars(self.urls).update({name: item for name, item in vars(self.adapter).items() if name.startswith("handler")})

    def refusal(self, status, text):
        return {403: exceptions.PermissionDenied, 404: exceptions.NotFound}[status](text)

    def throttled(self):
        return exceptions.Throttled(7)

    @contextmanager
    def running(self):
        DrfService.current = self
        options = {**settings.REST_FRAMEWORK, "EXCEPTION_HANDLER": f"{self.adapter.__name__}.exception_handler"}
        with override_settings(ROOT_URLCONF=self.urls, REST_FRAMEWORK=options, MIDDLEWARE=[f"{__name__}.early"]):
            self.app = get_wsgi_application()
            yield self

    def request(self, method, path, raises=False, **options):
        response = Client(raise_request_exception=raises).generic(method, path, **options)
        return Answer.of(response.status_code, response.headers, response.content)


def early(get_response):
    return lambda request: DrfService.current.fail() if request.path == "/early" else get_response(request)


SERVICES = [FastApiService, DrfService, FlaskService]
