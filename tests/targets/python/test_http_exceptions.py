import importlib

import pytest
from fastapi import FastAPI, HTTPException
from fastapi.testclient import TestClient
from jsonschema import Draft202012Validator
from openapi_spec_validator import validate
from starlette.exceptions import HTTPException as StarletteException

MEDIA_TYPE = "application/problem+json"
PROJECT = "{name: Acme, docs_url: 'https://example.com'}"
ERRORS = f"""
errors:
  Other: {{class: fastapi.HTTPException, summary: Other., messages: [Not allowed]}}
  NoItem:
    class: fastapi.HTTPException
    code: A-1
    summary: No item.
    http_status: 404
    hint: List the items.
    messages: [Item not found, {{text: "No item {{id}}", hint: Check the id., was: ["{{id}} is unknown"]}}]
  NoUser: {{class: fastapi.HTTPException, code: A-2, summary: s, http_status: 404, messages: ["It's no \\"user\\""]}}
  Denied:
    class: fastapi.HTTPException
    code: A-3
    summary: Denied.
    http_status: 403
    headers: {{Vary: Cookie, X-Realm: shop}}
    messages: [Not allowed, Item not found]
  Slow: {{class: fastapi.HTTPException, code: A-4, summary: s, http_status: 429}}
  Lost: {{class: starlette.exceptions.HTTPException, code: A-5, summary: s, http_status: 404, messages: ["Not {{x}}"]}}
  Gone: {{class: {__name__}.Gone, code: A-6, summary: s, http_status: 410}}
  Locked: {{class: {__name__}.Gone, code: A-7, summary: s, http_status: 423, messages: [Locked]}}
"""


class Gone(HTTPException):
    pass


CASES = [
    (HTTPException(404, "Item not found"), "A-1"),
    (HTTPException(403, "Item not found"), "A-3"),
    (HTTPException(403, "Not allowed"), "A-3"),
    (HTTPException(404, "No item A-2"), "A-1"),
    (HTTPException(404, "7 is unknown"), "A-1"),
    (HTTPException(404, {"error": {"message": 'It\'s no "user"'}}), "A-2"),
    (HTTPException(404, {"code": "A-2", "message": "Item not found"}), "A-2"),
    (HTTPException(429), "A-4"),
    (StarletteException(404, "Not here"), "A-5"),
    (Gone(410, "Sold"), "A-6"),
    (Gone(423, "Locked"), "A-7"),
    (HTTPException(400, "Item not found"), None),
    (HTTPException(422, "Item not found"), None),
    (HTTPException(409, {"code": "A-2"}), None),
    (HTTPException(404, "Item not found in the cart"), None),
    (HTTPException(404, "Shelf is empty"), None),
    (StarletteException(404), None),
    (Gone(423, "Sold"), None),
    (Gone(400, "Sold"), None),
]


def test_describe_goes_by_detail_and_status(project, form):
    describe = project.define(ERRORS, project=PROJECT).imported().describe
    assert [(error, (found := describe(error)) and found["code"]) for error, _ in CASES] == CASES
    assert describe(HTTPException(400, "Not allowed"))["name"] == "Other"
    assert describe(HTTPException(404, "7 is unknown")) == describe(HTTPException(404, "No item 7"))
    assert project.python("-m", "mypy", "--strict", project.python_output).returncode == 0


@pytest.mark.parametrize("name", ["code", "errcode", "error_code", "reference", "id", "error_id", "default_code"])
def test_describe_reads_a_code_from_the_usual_attributes(project, form, name):
    entries = "".join(f"\n  E{n}: {{class: {__name__}.Coded, code: B-{n}, summary: s}}" for n in (1, 2))
    describe = project.define(f"errors:{entries}").imported().describe
    error = Coded()
    assert describe(error)["code"] == "B-1"
    setattr(error, name, "B-2")
    assert describe(error)["code"] == "B-2"


class Coded(Exception):
    pass


def assert_documented(app, path, response):
    document = app.openapi()
    described = document["paths"][path]["get"]["responses"]
    content = described.get(str(response.status_code), described["default"])["content"]
    schema = content[response.headers["Content-Type"]]["schema"]
    Draft202012Validator(schema | {"components": document["components"]}).validate(response.json())


@pytest.fixture
def serve(project):
    project.define(f"integrations: [fastapi]{ERRORS}", project=PROJECT).imported()
    integration = importlib.import_module(f"{project.package}.fastapi")

    def serve(*declared, strict=False):
        app = FastAPI()
        integration.install(app, strict=strict)

        @app.get("/", responses={409: {"description": "Taken."}} | integration.responses(*declared))
        def fail(page: int = 1):
            raise app.state.failure

        def answer(failure):
            app.state.failure = failure
            return TestClient(app).get("/")

        return app, answer

    return serve


@pytest.mark.parametrize("declared", [(), ("NoItem",), (HTTPException, StarletteException, Gone)])
def test_each_response_has_its_entrys_code_and_fits_the_document(serve, declared):
    app, answer = serve(*declared)
    validate(app.openapi())
    for error, code in CASES:
        response = answer(error)
        body = response.json()
        assert (response.status_code, body.get("code")) == (error.status_code, code)
        assert body["detail" if isinstance(error.detail, str) else "details"] == error.detail
        assert_documented(app, "/", response)
    assert TestClient(app).get("/nowhere").json() == {"title": "Not Found", "status": 404, "detail": "Not Found"}


def test_the_entry_adds_its_facts_and_the_exception_keeps_its_own(serve):
    _, answer = serve()
    body = answer(HTTPException(404, "No item 7")).json()
    assert (body["name"], body["hint"], body["type"]) == ("NoItem", "Check the id.", "https://example.com/errors/a-1/")
    detail = {"message": "Not allowed", "cause": OSError("s3cret")}
    response = answer(HTTPException(403, detail, {"x-realm": "till"}))
    assert (response.json()["detail"], response.json()["details"]) == ("Denied.", detail | {"cause": "OSError"})
    assert (response.headers["Vary"], response.headers["X-Realm"]) == ("Cookie", "till")


def test_a_declared_name_still_binds_the_body_to_its_schema(serve):
    app, answer = serve("NoItem")
    document, body = app.openapi(), answer(HTTPException(404, "Item not found")).json()
    schema = document["paths"]["/"]["get"]["responses"]["404"]["content"][MEDIA_TYPE]["schema"]
    validator = Draft202012Validator(schema | {"components": document["components"]})
    assert validator.is_valid(body)
    assert not validator.is_valid(body | {"code": "A-2"})
    assert "A-2" not in str(document)


def test_strict_raises_a_listed_one_that_is_not_declared(serve):
    _, answer = serve("NoItem", strict=True)
    assert answer(HTTPException(404, "Item not found")).json()["code"] == "A-1"
    assert answer(HTTPException(400, "Unlisted")).status_code == 400
    with pytest.raises(HTTPException):
        answer(HTTPException(403, "Not allowed"))
    with pytest.raises(TypeError, match="nor the name of one"):
        serve("NoItme")
