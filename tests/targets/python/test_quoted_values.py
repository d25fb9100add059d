"""A text that errdex did not make may still quote a secret or a private value."""

import json
import traceback

import pytest
from support import with_helpers

pytestmark = pytest.mark.usefixtures("form")

CATALOG = """
    errors:
      Login:
        summary: The login failed.
        format: ["{message}", " ({hint})"]
        fields: {url: str | None, host: {type: object, private: true, default: null}, token: {type: object, secret: true, default: null}}
      Given: {summary: s, extends: Login, args: given}
      Fetch: {summary: s, extends: Login, message: "Cannot fetch {url}"}
      Export:
        summary: The export failed.
        message: ["Cannot export", " {report}", " on {host}", " today"]
        fields: {report: str | None, host: {type: str | None, private: true}}
      Refused: {summary: Refused., message: "{host} refused us", fields: {host: {type: str | None, private: true}}}
      Step: {summary: A step failed., message: "Failed: {causes}", fields: {causes: object}}
"""


@pytest.fixture
def errors(project):
    return project.define(CATALOG).imported()


@pytest.mark.parametrize(
    ("token", "text", "masked"),
    [
        ("sk-hunter2", "401 for /?key=sk-hunter2&retry=sk-hunter2", "401 for /?key=***&retry=***"),
        ("hunter2", "Bearer%20hunter2", "Bearer%20***"),
        ("hunter\\2", "Bad key 'hunter\\\\2'", "Bad key '***'"),
        (b"hunter2", "Bad key hunter2", "Bad key ***"),
        ({"user": "root", "keys": ["hunter2"]}, "root with hunter2", "*** with ***"),
        (4711, "The PIN 4711 is wrong", "The PIN *** is wrong"),
        ("in", "Login in 2 minutes", "Login *** 2 minutes"),
        ("hunter+2 /", "401 for ?a=hunter%2B2+%2F&b=hunter%2B2%20%2F", "401 for ?a=***&b=***"),
        ({"tries": 2}, "2 tries left", "2 tries left"),
        ("", "Nothing to hide", "Nothing to hide"),
        (None, "None of it", "None of it"),
    ],
)
def test_a_secret_is_masked_in_the_callers_message_and_hint(errors, token, text, masked):
    for error in (errors.Login(text, token=token, hint=text), errors.Given(OSError(text), token=token, hint=text)):
        assert str(error) == f"{masked} ({masked})"
        assert [str(argument) for argument in error.args] == [masked]
        assert "hunter" not in f"{error!r} {traceback.format_exception(error)}"
        assert error.token is token


@with_helpers
def test_a_secret_is_masked_where_another_field_quotes_it(errors):
    error = errors.Fetch(url="/?key=hunter2", token="hunter2")
    assert str(error) == "Cannot fetch /?key=***"
    assert error.to_dict()["fields"] == {"url": "/?key=***"}
    inner = errors.Fetch(url={"pin": 4711, "cause": errors.Step("Bad PIN 4711", causes=1)}, token=4711)
    assert "4711" not in json.dumps(inner.to_dict())
    assert str(errors.Fetch(url="/", token="fetch")) == "Cannot fetch /"


@with_helpers
def test_a_private_value_in_the_callers_text_is_shown_but_not_sent(errors):
    error = errors.Login("No route to db1.internal:5432", host="db1.internal", hint="Ping db1.internal")
    assert str(error) == "No route to db1.internal:5432 (Ping db1.internal)"
    assert (error.to_dict()["message"], error.to_dict()["hint"]) == ("No route to ***:5432", "Ping ***")
    assert "db1" not in json.dumps(errors.Step(causes=[error]).to_problem())


@with_helpers
def test_the_text_of_an_exception_in_a_field_is_not_sent_in_the_callers_message(errors):
    cause = OSError("postgres://root:hunter2@db1")
    assert errors.Step(f"Gave up after {cause}", causes=cause).to_dict()["message"] == "Gave up after OSError"


@pytest.mark.parametrize(
    ("name", "fields", "sent"),
    [
        ("Export", {"report": "sales", "host": "db1.internal"}, "Cannot export sales"),
        ("Export", {"host": "db1 on rack 2"}, "Cannot export"),
        ("Export", {"report": "sales"}, "Cannot export sales today"),
        ("Refused", {"host": "db1.internal"}, "Refused."),
    ],
)
@with_helpers
def test_an_error_that_is_rebuilt_from_its_args_sends_no_private_part(errors, name, fields, sent):
    error = getattr(errors, name)(**fields)
    rebuilt = type(error)(*error.args)
    assert str(rebuilt) == str(error)
    assert rebuilt.to_dict()["message"] == sent


@with_helpers
def test_a_callers_words_that_only_resemble_a_private_part_are_sent(errors):
    assert errors.Export("We are closed on Sundays").to_dict()["message"] == "We are closed on Sundays"
    own = "Cannot export anything on Sundays"
    assert errors.Export(own, report="sales", host="db1").to_dict()["message"] == own


@with_helpers
def test_an_exception_that_has_changed_since_does_not_send_its_old_text(errors):
    error = errors.Step(causes=(cause := OSError(2, "hunter2")))
    cause.filename = "a.txt"
    assert error.to_dict()["message"] == "Failed: FileNotFoundError"


@with_helpers
def test_a_list_that_has_lost_an_exception_does_not_send_its_text(errors):
    causes = [OSError("hunter2")]
    error = errors.Step(causes=causes)
    causes.clear()
    assert "hunter2" not in json.dumps(error.to_dict())
