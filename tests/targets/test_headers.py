"""What goes with a problem's body, and the values that JSON has no form for."""

import datetime
import importlib
import json
import math

import errdex
import pytest
from fastapi import FastAPI
from fastapi.testclient import TestClient
from jsonschema import Draft202012Validator
from node_tools import in_node, needs_node, tsc
from openapi_spec_validator import validate
from wire_cases import OUTPUTS, PROJECT

CATALOG = """
errors:
  Login: {summary: s, http_status: 401, headers: {WWW-Authenticate: Bearer, retry-after: 60}}
  Basic: {summary: s, extends: Login, headers: {www-authenticate: 'Basic realm="a"'}, fields: {retry_after: int | None}}
  Same: {summary: s, http_status: 304}
  Odd: {summary: s, fields: {at: datetime.datetime, sizes: "dict[str, list[float]]"}}
  Gone: {summary: s, class: app.Gone, extends: Same, http_status: 410}
  Mine: {summary: s, class: app.Mine, extends: Login}
"""
BASIC = {"www-authenticate": 'Basic realm="a"', "retry-after": "60"}


@pytest.fixture
def document(project):
    project.define(CATALOG, PROJECT, OUTPUTS).generate()
    return json.loads(project.read("errors.openapi.json"))


def test_python_sends_own_and_inherited_headers(project, document):
    basic = project.imported().Basic
    assert basic().to_problem()[1] == {"Content-Type": "application/problem+json", **BASIC}
    assert list(basic(retry_after=2).to_problem()[1].items())[2:] == [("Retry-After", "2")]


@needs_node
def test_typescript_has_them_too(project, document):
    source = 'import * as e from "./errors"; console.log(JSON.stringify([new e.Basic().headers, new e.Same().headers]))'
    assert in_node(project.root / "web", source) == [BASIC, {}]
    assert tsc(project.root / "web/errors.ts") == ""


def test_openapi_shows_headers_and_no_forbidden_body(document):
    validate(document)
    responses = document["components"]["responses"]
    assert {name: header["example"] for name, header in responses["Basic"]["headers"].items()} == BASIC
    assert "content" not in responses["Same"]


def test_a_hand_written_status_is_sent_under_a_generated_parent(project, document):
    assert document["components"]["schemas"].keys() & {"Gone", "Mine"} == {"Gone"}
    assert "export class Gone extends Same" in project.read("web/errors.ts")


def test_the_schema_allows_a_naive_time_and_an_infinity(project, document):
    body = project.imported().Odd(at=datetime.datetime(2030, 1, 2), sizes={"a": [math.inf]}).to_problem()[2]
    schema = document["components"]["schemas"]["Odd"]
    validator = Draft202012Validator(schema, format_checker=Draft202012Validator.FORMAT_CHECKER)
    validator.validate(body)
    assert not validator.is_valid(body | {"fields": {"at": "soon", "sizes": {}}})


@pytest.mark.parametrize(
    "headers", ["a b: c", "é: c", "Content-Length: 3", "A: b, a: c", 'A: "b\\r\\nC: d"', "A: é", "A: ' b'"]
)
def test_a_header_that_http_forbids_is_refused(project, headers):
    project.define(f"errors:\n  Bad: {{summary: s, headers: {{{headers}}}}}\n")
    with pytest.raises(Exception, match=r"cannot name a header|one line of ASCII"):
        errdex.load(project.catalog)


def test_fastapi_sends_a_hand_written_entry_with_its_headers(project):
    catalog = """
    integrations: [fastapi]
    errors:
      Base: {summary: Base., hint: 'Ask {host}', fields: {item: str, host: {type: str, private: true}}, headers: {X-Base: b}}
      Gone: {summary: Gone., class: app.Gone, extends: Base, code: G-1, http_status: 410, headers: {X-Own: o}}
      Login: {summary: Login., class: app.Login, http_status: 401, headers: {WWW-Authenticate: Bearer}}
      Same: {summary: Same., class: app.Same, http_status: 304, headers: {Vary: Accept}}
    """
    errors = project.define(catalog).imported()
    integration = importlib.import_module(f"{project.package}.fastapi")
    failures = {
        "Gone": type("Gone", (errors.Base,), {"__module__": "app"})(item="pen", host="s3cret"),
        **{name: type(name, (Exception,), {"__module__": "app"})() for name in ("Login", "Same")},
    }
    app = FastAPI()
    integration.install(app, strict=True)

    @app.get("/{name}", responses=integration.responses(*map(type, failures.values())))
    def fail(name: str):
        raise failures[name]

    gone, login, same = (TestClient(app).get(f"/{name}") for name in failures)
    assert (gone.status_code, gone.headers["X-Base"], gone.headers["X-Own"]) == (410, "b", "o")
    assert (gone.json()["code"], gone.json()["fields"]) == ("G-1", {"item": "pen"})
    assert "s3cret" not in gone.text
    Draft202012Validator(app.openapi()["components"]["schemas"]["Gone"]).validate(gone.json())
    assert (login.status_code, login.headers["WWW-Authenticate"]) == (401, "Bearer")
    assert (same.status_code, same.headers["Vary"], same.content) == (304, "Accept", b"")
    validate(app.openapi())


def test_the_page_and_the_export_show_the_headers_and_no_forbidden_body(project):
    project.define(
        "integrations: [fastapi]\nerrors: {Same: {summary: s, http_status: 304, headers: {Vary: Accept}}}"
    ).generate()
    page = project.read("site/errors/same.md")
    assert ("Vary" in page, "and no body" in page, "```json" in page) == (True, True, False)
    assert '"Vary": "Accept"' in project.read("errors.json")
