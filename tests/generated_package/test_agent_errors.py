"""The repository's own generated package. These need only pytest, so that they run on every supported Python."""

import contextlib
import copy
import datetime
import enum
import json
import multiprocessing
import operator
import os
import pickle
import subprocess
import sys
import threading
from concurrent.futures import ProcessPoolExecutor
from email.utils import formatdate
from pathlib import Path
from types import SimpleNamespace

import agent_errors as errors
import pytest

ENDINGS = ["400", "401", "403", "404", "408", "413", "429", "500", "503", "JSON", "TOOL", "UNKNOWN"]
CODES = [f"LA-{ending}" for ending in ENDINGS]


def failure(text="", **attributes):
    return type("Failure", (Exception,), attributes)(text)


def test_the_three_families_are_whole():
    counts = [len(root.__subclasses__()) for root in (errors.AgentHarnessError, errors.LLMAdapterError, errors.Error)]
    assert counts == [7, 4, 10]
    assert len(errors.DenialReasonCode) == 11
    assert len(errors.Category) == 4
    assert len(errors.ExitCode) == 3
    assert [code for code in CODES if errors.lookup(code).retryable] == ["LA-408", "LA-429", "LA-500", "LA-503"]
    assert str(errors.RunCancelledError("Stopped", hint="Go on")) == "Stopped\n  → Go on"
    assert errors.CLIVersionError.MINIMUM_VERSION == "2.0.0"


def test_members_print_as_their_values():
    reason = errors.DenialReasonCode.READ_ONLY_MODE
    assert (
        f"{reason} {reason!s} {reason:>15} {errors.EXIT_USAGE} {errors.EXIT_USAGE!s}"
        == "read_only_mode read_only_mode  read_only_mode 2 2"
    )
    assert pickle.loads(pickle.dumps(reason)) is reason


@pytest.mark.parametrize(
    "twin", [copy.copy, copy.deepcopy, *(lambda e, n=n: pickle.loads(pickle.dumps(e, n)) for n in range(6))]
)
def test_a_twin_has_the_same_type_text_fields_and_notes(twin):
    error = errors.ProcessError(exit_code=2, stderr="{stderr}")
    error.__notes__ = ["a note"]
    again = twin(error)
    assert type(again) is type(error)
    assert str(again) == str(error)
    assert again.args == error.args
    assert vars(again) == vars(error)


def test_a_lock_crosses_a_pool_as_its_repr_and_a_copy_shares_it():
    error = errors.AbortError(partial_turn=threading.Lock())
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert pool.submit(operator.getitem, [error], 0).result().partial_turn == repr(error.partial_turn)
    assert copy.copy(error).partial_turn is copy.deepcopy(error).partial_turn is error.partial_turn


def test_errors_inside_errors_pickle_even_in_a_circle():
    first = last = errors.AbortError()
    for _ in range(30):
        last = errors.AbortError(partial_turn=last)
    first.partial_turn = last
    again = link = pickle.loads(pickle.dumps(last))
    for _ in range(31):
        link = link.partial_turn
    assert link is again


def test_it_is_an_exception_like_any_other():
    class Mine(errors.LLMHTTPError):
        code = "MINE"

        def __init__(self, url):
            super().__init__(f"cannot reach {url}")

    with pytest.raises(Mine) as caught, contextlib.contextmanager(lambda: (yield))():
        raise Mine("x")
    assert {caught.value: 1}[caught.value] == 1
    assert copy.copy(caught.value).message == "cannot reach x"
    assert caught.value.to_dict()["code"] == "MINE"


@pytest.mark.parametrize("code", CODES)
def test_a_code_is_kept_when_classified_wrapped_or_printed(code):
    error = errors.lookup(code)()
    wrapper = RuntimeError(f"timed out: {error}")
    wrapper.__cause__ = error
    assert errors.classify_exception(error) is errors.classify_exception(wrapper) is error
    assert errors.lookup(str(error)) is type(error)
    assert (error.__cause__) is None
    assert error.guidance in str(error)


@pytest.mark.parametrize("text", ["LA-4011", "[LA-401-X] y", "see LA-401", ""])
def test_lookup_refuses_what_only_resembles_a_code(text):
    with pytest.raises(KeyError):
        errors.lookup(text)


@pytest.mark.parametrize(
    ("exception", "code"),
    [
        (failure("rate limit", status_code=400), "LA-400"),
        (failure("maximum Context  Length is 8k", status_code=400), "LA-413"),
        (failure("port 5030 refused"), "LA-UNKNOWN"),
        (failure("the accurate limits"), "LA-UNKNOWN"),
        (failure(status_code=property(lambda self: 1 / 0), __str__=lambda self: 1 / 0), "LA-UNKNOWN"),
        (failure(response=SimpleNamespace(status_code=502)), "LA-500"),
        (TimeoutError(), "LA-408"),
        (json.JSONDecodeError("x", "", 0), "LA-JSON"),
    ],
    ids=range(8),
)
def test_classification(exception, code):
    error = errors.classify_exception(exception)
    assert error.code == code
    assert error.__cause__ == exception
    assert errors.is_retryable(exception) is error.retryable


def test_a_foreign_text_is_never_copied():
    foreign = failure("GET /?key=SECRET", status_code=401)
    error = errors.classify_exception(foreign)
    shown = [
        error,
        repr(error),
        vars(error),
        error.to_problem(),
        errors.format_error(foreign, "log in"),
        errors.MessageParseError("m", raw_message=foreign).to_dict(),
    ]
    assert "SECRET" not in " ".join(map(str, shown))
    assert errors.format_error(foreign, "log in").startswith("[LA-401] Failed to log in: The provider")


def retry_after(value):
    return errors.classify_exception(failure(status_code=429, headers={"Retry-After": value})).retry_after


@pytest.mark.parametrize(
    ("value", "seconds"),
    [
        ("0.25", 0.25),
        (" 7 ", 7),
        *(
            (date, 0)
            for date in ("Sun, 06 Nov 1994 08:49:37 GMT", "Sunday, 06-Nov-94 08:49:37 GMT", "Sun Nov  6 08:49:37 1994")
        ),
        *((text, None) for text in ("nan", "inf", "-5", "", "soon", "9" * 400)),
    ],
)
def test_retry_after(value, seconds):
    assert retry_after(value) == seconds


def test_retry_after_counts_down_to_a_date_and_goes_out_in_whole_seconds():
    assert retry_after(formatdate(datetime.datetime.now().timestamp() + 7200, usegmt=True)) == pytest.approx(
        7200, abs=600
    )
    headers = [
        errors.RateLimitError(retry_after=value).to_problem()[1].get("Retry-After")
        for value in (0.25, 0, float("nan"), "1\r\nX: y")
    ]
    assert headers == ["1", "0", None, None]


def test_any_value_makes_a_valid_problem():
    circle = []
    circle.append(circle)
    value = [b"\xff", float("nan"), datetime.date(2020, 1, 2), enum.Enum("E", {"A": 1}).A, {1: {2}}, "\udc80", circle]
    status, headers, body = errors.MessageParseError("m", raw_message=value).to_problem()
    json.dumps(body, allow_nan=False, ensure_ascii=False).encode()
    assert status == 500
    assert body["status"] == 500
    assert headers == {"Content-Type": "application/problem+json"}
    assert body["fields"]["raw_message"] == ["\\xff", None, "2020-01-02", 1, {"1": [2]}, "\\udc80", ["..."]]


def test_an_error_comes_back_from_either_form_without_its_private_fields():
    error = errors.ProcessError(exit_code=2, stderr="private words")
    for data in (error.to_dict(), error.to_problem()[2]):
        again = errors.from_dict(json.loads(json.dumps(data)))
        assert type(again) is type(error)
        assert again.message == "The CLI failed with exit code 2"
        assert again.exit_code == 2
        assert (again.stderr) is None


@pytest.mark.parametrize(
    "data",
    [
        None,
        [],
        "x",
        {},
        {"code": [], "name": {}},
        {"name": "lookup", "message": 5, "fields": 1},
        {"name": "ToolPermissionError", "fields": {"reason_code": [], "__class__": 1, "args": 1}},
    ],
)
def test_hostile_data_gives_an_error_that_works(data):
    error = errors.from_dict(data)
    assert type(error) in (errors.UnknownProviderError, errors.ToolPermissionError)
    assert error.to_dict()["message"] in str(error)


def test_an_unknown_code_is_carried_by_the_fallback():
    assert str(errors.from_dict({"code": "LA-999", "message": "{new}", "hint": None})) == "[LA-999] {new}"


def program(body, *arguments, **options):
    script = f"import sys\nfrom agent_errors import *\ndef main():\n    {body}\nsys.exit(run_cli(main))"
    environment = {**os.environ, "PYTHONPATH": str(Path(errors.__file__).parent.parent), "PYTHONIOENCODING": "cp1252"}
    return subprocess.Popen(
        [sys.executable, "-c", script, *arguments],
        env=environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        **options,
    )


@pytest.mark.parametrize(
    ("body", "status", "report"),
    [
        ("raise BudgetExceededError(hint='More.')", 1, "Budget exceeded\n  -> More.\n"),
        ("raise AbortError('Stop', hint='Look.')", 1, "Stop\n  -> Look.\n"),
        ("raise KeyboardInterrupt", 0, ""),
        (
            "raise ValueError('a\\nb')",
            1,
            "Unexpected error: ValueError: a\n  -> Please report it at https://example.com/agent-errors/issues\n",
        ),
        (
            "raise BrokenPipeError",
            1,
            "Unexpected error: BrokenPipeError\n  -> Please report it at https://example.com/agent-errors/issues\n",
        ),
        ("sys.exit(7)", 7, ""),
        ("return 9", 9, ""),
        ("return 'done'", 0, ""),
    ],
)
def test_run_cli(body, status, report):
    with program(body) as process:
        assert process.communicate()[1] == report
        assert process.returncode == status


def test_run_cli_shows_the_traceback_when_verbose():
    with program("raise ValueError", "--verbose") as process:
        assert "Traceback" in process.communicate()[1]


@pytest.mark.parametrize(("body", "status"), [("while True: print('line')", 141), ("sys.stdin.read(); return 4", 4)])
def test_run_cli_is_quiet_when_the_reader_leaves(body, status):
    with program(body, stdin=subprocess.PIPE) as process:
        process.stdout.close()
        process.stdin.close()
        assert process.stderr.read() == ""
        assert process.wait() == status
