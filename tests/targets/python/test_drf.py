"""What only Django REST framework has."""

import json

import pytest
from django.core import exceptions as django_errors
from django.db import connection
from django.http import Http404
from django.test import Client, override_settings
from django.urls import path
from jsonschema import Draft202012Validator
from openapi_schema_validator import OAS30Validator
from openapi_spec_validator import validate
from web_services import DrfService, api_view, exceptions

# isort: split
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.settings import patched_settings
from drf_spectacular.utils import extend_schema
from rest_framework import authentication, permissions, serializers
from rest_framework.response import Response
from rest_framework.views import APIView

CATALOG = f"""
    helpers: []
    integrations: [drf]
    errors:
      OutOfStock: {{summary: Out., code: A-1, http_status: 409, fields: {{left: int | None, at: "tuple[int, str] | None"}}}}
      NoOrder: {{class: {__name__}.NoOrder, extends: rest_framework.exceptions.NotFound, summary: No order., code: A-2}}
      OldOrder: {{class: {__name__}.NoOrder, summary: Old., code: A-3}}
      Anonymous: {{class: rest_framework.exceptions.NotAuthenticated, summary: Log in., code: A-4}}
      Lost: {{summary: Lost., code: A-7, extends: rest_framework.exceptions.NotFound, message: [Lost, " at {{host}}"], fields: {{host: {{type: str, private: true}}}}}}
      Denied: {{class: rest_framework.exceptions.PermissionDenied, summary: Denied., code: A-5}}
      Weak: {{class: rest_framework.serializers.ValidationError, summary: Weak., code: A-6, messages: [Too weak]}}
"""
ON_VALIDATION = """
      Invalid: {summary: Invalid., http_status: 422, fields: {problems: "dict[str, str]"}}
    http: {on_validation: Invalid}
"""


class NoOrder(exceptions.NotFound):
    default_code = "A-2"


class Item(serializers.Serializer):
    count = serializers.IntegerField(min_value=1)


class Order(serializers.Serializer):
    items = Item(many=True)
    note = serializers.CharField()


class Orders(APIView):
    authentication_classes = ()

    def post(self, request):
        Order(data=request.data).is_valid(raise_exception=True)
        return Response()


@pytest.fixture
def service(request, project):
    project.define(CATALOG + getattr(request, "param", "")).imported()
    with DrfService(project.package).running() as service:
        service.urls.urlpatterns.append(path("orders", Orders.as_view()))
        yield service


def order(service, body, content_type="application/json"):
    return service.request("POST", "/orders", data=body, content_type=content_type)


def test_an_invalid_request_says_where_and_what(service):
    answer = order(service, json.dumps({"items": [{"count": 1}, {"count": 0}]}))
    assert (answer.status, answer.body["problems"]) == (
        400,
        [
            {"where": "items.1.count", "what": "Ensure this value is greater than or equal to 1."},
            {"where": "note", "what": "This field is required."},
        ],
    )
    assert (order(service, "{").status, order(service, "a", "text/csv").body["status"]) == (400, 415)


@pytest.mark.parametrize(
    ("failure", "problems"),
    [
        (django_errors.ValidationError("Over %(n)s", params={"n": 3}), [("", "Over 3")]),
        (django_errors.ValidationError({"a": ["One", "Two"]}), [("a", "One"), ("a", "Two")]),
    ],
)
def test_djangos_validation_error_is_no_crash(service, failure, problems):
    assert [tuple(item.values()) for item in service.answer(failure).body["problems"]] == problems


@pytest.mark.parametrize("service", [ON_VALIDATION], indirect=True, ids=["on_validation"])
def test_an_entry_with_a_code_comes_before_on_validation(service):
    usual = service.answer(exceptions.ValidationError({"a": ["One", "Two"]}))
    assert (usual.status, usual.body["fields"]) == (422, {"problems": {"a": "One; Two"}})
    weak = service.answer(exceptions.ValidationError({"password": ["Too weak"]}))
    assert (weak.status, weak.body["code"], weak.body["problems"][0]["where"]) == (400, "A-6", "password")


@pytest.mark.parametrize(
    ("failure", "status", "code", "detail"),
    [
        (NoOrder("No order 7"), 404, "A-2", "No order 7"),
        (NoOrder(code="A-3"), 404, "A-3", "Not found."),
        (Http404("No shelf"), 404, None, "No shelf"),
        (django_errors.PermissionDenied(), 403, "A-5", "You do not have permission to perform this action."),
        (django_errors.BadRequest("s3cret"), 400, None, "Malformed request."),
    ],
)
def test_a_class_has_the_status_of_its_base(service, failure, status, code, detail):
    answer = service.answer(failure)
    assert (answer.status, answer.body.get("code"), answer.body["detail"]) == (status, code, detail)


@pytest.mark.parametrize(
    ("way", "status"), [(authentication.BasicAuthentication, 401), (authentication.SessionAuthentication, 403)]
)
def test_a_missing_login_has_its_code_whichever_status_drf_gives_it(service, way, status):
    view = Orders.as_view(authentication_classes=[way], permission_classes=[permissions.IsAuthenticated])
    service.urls.urlpatterns.append(path("private", view))
    answer = service.request("POST", "/private")
    assert (answer.status, answer.body["status"], answer.body["code"]) == (status, status, "A-4")
    assert ("www-authenticate" in answer.headers) == (status == 401)


@pytest.mark.parametrize(
    ("failure", "status"),
    [
        (Http404("s3cret"), 404),
        (django_errors.PermissionDenied("s3cret"), 403),
        (django_errors.BadRequest("s3cret"), 400),
    ],
)
def test_outside_drf_djangos_errors_keep_their_text_in(service, failure, status):
    answer = service.answer(failure, "/early")
    assert answer.status == answer.body["status"] == status
    assert "s3cret" not in str(answer)


def test_a_generated_error_with_one_of_drfs_bases_keeps_its_private_fields_in(service):
    answer = service.answer(service.errors.Lost(host="s3cret"))
    assert (answer.status, answer.body["code"], answer.body["detail"]) == (404, "A-7", "Lost")


def test_a_browser_gets_json_and_a_test_gets_data(service):
    service.failure = service.errors.OutOfStock()
    response = Client().get("/fail", headers={"Accept": "text/html"})
    assert response.json() == response.data


def test_a_crash_gets_the_debug_page(service):
    with override_settings(DEBUG=True):
        assert b"Traceback" in service.answer(ValueError()).body
        assert service.answer(service.errors.OutOfStock()).status == 409


def test_a_failed_request_rolls_back(service, monkeypatch):
    @api_view()
    def write(request):
        connection.cursor().execute("insert into sales values (1)")
        service.fail()

    service.urls.urlpatterns.append(path("write", write))
    monkeypatch.setitem(connection.settings_dict, "ATOMIC_REQUESTS", True)
    connection.cursor().execute("create table if not exists sales (id)")
    assert service.answer(service.errors.OutOfStock(), "/write").status == 409
    assert connection.cursor().execute("select * from sales").fetchall() == []


@pytest.mark.parametrize(("version", "validator"), [("3.0.3", OAS30Validator), ("3.1.0", Draft202012Validator)])
def test_spectaculars_document_is_valid_and_allows_each_answer(service, version, validator):
    hooks = [f"{service.adapter.__name__}.document_problems"]
    with patched_settings({"OAS_VERSION": version, "POSTPROCESSING_HOOKS": hooks}):
        declared = service.adapter.responses(service.errors.OutOfStock, NoOrder)
        view = extend_schema(responses={200: Item, **declared})(api_view()(lambda request: service.fail()))
        document = SchemaGenerator(patterns=[path("fail", view), path("orders", Orders.as_view())]).get_schema(
            public=True
        )
    document = json.loads(json.dumps(document))
    validate(document)
    assert "default" in document["paths"]["/orders"]["post"]["responses"]
    described = document["paths"]["/fail"]["get"]["responses"]
    assert described.keys() == {"200", "404", "409", "default"}
    stock = service.errors.OutOfStock
    for failure in (stock(), stock(left=1, at=(1, "a")), NoOrder(code="A-3"), Http404(), ValueError()):
        answer = service.answer(failure)
        schema = described.get(str(answer.status), described["default"])["content"]["application/problem+json"][
            "schema"
        ]
        validator(schema).validate(answer.body)
        assert "code" not in answer.body or not validator(schema).is_valid(answer.body | {"code": "B"})


SOURCE = """
    from django.http import Http404
    from rest_framework import exceptions, serializers

    class NoOrder(exceptions.NotFound):
        default_code = "no-order"

    class Sold(NoOrder):
        status_code = 409
        default_code = "sold"

    class Stuck(Exception):
        pass

    def fail(number):
        if number == 1:
            raise Http404
        if number == 2:
            raise Http404("No such shelf")
        if number == 3:
            raise serializers.ValidationError("The old password is wrong")
        raise [NoOrder, Sold][number - 4]()
"""


def test_an_imported_service_answers_each_error_with_the_code_of_its_entry(project, monkeypatch):
    name = f"till_{project.package}"
    project.write(f"src/{name}/__init__.py", SOURCE)
    assert project.run("import", f"src/{name}", "--codes", "T-1").returncode == 0
    outputs = f"outputs: {{python: ../{project.package}, openapi: ../errors.json, typescript: ../errors.ts}}"
    project.write(
        project.catalog, f"{project.read(project.catalog)}{outputs}\nhelpers: []\nintegrations: [drf]\n".encode()
    )
    project.imported()
    assert project.run("check", "--strict").returncode == 0
    monkeypatch.syspath_prepend(project.root / "src")
    with DrfService(project.package).running() as service:
        for number, status in enumerate([404, 404, 400, 404, 409], 1):
            with pytest.raises(Exception) as raised:
                __import__(name).fail(number)
            answer = service.answer(raised.value)
            assert answer.status == status
            assert all(f'"{answer.body["code"]}"' in project.read(file) for file in ("errors.json", "errors.ts"))
    todo = json.loads(project.run("todo", "--format", "json").stdout)
    assert [item["name"] for item in todo if item["lacks"] == "status"] == ["Stuck"]
