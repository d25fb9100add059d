"""One app with and without `install`, as Sentry, OpenTelemetry, its middleware and its clients see it."""

import importlib
from types import SimpleNamespace

import anyio
import pytest
import sentry_sdk
from fastapi import Depends, FastAPI, HTTPException, WebSocket
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import PlainTextResponse, StreamingResponse
from fastapi.testclient import TestClient
from jsonschema import Draft202012Validator
from opentelemetry.instrumentation.fastapi import FastAPIInstrumentor
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter
from sentry_sdk.integrations.fastapi import FastApiIntegration
from sentry_sdk.integrations.starlette import StarletteIntegration
from starlette.testclient import WebSocketDenialResponse

CATALOG = f"""
    integrations: [fastapi]
    errors:
      Declined: {{summary: Declined., http_status: 402}}
      Busy: {{summary: Busy., http_status: 503, match: [{{type: TimeoutError}}]}}
      Lost: {{summary: Lost., class: {__name__}.Lost, http_status: 404}}
"""
WITH_FALLBACK = CATALOG + "      Unknown: {summary: Unknown.}\n    fallback: Unknown"
BEFORE_THE_ANSWER = ["/route", "/group", "/middleware", "/socket"]
AFTER_THE_START = ["/stream", "/accepted"]
NOTHING = {"sentry": [], "spans": [], "middleware": [], "server": []}


class Lost(Exception):
    pass


class Collecting(sentry_sdk.transport.Transport):
    def __init__(self):
        super().__init__()
        self.events = []

    def capture_envelope(self, envelope):
        self.events += filter(None, [envelope.get_event()])


@pytest.fixture
def sentry():
    transport, integrations = Collecting(), [StarletteIntegration(), FastApiIntegration()]
    sentry_sdk.init(
        "http://key@127.0.0.1/1", transport=transport, default_integrations=False, integrations=integrations
    )
    yield transport
    sentry_sdk.get_client().close()
    sentry_sdk.get_global_scope().set_client(None)


def failing_app(failure, caught, **options):
    app = FastAPI(**options)

    async def fail():
        raise failure

    @app.get("/route")
    async def route():
        await fail()

    @app.get("/group")
    async def group():
        async with anyio.create_task_group(), anyio.create_task_group() as tasks:
            tasks.start_soon(fail)

    @app.get("/stream")
    async def stream():
        async def chunks():
            yield "first"
            await fail()

        return StreamingResponse(chunks())

    @app.websocket("/socket", dependencies=[Depends(fail)])
    async def socket(websocket: WebSocket): ...

    @app.websocket("/accepted")
    async def accepted(websocket: WebSocket):
        await websocket.accept()
        await fail()

    @app.middleware("http")
    async def watch(request, call_next):
        if request.url.path == "/middleware":
            await fail()
        try:
            return await call_next(request)
        except Exception as exception:
            caught.append(type(exception))
            raise

    app.add_middleware(CORSMiddleware, allow_origins=["*"])
    return app


def visit(app, path, raised):
    async def server(scope, receive, send):
        try:
            await app(scope, receive, send)
        except Exception as exception:
            raised.append(type(exception))
            raise

    client = TestClient(server, headers={"Origin": "https://example.com"}, raise_server_exceptions=False)
    if path not in ("/socket", "/accepted"):
        return client.get(path)
    try:
        with client.websocket_connect(path) as websocket:
            websocket.receive()
    except WebSocketDenialResponse as denial:
        return denial
    except Exception:
        assert raised
    return None


@pytest.fixture(params=[CATALOG, WITH_FALLBACK], ids=["bare", "fallback"])
def service(request, project, sentry):
    errors = project.define(request.param).imported()
    install = importlib.import_module(f"{project.package}.fastapi").install

    def run(path, failure, *, installed=True, **options):
        caught, raised, spans, provider = [], [], InMemorySpanExporter(), TracerProvider(shutdown_on_exit=False)
        provider.add_span_processor(SimpleSpanProcessor(spans))
        app = failing_app(failure, caught, **options)
        if installed:
            install(app)
        FastAPIInstrumentor.instrument_app(app, tracer_provider=provider)
        sentry.events.clear()
        response = visit(app, path, raised)
        reported = [event["exception"]["values"][-1] for event in sentry.events]
        recorded = [event for span in spans.get_finished_spans() for event in span.events]
        seen = {
            "sentry": [(value["type"], value["mechanism"]["handled"]) for value in reported],
            "spans": [event.attributes["exception.type"] for event in recorded],
            "middleware": caught,
            "server": raised,
        }
        return SimpleNamespace(response=response, seen=seen, document=app.openapi())

    return SimpleNamespace(errors=errors, run=run)


def assert_problem(outcome, path, status):
    response = outcome.response
    assert (response.status_code, response.json()["status"]) == (status, status)
    assert "s3cret" not in response.text
    described = outcome.document["paths"].get(path, outcome.document["paths"]["/route"])["get"]["responses"]
    schema = described.get(str(status), described["default"])["content"][response.headers["Content-Type"]]["schema"]
    Draft202012Validator(schema | {"components": outcome.document["components"]}).validate(response.json())


def test_a_crash_is_seen_as_it_is_without_install(service):
    for path in BEFORE_THE_ANSWER + AFTER_THE_START:
        plain, ours = (service.run(path, KeyError("s3cret"), installed=installed) for installed in (False, True))
        assert ours.seen == plain.seen, path
        assert len(ours.seen["sentry"]) == len(ours.seen["server"]) == 1, path
        if path in ("/route", "/group", "/middleware"):
            assert ours.seen["spans"]
            assert_problem(ours, path, 500)
            assert ours.response.json().get("name") == ("Unknown" if hasattr(service.errors, "Unknown") else None)
            assert ours.response.headers["Access-Control-Allow-Origin"] == "*"


def test_what_the_catalog_answers_is_no_crash(service):
    for path in BEFORE_THE_ANSWER:
        failures = {402: service.errors.Declined(), 503: TimeoutError("s3cret"), 404: Lost(), 401: HTTPException(401)}
        for status, failure in failures.items():
            outcome = service.run(path, failure)
            assert outcome.seen == NOTHING, (path, failure)
            assert_problem(outcome, path, status)


def test_an_error_that_comes_too_late_to_be_answered_is_a_crash(service):
    for path in AFTER_THE_START:
        plain, ours = (service.run(path, service.errors.Declined(), installed=installed) for installed in (False, True))
        assert ours.seen == plain.seen != NOTHING


def test_an_error_of_the_catalog_does_not_hide_a_crash_in_its_group(service):
    def group():
        return ExceptionGroup("both", [service.errors.Declined(), KeyError()])

    plain, ours = (service.run("/route", group(), installed=installed) for installed in (False, True))
    assert ours.seen == plain.seen != NOTHING
    assert_problem(ours, "/route", 500)


def test_debug_and_the_apps_own_handler_answer_crashes_and_only_those(service):
    def own(request, exception):
        return PlainTextResponse("KeyError, sorry", 500)

    for options in ({"debug": True}, {"exception_handlers": {Exception: own}}, {"exception_handlers": {500: own}}):
        plain, ours = (service.run("/route", KeyError(), installed=installed, **options) for installed in (False, True))
        assert ours.seen == plain.seen != NOTHING
        assert "KeyError" in ours.response.text
        assert_problem(service.run("/middleware", service.errors.Declined(), **options), "/middleware", 402)
