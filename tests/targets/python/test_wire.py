"""Errors on their way to another process: as JSON and as pickles."""

import json
import pickle
import threading
from datetime import UTC, date, datetime
from decimal import Decimal
from pathlib import Path
from uuid import UUID

import cloudpickle
import pytest
from support import with_helpers

pytestmark = [pytest.mark.usefixtures("form"), with_helpers]

ID = UUID(int=7)


@pytest.fixture
def errors(project):
    return project.define("""
        fallback: Unknown
        errors:
          Unknown: {summary: s}
          Known: {summary: s, code: K-1, http_status: 404, hint: Look., fields: {value: object | None}}
          Group: {summary: Many failed., code: G-1, extends: ExceptionGroup, plain: true}
    """).imported()


def holding(project, annotation):
    return project.define(f"errors: {{A: {{summary: s, fields: {{value: '{annotation}'}}}}}}").imported()


@pytest.mark.parametrize(
    ("annotation", "value"),
    [
        ("decimal.Decimal", Decimal("1.10")),
        ("uuid.UUID | None", ID),
        ("datetime.datetime", datetime(2020, 1, 2, 3, tzinfo=UTC)),
        ("datetime.datetime | datetime.date", date(2020, 1, 2)),
        ("typing.Optional[pathlib.Path]", Path("a/b")),
        ("pathlib.Path | str", "a/b"),
        ("dict[uuid.UUID, list[decimal.Decimal | None]]", {ID: [Decimal(1), None]}),
        ("tuple[str, decimal.Decimal]", ["1", Decimal(1)]),
        ("tuple[uuid.UUID, ...]", [ID, ID]),
    ],
)
def test_a_field_comes_back_with_its_type(project, annotation, value):
    package = holding(project, annotation)
    assert repr(package.from_dict(json.loads(json.dumps(package.A(value=value).to_dict()))).value) == repr(value)


def test_a_value_that_does_not_parse_stays_as_sent(project):
    package = holding(project, "decimal.Decimal | uuid.UUID | datetime.date | dict[decimal.Decimal, int]")
    for value in ("soon", "", 5, None, ["1"], {"sNaN": 1}):
        assert package.from_dict({"name": "A", "fields": {"value": value}}).value == value


@pytest.mark.parametrize(("sent", "status"), [(429, 429), ("429", 500), (True, 500), (200, 500), (None, 500)])
def test_the_fallback_keeps_the_senders_status(errors, sent, status):
    assert errors.from_dict({"code": "NEW-1", "status": sent}).to_problem()[0] == status


def test_only_an_unknown_error_takes_the_senders_facts(errors):
    assert errors.from_dict({"code": "NEW-1", "retryable": True}).retryable is True
    assert errors.from_dict({"code": "K-1", "status": 429}).http_status == 404


def test_a_plain_group_comes_back_from_its_dict(errors):
    data = errors.Group("Two failed", [ValueError("a"), KeyError("b")]).to_dict()
    assert errors.from_dict(data).to_dict() == data
    assert errors.from_dict({"code": "G-1"}).message == "Many failed."


def test_a_plain_group_can_be_the_default(errors):
    cause = ValueError()
    assert errors.classify_exception(cause, default=errors.Group).exceptions == (cause,)
    assert type(errors.classify_exception(KeyboardInterrupt(), default="G-1")) is errors.Group


class Demanding(Exception):
    def __init__(self, *, needed):
        super().__init__()


def test_a_group_pickles_whatever_its_members(errors):
    members = [errors.Known(value=1), Demanding(needed=1), ValueError(threading.Lock())]
    again = pickle.loads(pickle.dumps(errors.Group("g", members)))
    assert again.exceptions[0].value == 1
    assert [str(member) for member in again.exceptions[1:]] == [repr(member) for member in members[1:]]
    assert again.args == ("g", list(again.exceptions))


class Counted:
    pickled = 0

    def __reduce__(self):
        Counted.pickled += 1
        return Counted, ()


def test_a_value_is_pickled_as_often_at_any_depth(errors):
    def times_pickled(depth):
        Counted.pickled = 0
        error = errors.Known(value=Counted())
        for _ in range(depth):
            error = errors.Known(value=error)
        pickle.dumps(error)
        return Counted.pickled

    assert times_pickled(150) == times_pickled(0)


def test_dicts_that_all_refer_to_each_other_are_each_written_once(errors):
    nodes = [{"id": f"node-{number}"} for number in range(8)]
    for node in nodes:
        node.update(enumerate(nodes))
    assert json.dumps(errors.Known(value=nodes[0]).to_dict()).count("node-") == 8


def test_repeats_of_repeats_do_not_multiply(errors):
    value = [1]
    for _ in range(20):
        value = [value, value]
    assert len(json.dumps(errors.Known(value=value).to_dict())) < 5000


def test_a_value_that_is_only_shared_is_written_each_time(errors):
    rows = [{"tags": ["a", "b"]}] * 2000
    assert errors.Known(value=rows).to_dict()["fields"]["value"] == rows


def test_a_local_classs_instance_travels_whole_only_under_cloudpickle(errors):
    class Local:
        size = 3

    error = errors.Known(value=errors.Known(value=Local()))
    assert pickle.loads(cloudpickle.dumps(error)).value.value.size == 3
    assert pickle.loads(pickle.dumps(error)).value.value == repr(error.value.value)
    assert "lock" in pickle.loads(cloudpickle.dumps(errors.Known(value=threading.Lock()))).value


def test_an_inner_error_of_a_local_class_travels_as_its_repr(errors):
    inner = type("Local", (errors.Known,), {})()
    assert pickle.loads(pickle.dumps(errors.Known(value=inner))).value == repr(inner)
