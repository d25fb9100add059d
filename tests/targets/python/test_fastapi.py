import contextlib
import importlib
import json
import uuid

import pytest
from fastapi import APIRouter, FastAPI, HTTPException, WebSocket, WebSocketDisconnect
from fastapi.middleware.cors import CORSMiddleware
from fastapi.openapi.utils import get_openapi
from fastapi.responses import StreamingResponse
from fastapi.testclient import TestClient
from jsonschema import Draft202012Validator
from openapi_spec_validator import validate
from pydantic import BaseModel, field_validator
from pydantic_core import PydanticCustomError

MEDIA_TYPE = "application/problem+json"
CATALOG = """
    integrations: [fastapi]
    http: {on_validation: Invalid}
    errors:
      Invalid: {summary: Invalid., http_status: 422, fields: {problems: "list[dict[str, str]]"}}
      Odd: {summary: Odd., http_status: 422}
      Payment: {summary: Payment., http_status: 402}
      Declined: {summary: Declined., extends: Payment}
      Busy: {summary: Busy., extends: Payment, http_status: 503, fields: {retry_after: {type: int, default: 5}}, match: [{type: TimeoutError}]}
      Order: {summary: Named like a model., http_status: 409}
"""
WITHOUT_ON_VALIDATION = CATALOG.replace("http: {on_validation: Invalid}", "")


class Order(BaseModel):
    count: int
    id: uuid.UUID | None = None
    note: str = ""
    word: str = ""

    @field_validator("note")
    @classmethod
    def refuse(cls, note):
        raise ValueError(f"{note} is no note")

    @field_validator("word")
    @classmethod
    def refuse_with_own_type(cls, word):
        raise PydanticCustomError("weak", f"{word} is weak")


class Service:
    def __init__(self, project, catalog=CATALOG, **options):
        self.errors = project.define(catalog).imported()
        integration = importlib.import_module(f"{project.package}.fastapi")
        self.responses, self.failure, self.app = integration.responses, None, FastAPI()
        self.app.add_middleware(CORSMiddleware, allow_origins=["*"])
        integration.install(self.app, **options)
        router = APIRouter()

        @router.post("/orders", responses=self.responses(self.errors.Payment, self.errors.Odd))
        def place(order: Order):
            raise self.failure

        self.app.include_router(router, responses=self.responses(self.errors.Order))
        self.client = TestClient(self.app, headers={"Origin": "https://example.com"}, raise_server_exceptions=False)

    def answer(self, failure=None, **order):
        self.failure = failure
        return self.client.post("/orders", json={"count": 1} | order)

    def assert_documented(self, response):
        document = self.client.get("/openapi.json").json()
        validate(document)
        described = document["paths"]["/orders"]["post"]["responses"]
        ((media_type, content),) = described.get(str(response.status_code), described["default"])["content"].items()
        assert media_type == response.headers["Content-Type"] == MEDIA_TYPE
        Draft202012Validator(content["schema"] | {"components": document["components"]}).validate(response.json())
        assert response.headers["Access-Control-Allow-Origin"] == "*"


@pytest.fixture
def service(project):
    return Service(project)


def test_a_catalog_error_goes_out_as_its_problem(service, caplog):
    for error in (service.errors.Declined(), service.errors.Odd(), service.errors.Order()):
        response = service.answer(error)
        assert (response.status_code, response.json()) == error.to_problem()[::2]
        service.assert_documented(response)
    assert caplog.records == []


@pytest.mark.parametrize(("failure", "status"), [(TimeoutError("s3cret"), 503), (KeyError("s3cret"), 500)])
def test_any_other_exception_is_logged_and_its_text_stays_in(service, caplog, failure, status):
    response = service.answer(failure)
    assert (response.status_code, response.headers.get("Retry-After")) == (status, "5" if status == 503 else None)
    assert "s3cret" not in response.text
    assert [record.exc_info[1] for record in caplog.records] == [failure]
    service.assert_documented(response)


def test_the_frameworks_failures_keep_their_status_and_headers(service):
    missing, refused = service.client.get("/nowhere"), service.client.get("/orders")
    assert missing.json() == {"title": "Not Found", "status": 404, "detail": "Not Found"}
    assert (refused.status_code, refused.headers["Allow"]) == (405, "POST")
    own = service.answer(HTTPException(401, {"why": "late"}, {"WWW-Authenticate": "Bearer"}))
    assert (own.json()["details"], own.headers["WWW-Authenticate"]) == ({"why": "late"}, "Bearer")
    for response in (missing, refused, own):
        service.assert_documented(response)
    assert service.answer(HTTPException(304)).content == b""


@pytest.mark.parametrize("catalog", [CATALOG, WITHOUT_ON_VALIDATION], ids=["named", "bare"])
def test_an_invalid_request_is_told_where_and_what_and_never_its_input(project, catalog):
    service = Service(project, catalog)
    response = service.answer(count="§ecret", id="§ecret", note="§ecret", word="§ecret")
    body = response.json()
    problems = body.get("fields", body)["problems"]
    assert [problem["where"] for problem in problems] == ["body.count", "body.id", "body.note", "body.word"]
    assert "valid integer" in problems[0]["what"]
    assert "§" not in json.dumps(body, ensure_ascii=False)
    service.assert_documented(response)
    service.assert_documented(service.answer(service.errors.Odd()))
    assert "ValidationError" not in json.dumps(service.app.openapi())


@pytest.mark.parametrize("can_answer", [True, False])
def test_an_invalid_handshake_is_refused_without_its_input(service, can_answer):
    @service.app.websocket("/watch")
    async def watch(socket: WebSocket, zone: int): ...

    async def server(scope, receive, send):
        await service.app(scope if can_answer else scope | {"extensions": {}}, receive, send)

    with pytest.raises(WebSocketDisconnect) as caught, TestClient(server).websocket_connect("/watch?zone=s3cret"):
        pass
    if can_answer:
        assert caught.value.json()["fields"]["problems"][0]["where"] == "query.zone"
        assert "s3cret" not in caught.value.text
    else:
        assert (caught.value.code, caught.value.reason) == (1008, "")


@pytest.mark.parametrize("kind", ["str", "list[str]", "dict[str, str]", "list[dict] | None", "Any"])
def test_problems_takes_the_form_of_its_type(project, kind):
    service = Service(project, CATALOG.replace("list[dict[str, str]]", kind))
    response = service.answer(count=None)
    assert "body.count" in str(response.json()["fields"]["problems"])
    service.assert_documented(response)


def test_errors_of_one_status_are_a_choice_by_name(service):
    first = json.dumps(service.app.openapi())
    assert json.dumps(service.app.openapi()) == first
    described = json.loads(first)["paths"]["/orders"]["post"]["responses"]
    assert list(described) == ["200", "402", "409", "422", "503", "default"]
    choice = described["402"]["content"][MEDIA_TYPE]["schema"]["discriminator"]
    assert (choice["propertyName"], list(choice["mapping"])) == ("name", ["Payment", "Declined"])
    assert list(described["503"]["headers"]) == ["Retry-After"]
    with pytest.raises(TypeError, match="not an error class"):
        service.responses(ValueError)


def test_strict_raises_what_the_route_does_not_declare(project):
    service = Service(project, strict=True)
    errors, service.client = service.errors, TestClient(service.app)
    declared = [errors.Busy(), errors.Order(), type("Mine", (errors.Declined,), {})(), TimeoutError()]
    assert [service.answer(error).status_code for error in declared] == [503, 409, 402, 503]
    with pytest.raises(errors.Invalid):
        service.answer(errors.Invalid(problems=[]))


class DeskError(Exception):
    pass


class Lost(DeskError):
    pass


def test_a_hand_written_class_is_sent_if_its_entry_has_a_status(project, caplog):
    entries = f"""
      Desk: {{summary: Desk., class: {__name__}.DeskError}}
      Lost: {{summary: Lost., class: {__name__}.Lost, extends: Desk, code: D-1, http_status: 404, messages: [{{text: "No book {{isbn}}", hint: Ask.}}]}}
      Plain: {{summary: Plain., class: builtins.KeyError}}
    """
    service = Service(project, CATALOG + entries, strict=True)
    with pytest.raises(TypeError, match="has an `http_status`"):
        service.responses(KeyError)

    @service.app.get("/books", responses=service.responses(DeskError))
    def books():
        raise Lost("No book s3cret")

    response = service.client.get("/books")
    facts = {"title": "Lost.", "status": 404, "detail": "Lost.", "name": "Lost", "code": "D-1", "hint": "Ask."}
    assert (response.status_code, response.json()) == (404, facts | {"fields": {}, "retryable": False})
    Draft202012Validator(service.app.openapi()["components"]["schemas"]["Lost"]).validate(response.json())
    assert caplog.records == []
    assert service.answer(DeskError("s3cret")).json() == {"title": "Internal Server Error", "status": 500}
    service.client = TestClient(service.app)
    with pytest.raises(Lost):
        service.answer(Lost())
    assert "Over HTTP" in project.read("site/errors/d-1.md")
    assert "Over HTTP" not in project.read("site/errors/desk.md")
    assert project.python("-m", "mypy", "--strict", project.package).returncode == 0


def test_a_hint_does_not_send_a_value_from_a_hand_written_errors_text(project):
    message = '{text: "No book {isbn}", hint: "Order {isbn}."}'
    entry = f"      Lost: {{summary: Lost., class: {__name__}.Lost, http_status: 404, messages: [{message}]}}"
    response = Service(project, CATALOG + entry).answer(Lost("No book s3cret"))
    assert (response.status_code, "s3cret" in response.text) == (404, False)


def test_a_failure_in_middleware_is_a_problem_and_one_in_a_stream_is_raised(service):
    @service.app.middleware("http")
    async def guard(request, call_next):
        if request.url.path == "/guarded":
            raise service.errors.Declined
        return await call_next(request)

    @service.app.get("/stream")
    def stream():
        return StreamingResponse(str(1 // number) for number in (1, 0))

    assert TestClient(service.app).get("/guarded").json()["name"] == "Declined"
    with pytest.raises(ZeroDivisionError):
        TestClient(service.app).get("/stream")


def test_only_a_catalog_that_asks_gets_the_submodule_and_the_package_never_imports_it(project):
    project.define(CATALOG).generate()
    assert project.python("-c", f"import sys, {project.package}; print('fastapi' in sys.modules)").stdout == "False\n"
    project.define("errors: {A: {summary: s, module: fastapi}}").generate()
    assert [path.name for path in project.root.rglob("*api*.py")] == ["fastapi.py"]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("Odd: {", "Odd: {module: fastapi, ", "uses that name itself"),
        ("on_validation: Invalid", "on_validation: Invalod", "no error is named"),
        ("on_validation: Invalid", "on_validation: Busy", "`http_status` such as 422"),
        ("problems:", "faults:", "only required field"),
        ("list[dict[str, str]]", "int", "list[str]"),
        ("[fastapi]", "[bottle]", "fastapi"),
    ],
)
def test_a_catalog_that_cannot_serve_is_refused(project, old, new, words):
    (finding,) = project.define(CATALOG.replace(old, new)).findings()
    assert finding.is_error
    assert words in finding.message


def test_the_document_stays_the_same_where_an_error_is_named_like_fastapis_own_schema(project):
    service = Service(project, CATALOG.replace("Declined:", "ValidationError:"))
    first, second = (service.client.get("/openapi.json").json() for _ in range(2))
    validate(first)
    assert first == second


@pytest.mark.parametrize("status", [401, 302])
def test_the_detail_of_an_http_exception_goes_out_in_its_public_form(project, status):
    entry = (
        "      Login: {summary: Login., message: [No entry, ' to {host}'], fields: {host: {type: str, private: true}}}"
    )
    service = Service(project, CATALOG + entry)
    error, key = service.errors.Login(host="s3cret"), "details" if status == 401 else "detail"
    for detail, public in [
        (error, error.to_dict()),
        ({"error": OSError("postgres://s3cret")}, {"error": "OSError"}),
        ([float("nan"), 1.5], [None, 1.5]),
    ]:
        response = service.answer(HTTPException(status, detail))
        assert (response.status_code, response.json()[key]) == (status, public)
        assert "s3cret" not in response.text


@pytest.mark.parametrize("written", ["", f"class: {__name__}.Lost,"], ids=["generated", "hand-written"])
@pytest.mark.parametrize("status", [401, 304])
def test_an_entrys_headers_are_sent_and_a_body_only_where_its_status_allows_one(project, written, status):
    entry = f"      Lost: {{summary: Lost., {written} http_status: {status}, headers: {{Vary: Cookie}}}}"
    service = Service(project, CATALOG + entry, strict=True)
    error = Lost if written else service.errors.Lost

    @service.app.get("/books", responses=service.responses(error))
    def books():
        raise error

    response = service.client.get("/books")
    assert response.status_code == status
    assert "Cookie" in response.headers["Vary"]
    assert bool(response.content) == ("Content-Type" in response.headers) == (status == 401)
    validate(service.app.openapi())


@pytest.mark.parametrize("builds_on_ours", [False, True])
def test_an_openapi_function_assigned_later_tells_of_the_problems(service, builds_on_ours):
    app, earlier = service.app, service.app.openapi
    expected = earlier()["paths"]

    def custom():
        document = earlier() if builds_on_ours else get_openapi(title="", version="1", routes=app.routes)
        return document | {"x-logo": "logo.png"}

    app.openapi = custom
    assert (app.openapi()["paths"], app.openapi()["x-logo"]) == (expected, "logo.png")
    service.assert_documented(service.answer(count=None))


def test_install_is_refused_once_the_app_has_started(service):
    @contextlib.asynccontextmanager
    async def lifespan(app):
        importlib.import_module(f"{service.errors.__name__}.fastapi").install(app)
        yield

    with pytest.raises(RuntimeError, match="The app has started"), TestClient(FastAPI(lifespan=lifespan)):
        pass


def test_where_holds_a_key_that_the_client_chose_but_not_its_value(service):
    @service.app.post("/prices")
    def set_prices(prices: dict[str, int]): ...

    response = service.client.post("/prices", json={"pen": "s3cret"})
    assert response.json()["fields"]["problems"][0]["where"] == "body.pen"
    assert "s3cret" not in response.text


def test_the_413_of_max_body_size_stays_the_frameworks_own(service):
    app = FastAPI(max_body_size=4)
    importlib.import_module(f"{service.errors.__name__}.fastapi").install(app)

    @app.post("/orders")
    def place(order: Order): ...

    response = TestClient(app).post("/orders", json={"count": 1})
    assert (response.status_code, response.text) == (413, "Content Too Large")
