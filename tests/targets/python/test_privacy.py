"""Nothing private goes out, wherever it lies."""

import collections
import dataclasses
import functools
import json
import pickle
import random
import types

import attrs
import pytest
from support import ROOT, Project, with_helpers

pytestmark = [pytest.mark.usefixtures("form"), with_helpers]

MARKER = "hunter2"
CATALOG = """
    fallback: Unknown
    errors:
      Private: {summary: Private., message: ["no entry", " for {user}"], hint: "Ask {user}", fields: {user: {type: object, private: true}}}
      Secret: {summary: s, message: "bad {key}", args: given, positional: [key], fields: {key: {type: str, secret: true}}}
      Step: {summary: s, message: "step failed: {cause}", hint: "See {cause!r}", fields: {cause: object}}
      Padded: {summary: s, message: ["{cause!r:>30}", " {cause!s:.900}", " {cause!a}"], hint: "{cause:>9}", fields: {cause: object}}
      Mistyped: {summary: s, message: "got {text}", hint: "Drop {text!r}", fields: {text: str}}
      Open: {summary: Open., code: O-1, format: "[{code}] {message}", fields: {value: object}}
      Plain: {summary: s, plain: true}
      Keyed: {summary: s, plain: true, extends: KeyError}
      System: {summary: s, plain: true, extends: OSError}
      Group: {summary: s, plain: true, extends: ExceptionGroup}
      Unknown: {summary: s, message: "failed with {provider_code}", fields: {provider_code: str | None}}
"""
Pair = collections.namedtuple("Pair", "left right")


@dataclasses.dataclass
class Outcome:
    value: object
    password: str = dataclasses.field(default=MARKER, repr=False)


@attrs.frozen
class Attempt:
    value: object


class Holder:
    def __init__(self, value):
        self.value = value

    def __repr__(self):
        return f"<holding {self.value}>"


@dataclasses.dataclass
class Masked:
    value: object
    password: str = MARKER

    def __repr__(self):
        return f"Masked(value={self.value!r}, password=***)"


@pytest.fixture
def errors(project):
    return project.define(CATALOG).imported()


@pytest.fixture
def other(project):
    """A package that the first does not know of."""
    other = Project(project.root / "other")
    catalog = (ROOT / "tests/fixtures/format-1.yaml").read_text(encoding="utf-8")
    other.write(other.catalog, catalog.replace("acme_errors", other.package).encode())
    return other.imported()


def raised_from(error, cause):
    error.__cause__ = as_exception(cause)
    return error


def as_exception(value):
    return value if isinstance(value, Exception) else RuntimeError(value)


def as_key(value):
    try:
        hash(value)
    except TypeError:
        return Holder(value)
    return value


def carriers(errors, other):
    body = {"error": f"Incorrect key: {MARKER}"}
    return [
        lambda: ValueError(MARKER),
        lambda: OSError(2, "No file", MARKER),
        lambda: errors.Private(user=MARKER),
        lambda: errors.Secret(MARKER),
        lambda: other.DeniedError("shell", user=MARKER, token=MARKER),
        lambda: errors.classify_exception(type("Refusal", (Exception,), {"status_code": 401, "body": body})(MARKER)),
    ]


def error_wrappers(errors):
    return [
        lambda value: errors.Step(cause=value),
        lambda value: errors.Padded(cause=value),
        lambda value: errors.Mistyped(text=value),
        lambda value: errors.Private(user=value),
        lambda value: errors.Open(value=value),
        lambda value: errors.Open(value, hint=value, value=1),
        lambda value: raised_from(errors.Open(value=1), value),
        errors.Plain,
        errors.Keyed,
        lambda value: errors.Plain("two", value),
        lambda value: errors.System(2, "No file", value),
        lambda value: errors.Group("many", [as_exception(value)]),
        lambda value: errors.classify_exception(as_exception(value)),
        lambda value: errors.classify_exception(as_exception(value), default=errors.Group),
    ]


VALUE_WRAPPERS = [
    lambda value: [1, value],
    lambda value: (value,),
    lambda value: {"key": value},
    lambda value: {as_key(value): 1},
    lambda value: {as_key(value)},
    lambda value: frozenset([as_key(value)]),
    lambda value: {"key": value}.values(),
    lambda value: collections.deque([value]),
    lambda value: collections.OrderedDict(key=value),
    lambda value: collections.UserList([value]),
    lambda value: types.SimpleNamespace(value=value),
    lambda value: functools.partial(print, value),
    lambda value: ExceptionGroup("many", [as_exception(value)]),
    lambda value: Pair(1, value),
    Outcome,
    Attempt,
    Holder,
    Masked,
]


def test_a_planted_marker_never_goes_out(errors, other):
    chance = random.Random(12)
    outermost = error_wrappers(errors)
    for _ in range(1500):
        value = chance.choice(carriers(errors, other))()
        for wrap in chance.choices([*outermost, *VALUE_WRAPPERS], k=chance.randrange(5)):
            value = wrap(value)
        error = chance.choice(outermost)(value)
        assert MARKER not in json.dumps([error.to_dict(), error.to_problem()])


def test_a_message_shows_the_public_form_of_an_error(errors):
    error = errors.Step(cause=errors.Private(user=MARKER))
    assert MARKER in str(error)
    assert error.to_problem()[2]["detail"] == "step failed: no entry"
    assert error.to_problem()[2]["hint"] == "See Private('no entry')"
    assert errors.Step(cause=[ValueError(MARKER), 1]).to_dict()["message"] == "step failed: [ValueError, 1]"


def test_a_dataclass_keeps_its_public_parts(errors):
    sent = errors.Open(value=Outcome(Pair(1, errors.Private(user=MARKER)))).to_dict()["fields"]["value"]
    assert sent == "Outcome(value=Pair(left=1, right=Private('no entry')))"


def test_what_holds_nothing_private_keeps_its_text(errors):
    for value in (Outcome(1), Holder("x"), collections.deque([1]), Holder(errors.Open(value=1))):
        assert errors.Open(value=value).to_dict()["fields"]["value"] == str(value)
    assert errors.Step(cause=errors.Open(value=1)).to_dict()["message"] == "step failed: [O-1] Open."


def test_a_callers_text_goes_out_as_given(errors):
    assert errors.Step("Own words", cause=ValueError(MARKER)).to_dict()["message"] == "Own words"
    error = errors.Step(cause="disk")
    error.message = "Later words"
    assert error.to_dict()["message"] == "Later words"


def test_an_error_from_an_older_pickle_has_no_flags_and_stays_private(errors):
    error = pickle.loads(pickle.dumps(errors.Step(cause=ValueError(MARKER))))
    vars(error).pop("_message_is_generated", None)
    assert error.to_dict()["message"] == "step failed: ValueError"


def test_another_packages_error_goes_out_as_that_package_sends_it(errors, other):
    denied = other.DeniedError("shell", reason="read_only_mode", user=MARKER)
    assert errors.Open(value=denied).to_dict()["fields"]["value"] == denied.to_dict()


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"error": "Incorrect key: sk-123"}, None),
        ({"error": "sk-123"}, None),
        ({"error": "a81Kd93jfLq02mZx7Yt5"}, None),
        ({"error": "ada@example.com"}, None),
        ({"error": True}, None),
        ({"type": "about:blank"}, None),
        ({"error": {"code": "see https://example.com/?key=1", "type": "auth_error"}}, "auth_error"),
        *(({"error": code}, code) for code in ("invalid_grant", "InvalidAMIID.NotFound", "auth/bad-email", "42P01")),
        ({"error": {"code": -32600}}, "-32600"),
    ],
)
def test_only_something_shaped_like_a_code_becomes_the_provider_code(errors, body, code):
    refusal = type("Refusal", (Exception,), {"status_code": 401, "body": body})()
    assert errors.classify_exception(refusal).provider_code == code
