"""What only Flask has."""

import flask
import pytest
from web_services import FlaskService
from werkzeug.datastructures import WWWAuthenticate
from werkzeug.exceptions import Unauthorized

CATALOG = """
    helpers: []
    integrations: [flask]
    errors:
      OutOfStock: {summary: Out., code: A-1, http_status: 409}
      NoItem: {reported_by: [flask.abort], summary: No item., code: A-2, http_status: 404, messages: ["No item {name}"]}
"""


@pytest.fixture
def service(project):
    project.define(CATALOG, outputs=", openapi: ../openapi.json").imported()
    return FlaskService(project.package)


def aborted(*arguments):
    with pytest.raises(Exception) as raised:
        flask.abort(*arguments)
    return raised.value


def test_abort_has_the_code_of_the_entry_that_lists_its_text(service, project):
    assert service.answer(aborted(404, "No item tea")).body["code"] == "A-2"
    assert "code" not in service.answer(aborted(404, "No shelf")).body
    assert '"A-2"' in project.read("openapi.json")


def test_a_redirect_and_a_ready_response_stay_as_they_are(service):
    service.app.get("/shelves/", endpoint="shelves")(lambda: "")
    assert service.request("GET", "/shelves").status == 308
    assert service.answer(aborted(flask.Response("Mine", 418))).body == b"Mine"


def test_each_challenge_is_kept(service):
    failure = Unauthorized(www_authenticate=[WWWAuthenticate("basic", {"realm": "a"}), WWWAuthenticate("bearer")])
    assert service.answer(failure).headers["www-authenticate"].split() == ["Basic", "realm=a,", "Bearer"]


@pytest.mark.parametrize(("handled", "own"), [(Exception, [500]), (500, [500]), (404, [404]), ("OutOfStock", [409])])
def test_the_apps_own_handler_gets_what_it_names_and_one_for_exception_only_crashes(service, handled, own):
    service.app.register_error_handler(getattr(service.errors, str(handled), handled), lambda error: "Mine")
    failures = {409: service.errors.OutOfStock(), 404: aborted(404), 500: ValueError()}
    assert [status for status, failure in failures.items() if service.answer(failure).body == b"Mine"] == own


def test_every_answer_passes_through_after_request(service):
    service.app.after_request(lambda response: response.headers.add("X-Seen", "yes") or response)
    assert all("x-seen" in service.answer(failure).headers for failure in (service.errors.OutOfStock(), ValueError()))


def test_a_crash_reaches_the_signal(service):
    seen = []
    with flask.got_request_exception.connected_to(lambda app, exception: seen.append(exception), service.app):
        for failure in (service.errors.OutOfStock(), aborted(404), crash := ValueError()):
            service.answer(failure)
    assert seen == [crash]
