"""One table of cases for FastAPI, Django REST framework and Flask."""

import logging

import pytest
import sentry_sdk
import werkzeug.exceptions
from errdex.model.frameworks import STATUSES
from sentry_sdk.integrations.logging import LoggingIntegration
from web_services import SERVICES, exceptions

CATALOG = """
    helpers: []
    integrations: [{service.name}]
    fallback: Unknown
    errors:
      Unknown: {{summary: Unknown., code: A-0}}
      OutOfStock:
        summary: Out of stock.
        code: A-1
        http_status: 409
        message: ["Only {{left}} left", " in {{depot}}"]
        fields: {{left: int, depot: {{type: str, private: true}}}}
      Busy: {{summary: Busy., code: A-2, http_status: 503, fields: {{retry_after: int | None}}, match: [{{type: TimeoutError}}]}}
      BadKey: {{summary: Bad key., code: A-3, http_status: 400, match: [{{type: KeyError}}]}}
      Closed: {{class: {module}.Closed, summary: Closed., code: A-4, http_status: 423, headers: {{X-Till: closed}}}}
      NoItem:
        class: {service.not_found}
        summary: No item.
        code: A-5
        http_status: 404
        messages: [{{text: "No item {{name}}", hint: "Order {{name}}."}}]
      NoMethod: {{class: {service.router_405}, summary: No such method., code: A-6, http_status: 405}}
      Unchanged: {{summary: Unchanged., http_status: 304}}
"""
ROUTERS_404 = "      NoPage: {{class: {service.router_404}, summary: No such page., code: A-7, http_status: 404}}"


class Closed(Exception):
    pass


def cases(service):
    """What fails, and the status, the members and the headers of its answer. None stands for what is missing."""
    errors, closed = service.errors, Closed("s3cret")
    stock = errors.OutOfStock(left=2, depot="s3cret")
    return [
        (stock, 409, {"code": "A-1", "detail": "Only 2 left", "fields": {"left": 2}}, {}),
        (errors.Busy(retry_after=3), 503, {"code": "A-2"}, {"retry-after": "3"}),
        (closed, 423, {"code": "A-4", "detail": "Closed."}, {"x-till": "closed"}),
        (TimeoutError("s3cret"), 503, {"code": "A-2"}, {}),
        (KeyError("s3cret"), 400, {"code": "A-3"}, {}),
        (service.refusal(404, "No item tea"), 404, {"code": "A-5", "detail": "No item tea", "hint": "Order tea."}, {}),
        (service.refusal(404, "No shelf"), 404, {"code": None, "title": "Not Found", "detail": "No shelf"}, {}),
        (service.refusal(403, "No item tea"), 403, {"code": None, "detail": "No item tea"}, {}),
        (service.refusal(403, {"why": "late"}), 403, {"detail": None, "details": {"why": "late"}}, {}),
        (service.throttled(), 429, {"title": "Too Many Requests"}, {"retry-after": "7"}),
        (ExceptionGroup("both", [stock, closed]), 409, {"code": "A-1"}, {}),
        (ExceptionGroup("both", [stock, ValueError("s3cret")]), 500, {"code": "A-0"}, {}),
        (ValueError("s3cret"), 500, {"code": "A-0", "detail": "Unknown."}, {}),
    ]


@pytest.fixture(params=SERVICES, ids=lambda service: service.name)
def start(request, project):
    def start(catalog=CATALOG):
        project.define(catalog.format(service=request.param, module=__name__)).imported()
        return request.param(project.package).running()

    return start


@pytest.fixture
def service(start):
    with start() as service:
        yield service


def assert_cases(service):
    for failure, status, members, headers in cases(service):
        answer = service.answer(failure)
        assert (answer.status, answer.body["status"]) == (status, status), failure
        assert answer.headers["content-type"] == "application/problem+json"
        assert {key: answer.body.get(key) for key in members} == members
        assert headers.items() <= answer.headers.items()
        assert "s3cret" not in str(answer)
    unknown, wrong = service.request("GET", "/nowhere"), service.request("DELETE", "/fail")
    assert (unknown.status, unknown.body["title"], unknown.body.get("code")) == (404, "Not Found", None)
    assert "fail" not in str(unknown.body)
    assert (wrong.status, wrong.body["code"], "GET" in wrong.headers["allow"]) == (405, "A-6", True)
    unchanged = service.answer(service.errors.Unchanged())
    assert (unchanged.status, unchanged.body) == (304, b"")
    assert service.answer(Closed(), "/early").body["code"] == "A-4"


def test_each_failure_is_answered_through_the_test_client(service):
    assert_cases(service)


def test_each_failure_is_answered_through_a_server(service):
    with service.served():
        assert_cases(service)


def test_an_entry_gives_the_routers_404_a_code(start):
    with start(CATALOG + ROUTERS_404) as service:
        assert service.request("GET", "/nowhere").body["code"] == "A-7"
        assert service.answer(service.refusal(404, "No item tea")).body["code"] == "A-5"


def test_without_a_fallback_a_crash_is_a_bare_500(start):
    with start(CATALOG.replace("fallback: Unknown", "")) as service:
        assert service.answer(ValueError()).body == {"title": "Internal Server Error", "status": 500}


def test_a_crash_reaches_the_test_client_and_is_logged_once(service, caplog):
    service.failure = ValueError()
    service.request("GET", "/fail")
    assert [record.exc_info[1] for record in caplog.records if record.exc_info] == [service.failure]
    with pytest.raises(ValueError):
        service.request("GET", "/fail", raises=True)


def test_what_the_client_is_not_told_is_logged_with_its_code(service, caplog):
    for failure in (service.errors.Busy(), TimeoutError(), KeyError(), Closed(), service.refusal(403, "No")):
        service.answer(failure)
    ours = [(item.levelno, item.error_code) for item in caplog.records if item.name == service.errors.__name__]
    assert ours == [(logging.ERROR, "A-2"), (logging.ERROR, "A-2"), (logging.WARNING, "A-3")]


@pytest.fixture
def sentry_events():
    events = []

    class Local(sentry_sdk.transport.Transport):
        def capture_envelope(self, envelope):
            events.extend(filter(None, [envelope.get_event()]))

    sentry_sdk.init(
        "http://key@127.0.0.1/1", transport=Local(), integrations=[LoggingIntegration(event_level=logging.ERROR)]
    )
    yield events
    sentry_sdk.get_client().close()
    sentry_sdk.get_global_scope().set_client(None)


def test_sentry_hears_once_of_a_fault_of_the_server_and_never_of_a_4xx(sentry_events, service):
    with service.served():
        for failure, status, _, _ in cases(service):
            sentry_events.clear()
            service.answer(failure)
            service.request("GET", "/nowhere")
            assert len(sentry_events) == (status >= 500), failure


def test_an_adapter_is_short_and_passes_strict_mypy(service, project):
    assert project.read(f"{project.package}/{service.name}.py").count("\n") <= 150
    result = project.python("-m", "mypy", "--strict", project.package)
    assert result.returncode == 0, result.stdout


def test_the_statuses_of_the_frameworks_classes_are_their_own():
    for (package, name), status in STATUSES.items():
        if package == "rest_framework":
            assert getattr(exceptions, name).status_code == status
        elif package == "werkzeug":
            assert getattr(werkzeug.exceptions, name).code == status
