"""`to_log` and `log_filter`, with the usual formatters."""

import io
import json
import logging

import pytest
import structlog
from pythonjsonlogger.json import JsonFormatter

CATALOG = f"""
    helpers: [to_log, log_filter]
    errors:
      Login:
        code: A-1
        summary: s
        message: "Cannot log in on {{host}}"
        hint: Retry.
        fields: {{host: {{type: str, private: true}}, token: {{type: str, secret: true}}, class: object | None}}
      Stock: {{class: {__name__}.StockError, code: A-2, summary: s, messages: [{{text: "No {{item}} is left", hint: "Order {{item}}."}}]}}
"""


class StockError(Exception):
    pass


@pytest.fixture
def errors(project):
    project.is_one_module = True
    return project.define(CATALOG).imported()


def test_the_operator_sees_all_but_the_secrets(errors):
    circle = [float("nan"), b"x", {1: "hunter2"}]
    circle.append(circle)
    error = errors.Login(host="db1", token="hunter2", class_=circle)
    error.add_note("With hunter2")
    error.__cause__ = OSError("Refused hunter2")
    assert errors.to_log(ExceptionGroup("tasks", [error])) == {
        "name": "Login",
        "code": "A-1",
        "message": "Cannot log in on db1",
        "hint": "Retry.",
        "docs_url": None,
        "retryable": False,
        "fields": {"host": "db1", "token": "***", "class": ["nan", "b'x'", {"1": "***"}, "..."]},
        "notes": ["With ***"],
        "cause": "OSError: Refused ***",
    }
    assert errors.to_log(StockError("No tea is left"))["hint"] == "Order tea."
    assert errors.to_log(ValueError("No tea is left")) is None


def logged(errors, formatter, log):
    handler, logger = logging.StreamHandler(output := io.StringIO()), logging.Logger("shop")
    handler.setFormatter(formatter)
    handler.addFilter(errors.log_filter)
    logger.addHandler(handler)
    log(logger)
    return [line for line in output.getvalue().splitlines() if line.startswith(("{", "code="))]


def three_records(logger):
    try:
        raise StockError("Anything")
    except StockError:
        logger.exception("The order failed")
    logger.error("No %s is left", "tea")
    logger.info("All is well")


def test_with_the_standard_formatter(errors):
    assert logged(errors, logging.Formatter("code=%(error_code)s"), three_records) == [
        "code=A-2",
        "code=A-2",
        "code=None",
    ]


def test_with_python_json_logger(errors):
    records = list(map(json.loads, logged(errors, JsonFormatter(), three_records)))
    assert [record["error_code"] for record in records] == ["A-2", "A-2", None]
    assert records[1]["error"]["hint"] == "Order tea."


def test_with_structlog(errors):
    stdlib = structlog.stdlib
    formatter = stdlib.ProcessorFormatter(
        processors=[
            stdlib.ExtraAdder(),
            stdlib.ProcessorFormatter.remove_processors_meta,
            structlog.processors.JSONRenderer(),
        ]
    )

    def log(logger):
        chain = [stdlib.PositionalArgumentsFormatter(), stdlib.ProcessorFormatter.wrap_for_formatter]
        three_records(structlog.wrap_logger(logger, chain, stdlib.BoundLogger))

    assert [json.loads(line)["error_code"] for line in logged(errors, formatter, log)] == ["A-2", "A-2", None]


@pytest.mark.parametrize(
    ("given", "code"),
    [
        ({"msg": "No tea is left", "error_code": "MINE"}, "MINE"),
        ({"msg": "Cannot log in on db1"}, "A-1"),
        ({"msg": "[A-1] Own words"}, "A-1"),
        ({"msg": "[A-1]: Own words"}, "A-1"),
        ({"msg": "[worker] Own words"}, None),
        ({"msg": " No green\ntea is  left"}, "A-2"),
        ({"msg": ""}, None),
        ({"msg": StockError()}, "A-2"),
        ({"msg": "%d", "args": ("x",)}, None),
        ({"msg": None, "exc_info": (None, None, None)}, None),
        ({"msg": type("Broken", (), {"__str__": lambda _: 1 / 0})()}, None),
    ],
)
def test_the_filter_keeps_every_record_and_what_it_has(errors, given, code):
    record = logging.makeLogRecord(given)
    assert errors.log_filter(record) is True
    assert record.error_code == code
